"""What every measure of impurity provides.

A *cost* adds up over children: rows × Gini, rows × entropy, RSS, or summed absolute deviation.
The *impurity* is the figure that people quote: Gini, entropy, RSS, or summed absolute deviation.
"""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..features import Bools, Floats, Ints
from ..record import Record
from ..ties import RELATIVE_TOLERANCE

Targets = NDArray[Any]


class Summary(Record, frozen=True):
    """What there is to say about the targets of some rows."""

    rows: int
    weight: float  # the rows, each counted at its class's weight
    cost: float
    impurity: float
    value: float  # the mean, the median, or the position of the heaviest class
    pure: bool
    counts: tuple[int, ...] = ()  # rows of each class
    masses: tuple[float, ...] = ()  # the same, weighted

    @property
    def shares(self) -> tuple[float, ...]:
        """Each class's share of the weight."""
        return tuple(mass / self.weight for mass in self.masses)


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
        """How wrong each prediction is. Cross-validation averages this."""

    @abstractmethod
    def summarise(self, y: Targets) -> Summary: ...

    @abstractmethod
    def cut_costs(self, y: Targets, node: Summary) -> Floats:
        """Each line of `y` is the node's targets in some order. Cost of a cut after 1, 2, … n - 1 of them."""

    @abstractmethod
    def subset_costs(self, y: Targets, level: Ints, left: Bools, node: Summary) -> Floats:
        """Cost of each line of `left`, which marks the levels that go left. `level` is each row's."""

    @abstractmethod
    def level_order(self, y: Targets, level: Ints, node: Summary) -> Ints:
        """The levels in an order that puts like beside like."""

    def order_is_exact(self, node: Summary) -> bool:
        """Whether the best subset of levels is always a cut of `level_order`."""
        return False

    def tolerance(self, node: Summary) -> float:
        """Costs closer than this differ by rounding alone."""
        return RELATIVE_TOLERANCE * node.cost

    def score(self, cost: float, node: Summary) -> float:
        """The children's cost in units of impurity. "Pure" and "no better" come out exact."""
        if cost >= node.cost - self.tolerance(node):
            return node.impurity
        return 0.0 if cost <= self._rounding_of_zero(node) else cost / self.rows_per_score(node)

    def scores(self, costs: Floats, node: Summary) -> Floats:
        """`score`, for many costs at once."""
        scores = np.where(costs <= self._rounding_of_zero(node), 0.0, costs / self.rows_per_score(node))
        return np.where(costs >= node.cost - self.tolerance(node), node.impurity, scores)

    def rows_per_score(self, node: Summary) -> float:
        return 1.0

    def _rounding_of_zero(self, node: Summary) -> float:
        return self.tolerance(node)
