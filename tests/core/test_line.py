import numpy as np
import pandas as pd
import pytest

import cartcore as cc
from cartcore.line import line_on_feature, line_on_split


def test_a_line_agrees_with_polyfit():
    data = cc.load_example("price")
    (slope, intercept), (rss,), *_ = np.polyfit(data.columns["price"].values, data.y, 1, full=True)
    line = line_on_feature(data, "price")
    assert (line.slope, line.intercept, line.fit.rss) == pytest.approx((slope, intercept, rss))
    assert line.at(20) == pytest.approx(intercept + 20 * slope)


def test_a_split_is_a_regression_on_which_side_a_row_takes():
    line = line_on_split(cc.load_example("price"), cc.Threshold("price", 20))
    assert (line.at(0), line.at(1), line.fit.rss) == pytest.approx((25.9, 91.1, 3961.8))


def test_a_constant_column_leaves_only_the_intercept():
    line = line_on_split(cc.load_example("price"), cc.Threshold("price", 99))
    assert (line.slope, line.intercept, line.fit.rss) == pytest.approx((0, 58.5, 25217))


@pytest.mark.parametrize(
    ("x", "y", "task"),
    [
        (["a", "b", "a"], [1, 2, 3], "regression"),
        ([1, None, 3], [1, 2, 3], "regression"),
        ([1, 2, 3], ["a", "b", "a"], "classification"),
    ],
)
def test_what_no_line_can_fit_is_refused(x, y, task):
    data = cc.Dataset.from_frame(pd.DataFrame({"x": x, "y": y}), "y", ["x"], task)
    with pytest.raises(cc.DataError, match="A straight line needs"):
        line_on_feature(data, "x")
