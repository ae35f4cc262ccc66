"""Least absolute deviation: a leaf predicts the median, and the cost is the summed distance from it."""

from typing import Any

import bottleneck
import numpy as np

from ..features import Bools, Floats, Ints
from ..runs import Runs
from .base import Criterion, SubsetCosts, Targets
from .levels import Levels
from .summary import Summary, SummaryArrays


class AbsoluteError(Criterion):
    name, title, task, loss_name = "absolute_error", "absolute deviation", "regression", "mean absolute error"

    @staticmethod
    def loss(predicted: Floats, y: Targets) -> Floats:
        return np.abs(predicted - y)

    def summarise(self, y: Targets, runs: Runs) -> SummaryArrays:
        medians = np.empty(len(runs))
        for alike, cells in runs.by_size():
            medians[alike] = bottleneck.median(y[cells], axis=1)
        deviations = runs.sums(np.abs(y - runs.spread(medians)))
        return SummaryArrays.of_numbers(runs.sizes, deviations, medians, deviations == 0)

    def cut_costs(self, y: Targets, runs: Runs, nodes: SummaryArrays) -> Floats:
        costs = np.zeros(y.shape)
        for _, cells in runs.by_size():
            if (size := cells.shape[1]) > 1:
                alike = y.take(cells, axis=1).reshape(-1, size)
                both = _running_deviation(alike[:, :-1]) + _running_deviation(alike[:, :0:-1])[:, ::-1]
                costs[:, cells[:, :-1]] = both.reshape(len(y), -1, size - 1)
        return costs

    def subset_costs(self, y: Targets, levels: Levels, nodes: SummaryArrays) -> SubsetCosts:
        def of_node(node: int, left: Bools) -> Floats:  # a median cannot be found from the levels' totals
            cells = slice(levels.cells.starts[node], levels.cells.ends[node])
            level = levels.of_cell[cells] - levels.runs.starts[node]
            return _subset_deviations(y[cells], level, left, nodes.value[node])

        return lambda some, _, left: np.array([of_node(node, left) for node in some.tolist()])

    def level_scores(self, y: Targets, levels: Levels, nodes: SummaryArrays) -> Floats:
        ranked, rows = y[np.lexsort((y, levels.of_cell))], levels.rows
        start = rows.cumsum() - rows
        return np.asarray(ranked[start + (rows - 1) // 2] + ranked[start + rows // 2])  # twice the median

    def _rounding_of_zero(self, node: Summary | SummaryArrays) -> Any:
        return 1e-14 * node.cost


def _subset_deviations(y: Floats, level: Ints, left: Bools, median: float) -> Floats:
    # A side's deviation is the sum of its upper half less the sum of its lower half.
    order = y.argsort(kind="stable")
    member = np.zeros((len(y) + 1, left.shape[1]), dtype=bool)
    member[np.arange(1, len(y) + 1), level[order]] = True
    counts = member.cumsum(axis=0, dtype=np.int32)
    sums = (member * np.append(0, y[order] - median)[:, None]).cumsum(axis=0)
    sides = np.concatenate([left, ~left])
    rows = sides @ counts[-1]

    def sum_of_lowest(wanted: Ints) -> Floats:
        low, high = np.zeros(len(sides), dtype=np.int64), np.full(len(sides), len(y))
        for _ in range(len(y).bit_length()):
            middle = (low + high) // 2
            enough = (counts[middle] * sides).sum(axis=1) >= wanted
            low, high = np.where(enough, low, middle + 1), np.where(enough, middle, high)
        return np.asarray((sums[high] * sides).sum(axis=1))

    deviation = sides @ sums[-1] - sum_of_lowest((rows + 1) // 2) - sum_of_lowest(rows // 2)
    return np.asarray(deviation[: len(left)] + deviation[len(left) :])


def _running_deviation(y: Floats) -> Floats:
    """Return the deviation of the first 1, 2, … n targets along the last axis, in O(n log n).

    A new target adds its distance from the median of an odd number of targets: those before it or,
    if they are even in number, those including it. That one value is a median both before and after.
    """
    size = y.shape[1]
    medians = bottleneck.move_median(np.ascontiguousarray(y), window=size, min_count=1, axis=1)
    return np.asarray(np.abs(y - medians[:, ::2].repeat(2, axis=1)[:, :size]).cumsum(axis=1))
