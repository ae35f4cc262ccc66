"""A regression on one feature: the rows, the fit through them, and each row's residual."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from cartcore.dataset import Dataset
from cartcore.evaluate import evaluate
from cartcore.features import Floats
from cartcore.line import StraightLine

from ...display import theme
from ...display.figures.base import Spec, scatter
from ...display.figures.points import PointPlot
from ...display.figures.regions import RegionMap

HEADROOM = 0.08  # a line may overshoot the rows, and all fits share one scale
Piece = tuple[tuple[float, float], tuple[float, float]]  # two places across, and the height at each


def tree_fit(regions: RegionMap) -> Spec:
    data, tree = regions.data, regions.tree
    steps = sorted((regions.boxes[leaf.id][:2], (leaf.summary.value,) * 2) for leaf in tree.leaves)
    drawing = _fit(_plot(data), steps, tree.values[evaluate(tree, data).leaves])
    # Without these, a step as thin as one row could not be seen.
    risers = [((x[1], x[1]), (y[0], after[0])) for (x, y), (_, after) in pairwise(steps)]
    drawing["data"].append(_lines(risers, theme.BEST, 1))
    return drawing


def line_fit(data: Dataset, line: StraightLine) -> Spec:
    plot = _plot(data)
    ends = plot.x.low, plot.x.high
    return _fit(plot, [(ends, (line.at(ends[0]), line.at(ends[1])))], line.fit.predicted)


def level_fit(data: Dataset, value: float) -> Spec:
    plot = _plot(data)
    return _fit(plot, [((plot.x.low, plot.x.high), (value, value))], np.full(len(data), value))


def _plot(data: Dataset) -> PointPlot:
    plot = PointPlot.of(data, data.features[0], slice(None))
    room = HEADROOM * (plot.y.high - plot.y.low)
    return replace(plot, y=replace(plot.y, low=plot.y.low - room, high=plot.y.high + room))


def _fit(plot: PointPlot, pieces: list[Piece], predicted: Floats) -> Spec:
    rows = zip(plot.across.values.tolist(), plot.data.y.tolist(), predicted.tolist(), strict=True)
    residuals = _lines([((x, x), (y, fitted)) for x, y, fitted in rows], theme.FAINT, 1.2)
    return plot.figure(np.arange(len(plot.data)), None, [residuals], [_lines(pieces, theme.BEST, 3)])


def _lines(pieces: list[Piece], colour: str, width: float) -> Spec:
    x, y = ([at for piece in pieces for at in (*piece[axis], None)] for axis in (0, 1))
    return scatter(x, y, "lines", line={"color": colour, "width": width})
