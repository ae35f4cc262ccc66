"""Least squares: a leaf predicts the mean, and the cost is the residual sum of squares.

RSS = Σ (y - mean)²
"""

from typing import Any

import numpy as np

from ..features import Bools, Floats, Ints
from ..runs import Runs, after_each
from .base import Criterion, SubsetCosts, Targets
from .levels import Levels
from .summary import Summary, SummaryArrays

NEARLY_ALL = 1e-6


class SquaredError(Criterion):
    name, title, task, loss_name = "squared_error", "RSS", "regression", "mean squared error"

    @staticmethod
    def loss(predicted: Floats, y: Targets) -> Floats:
        return np.square(predicted - y)

    def summarise(self, y: Targets, runs: Runs) -> SummaryArrays:
        # Measured from the first target, equal targets have exactly their own value as mean.
        first = y[runs.starts]
        residuals = y - runs.spread(first)
        shift = runs.sums(residuals) / runs.sizes
        residuals -= runs.spread(shift)
        rss = runs.sums(residuals * residuals)
        return SummaryArrays.of_numbers(runs.sizes, rss, first + shift, runs.counts(residuals != 0) == 0)

    def cut_costs(self, y: Targets, runs: Runs, nodes: SummaryArrays) -> Floats:
        residuals = y - runs.spread(nodes.value)
        far_from_zero = nodes.value * nodes.value * nodes.rows > nodes.cost
        if far_from_zero.any():  # there, rounding leaves some of the mean in the residuals
            residuals -= runs.spread(runs.sums(residuals) / nodes.rows * far_from_zero)
        # A cut with k rows left and m right lowers the RSS by (the left residuals' sum)² × (1/k + 1/m).
        costs: Floats = runs.running_sums(residuals)
        costs *= costs
        costs *= runs.imbalance
        np.subtract(runs.spread(nodes.cost), costs, out=costs)
        _mend_tiny_costs(costs, residuals, runs, nodes)
        return costs

    def subset_costs(self, y: Targets, levels: Levels, nodes: SummaryArrays) -> SubsetCosts:
        residuals = y - levels.cells.spread(nodes.value)
        level_means = np.bincount(levels.of_cell, residuals) / levels.rows
        within_levels = levels.cells.sums(np.square(residuals - level_means.take(levels.of_cell)))

        def costs(some: Ints, their_levels: Ints, left: Bools) -> Floats:
            # The axes are node, side, subset and level.
            means = level_means[their_levels][:, None, None]
            rows = np.array([left, ~left]) * levels.rows[their_levels][:, None, None].astype(np.float64)
            side_means = (rows @ means.swapaxes(2, 3)) / rows.sum(axis=3, keepdims=True)
            between_levels = (rows * np.square(means - side_means)).sum(axis=3)
            return np.asarray(within_levels[some, None] + (between_levels[:, 0] + between_levels[:, 1]))

        return costs

    def level_scores(self, y: Targets, levels: Levels, nodes: SummaryArrays) -> Floats:
        return np.asarray(np.bincount(levels.of_cell, y - levels.cells.spread(nodes.value)) / levels.rows)

    def order_is_exact(self, nodes: SummaryArrays) -> Bools:
        return np.ones(len(nodes), dtype=bool)

    def _rounding_of_zero(self, node: Summary | SummaryArrays) -> Any:
        return 1e-22 * node.cost


def _mend_tiny_costs(costs: Floats, residuals: Floats, runs: Runs, nodes: SummaryArrays) -> None:
    """Where a cut removes nearly all the RSS, as beside a wild outlier, subtracting leaves no digits."""
    is_pair = runs.sizes == 2
    costs[:, runs.starts[is_pair]] = 0
    is_tiny = costs < runs.spread(np.where(is_pair, 0, NEARLY_ALL * nodes.cost))
    if len(tiny := is_tiny.ravel().nonzero()[0]):
        starts = runs.flat_starts(len(costs))
        scans = (np.bincount(starts.searchsorted(tiny, side="right") - 1) > 0).nonzero()[0]
        sizes = runs.sizes[scans % len(runs)]
        cells = Runs(sizes).counting_from(starts[scans])
        y = residuals.take(cells)
        rss = _running_rss(np.concatenate([y, y[::-1]]), Runs(np.concatenate([sizes, sizes[::-1]])))
        costs.ravel()[cells] = rss[: len(y)] + after_each(rss[len(y) :])


def _running_rss(y: Floats, runs: Runs) -> Floats:
    """Return the RSS of the first 1, 2, … n targets of each run, by Welford's update, which only adds."""
    count, increases = runs.sides[0][:-1], np.empty(len(y))
    increases[1:] = np.square(y[1:] - runs.running_sums(y)[:-1] / count) * (count / (count + 1))
    increases[runs.starts] = 0
    return runs.running_sums(increases)
