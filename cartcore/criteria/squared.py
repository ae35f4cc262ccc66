"""Least squares: a leaf predicts the mean, and the cost is the residual sum of squares (RSS)."""

from functools import lru_cache

import numpy as np

from ..features import Bools, Floats, Ints
from .base import Criterion, Summary, Targets

NEARLY_ALL = 1e-6


class SquaredError(Criterion):
    name, title, task, loss_name = "squared_error", "RSS", "regression", "mean squared error"

    @staticmethod
    def loss(predicted: Floats, y: Targets) -> Floats:
        return np.square(predicted - y)

    def summarise(self, y: Targets) -> Summary:
        if len(y) == 1:  # half the nodes of a fully grown tree
            return Summary(1, 1, 0.0, 0.0, y.item(), True)
        # Measured from the first target, equal targets have exactly their own value as mean.
        first = y.item(0)
        offsets = y - first
        shift = float(np.add.reduce(offsets)) / len(y)
        offsets -= shift
        rss = float(np.add.reduce(offsets * offsets))
        pure = rss == 0 and not offsets.any()
        return Summary(len(y), len(y), rss, rss, first + shift, pure)

    def cut_costs(self, y: Targets, node: Summary) -> Floats:
        if node.rows == 2:
            return np.zeros((len(y), 1))
        # With centred targets, a cut after k of n rows removes (their sum)² × n / (k × (n - k)).
        centred = y - node.value
        if node.value * node.value * node.rows > node.cost:  # far from 0, rounding leaves some of the mean
            centred -= np.add.reduce(centred, axis=1, keepdims=True) / node.rows
        costs: Floats = np.add.accumulate(centred[:, :-1], axis=1)
        costs *= costs
        costs *= _cut_factors(node.rows)
        costs += node.cost
        # Where a cut removes nearly all, as beside a wild outlier, that subtraction has no digits left.
        if costs.item(costs.argmin()) < NEARLY_ALL * node.cost:  # the lowest; quicker than min
            blurred = costs.min(axis=1) < NEARLY_ALL * node.cost
            again = centred[blurred]
            costs[blurred] = _running_rss(again)[:, :-1] + _running_rss(again[:, ::-1])[:, -2::-1]
        return costs

    def subset_costs(self, y: Targets, level: Ints, left: Bools, node: Summary) -> Floats:
        centred = y - node.value
        rows, means = _level_means(centred, level)
        within = np.square(centred - means[level]).sum()
        sides = np.array([left, ~left]) * rows
        side_means = (sides @ means) / sides.sum(axis=2)
        between = (sides * np.square(means - side_means[..., None])).sum(axis=(0, 2))
        return np.asarray(within + between)

    def level_order(self, y: Targets, level: Ints, node: Summary) -> Ints:
        return _level_means(y - node.value, level)[1].argsort(kind="stable")

    def order_is_exact(self, node: Summary) -> bool:
        return True

    def _rounding_of_zero(self, node: Summary) -> float:
        return 1e-22 * node.cost


@lru_cache(16)
def _cut_factors(rows: int) -> Floats:
    left = np.arange(1.0, rows)
    return np.asarray(rows / (left * (left - rows)))


def _running_rss(y: Floats) -> Floats:
    """RSS of the first 1, 2, … n targets of each line, by Welford's update, which only ever adds."""
    count = np.arange(1.0, y.shape[1])
    rss = np.zeros(y.shape)
    rss[:, 1:] = np.square(y[:, 1:] - y[:, :-1].cumsum(axis=1) / count) * (count / (count + 1))
    return rss.cumsum(axis=1)


def _level_means(y: Floats, level: Ints) -> tuple[Ints, Floats]:
    rows = np.bincount(level)
    return rows, np.bincount(level, y) / rows
