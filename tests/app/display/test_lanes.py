import numpy as np

from cartapp.display.figures.lanes import bars
from cartapp.display.figures.scales import Scale


def test_evenly_spread_whole_numbers_give_bars_of_one_height():
    months = np.arange(72.0).repeat(20)
    none = np.zeros(len(months), dtype=np.int64)
    (trace,) = bars(months, none, none, 1, Scale.of("months", months))
    assert len(set(trace["y"]) - {0, None}) == 1
