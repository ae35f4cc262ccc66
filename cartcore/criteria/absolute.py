"""Least absolute deviation: a leaf predicts the median, and the cost is the summed distance from it."""

import bottleneck
import numpy as np

from ..features import Bools, Floats, Ints
from .base import Criterion, Summary, Targets


class AbsoluteError(Criterion):
    name, title, task, loss_name = "absolute_error", "absolute deviation", "regression", "mean absolute error"

    @staticmethod
    def loss(predicted: Floats, y: Targets) -> Floats:
        return np.abs(predicted - y)

    def summarise(self, y: Targets) -> Summary:
        median = float(bottleneck.median(y))
        deviation = float(np.abs(y - median).sum())
        return Summary(len(y), len(y), deviation, deviation, median, deviation == 0)

    def cut_costs(self, y: Targets, node: Summary) -> Floats:
        return _running_deviation(y[:, :-1]) + _running_deviation(y[:, :0:-1])[:, ::-1]

    def subset_costs(self, y: Targets, level: Ints, left: Bools, node: Summary) -> Floats:
        # A side's deviation is the sum of its upper half less the sum of its lower half.
        order = y.argsort(kind="stable")
        member = np.zeros((len(y) + 1, left.shape[1]), dtype=bool)
        member[np.arange(1, len(y) + 1), level[order]] = True
        counts = member.cumsum(axis=0, dtype=np.int32)
        sums = (member * np.append(0, y[order] - node.value)[:, None]).cumsum(axis=0)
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

    def level_order(self, y: Targets, level: Ints, node: Summary) -> Ints:
        ranked, rows = y[np.lexsort((y, level))], np.bincount(level)
        start = rows.cumsum() - rows
        return np.argsort(ranked[start + (rows - 1) // 2] + ranked[start + rows // 2], kind="stable")

    def _rounding_of_zero(self, node: Summary) -> float:
        return 1e-14 * node.cost


def _running_deviation(y: Floats) -> Floats:
    """Deviation of the first 1, 2, … n targets of each line, in O(n log n).

    A new target adds its distance from the median of an odd number of targets: those before it or,
    if they are even in number, those including it. That one value is a median both before and after.
    """
    size = y.shape[1]
    medians = bottleneck.move_median(np.ascontiguousarray(y), window=size, min_count=1, axis=1)
    return np.asarray(np.abs(y - medians[:, ::2].repeat(2, axis=1)[:, :size]).cumsum(axis=1))
