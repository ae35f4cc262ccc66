"""What every measure of impurity provides.

A *cost* adds up over children: rows × Gini, rows × entropy, RSS, or summed absolute deviation.
The *impurity* is the figure that people quote: Gini, entropy, RSS, or summed absolute deviation.
Every method takes many nodes at once: `y` holds their targets end to end, in `runs`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..features import Bools, Floats, Ints
from ..runs import Runs
from ..ties import RELATIVE_TOLERANCE
from .levels import Levels
from .summary import Summary, SummaryArrays

Targets = NDArray[Any]
# This is given some nodes, their levels[node, k], and left[subset, k]. It returns costs[node, subset].
SubsetCosts = Callable[[Ints, Ints, Bools], Floats]


class Criterion(ABC):
    name: str  # in the settings
    title: str  # in a sentence
    task: str
    loss_name: str  # what the mean of `loss` is called

    def __init__(self, weights: Floats) -> None:
        """`weights` says what one row of each class counts for. It is empty for regression."""
        self.weights = weights
        self.weighted = bool((weights != 1).any())

    @staticmethod
    @abstractmethod
    def loss(predicted: Floats, y: Targets) -> Floats:
        """Say how wrong each prediction is. Cross-validation averages this."""

    @abstractmethod
    def summarise(self, y: Targets, runs: Runs) -> SummaryArrays: ...

    @abstractmethod
    def cut_costs(self, y: Targets, runs: Runs, nodes: SummaryArrays) -> Floats:
        """Return the cost of a cut after each cell. The figure for a run's last cell means nothing.

        `y` has a layer for each feature, in which each node's targets are sorted by that feature.
        """

    @abstractmethod
    def subset_costs(self, y: Targets, levels: Levels, nodes: SummaryArrays) -> SubsetCosts:
        """Add up each level's targets, and return a function that costs subsets of levels from the totals."""

    @abstractmethod
    def level_scores(self, y: Targets, levels: Levels, nodes: SummaryArrays) -> Floats:
        """Give each level a number, so that sorting a node's levels by it puts like beside like."""

    def order_is_exact(self, nodes: SummaryArrays) -> Bools:
        """Mark the nodes whose best subset of levels is sure to be a cut of that order."""
        return np.zeros(len(nodes), dtype=bool)

    def tolerance(self, node: Summary | SummaryArrays) -> Any:
        """Costs closer than this differ by rounding alone."""
        return RELATIVE_TOLERANCE * node.cost

    def score(self, cost: float, node: Summary) -> float:
        """Return the children's cost in units of impurity. "Pure" and "no better" come out exact."""
        if cost >= node.cost - self.tolerance(node):
            return node.impurity
        return 0.0 if cost <= self._rounding_of_zero(node) else cost / float(self.rows_per_score(node))

    def scores(self, costs: Floats, node: Summary | SummaryArrays) -> Floats:
        """This is `score` for many costs at once."""
        scores = np.where(costs <= self._rounding_of_zero(node), 0.0, costs / self.rows_per_score(node))
        return np.where(costs >= node.cost - self.tolerance(node), node.impurity, scores)

    def rows_per_score(self, node: Summary | SummaryArrays) -> Any:
        return 1.0

    def _rounding_of_zero(self, node: Summary | SummaryArrays) -> Any:
        return self.tolerance(node)
