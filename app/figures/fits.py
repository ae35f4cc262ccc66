"""A regression on one feature: the rows, the fit through them, and each row's residual."""

import numpy as np

from cartcore.dataset import Dataset
from cartcore.evaluate import evaluate
from cartcore.features import Floats
from cartcore.line import Line
from cartcore.tree import Tree

from .. import theme
from .base import Spec, scatter
from .points import PointPlot
from .regions import RegionMap

Piece = tuple[tuple[float, float], tuple[float, float]]  # two places across, and the height at each


def tree_fit(data: Dataset, tree: Tree) -> Spec:
    regions = RegionMap(data, tree)
    pieces = [(regions.boxes[leaf.id][:2], (leaf.summary.value,) * 2) for leaf in tree.leaves]
    return _fit(regions.plot, pieces, tree.values[evaluate(tree, data).leaves])


def line_fit(data: Dataset, line: Line) -> Spec:
    plot = _plot(data)
    ends = plot.x.low, plot.x.high
    return _fit(plot, [(ends, (line.at(ends[0]), line.at(ends[1])))], line.fit.predicted)


def level_fit(data: Dataset, value: float) -> Spec:
    plot = _plot(data)
    return _fit(plot, [((plot.x.low, plot.x.high), (value, value))], np.full(len(data), value))


def _plot(data: Dataset) -> PointPlot:
    return PointPlot.of(data, data.features[0], slice(None))


def _fit(plot: PointPlot, pieces: list[Piece], predicted: Floats) -> Spec:
    rows = zip(plot.across.values.tolist(), plot.data.y.tolist(), predicted.tolist(), strict=True)
    residuals = _lines([((x, x), (y, fitted)) for x, y, fitted in rows], theme.FAINT, 1.2)
    return plot.figure(np.arange(len(plot.data)), None, [residuals], [_lines(pieces, theme.BEST, 3)])


def _lines(pieces: list[Piece], colour: str, width: float) -> Spec:
    x, y = ([at for piece in pieces for at in (*piece[axis], None)] for axis in (0, 1))
    return scatter(x, y, "lines", line={"color": colour, "width": width})
