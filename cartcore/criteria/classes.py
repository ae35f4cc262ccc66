"""The measures for classes. Each is a function of the total weight and of one term for each class."""

from abc import abstractmethod
from typing import Any

import numpy as np

from ..features import Bools, Floats, Ints
from ..ties import RELATIVE_TOLERANCE
from .base import Criterion, Summary, Targets


class ClassCriterion(Criterion):
    task, loss_name = "classification", "error rate"
    _combine: np.ufunc = np.add  # how the classes' terms become one

    @staticmethod
    def loss(predicted: Floats, y: Targets) -> Floats:
        return np.asarray(predicted != y, dtype=np.float64)

    @abstractmethod
    def _term(self, mass: Any) -> Any:
        """The term of a class with this weight."""

    @abstractmethod
    def _cost(self, weight: Any, terms: Any) -> Any: ...

    def _cost_of_masses(self, masses: Floats) -> Any:
        return self._cost(np.add.reduce(masses, axis=-1), self._combine.reduce(self._term(masses), axis=-1))

    def summarise(self, y: Targets) -> Summary:
        counts = np.bincount(y, minlength=len(self.weights))
        masses = counts * self.weights
        listed = masses.tolist()
        weight, pure = sum(listed), bool(np.count_nonzero(counts) == 1)
        cost = 0.0 if pure else float(self._cost_of_masses(masses))
        # Balanced weights make classes equal up to rounding, and the first of equals is predicted.
        heavy = max(listed) * (1 - RELATIVE_TOLERANCE)
        heaviest = next(position for position, mass in enumerate(listed) if mass >= heavy)
        return Summary(
            len(y), weight, cost, cost / weight, heaviest, pure, tuple(counts.tolist()), tuple(listed)
        )

    def cut_costs(self, y: Targets, node: Summary) -> Floats:
        left_weight, right_weight = self._weights_by_side(y)
        left, right = self._terms_by_side(y, node)
        costs: Floats = self._cost(left_weight, left)
        costs += self._cost(right_weight, right)
        return costs

    def _weights_by_side(self, y: Targets) -> tuple[Floats, Floats]:
        if not self.weighted:
            left = np.arange(1.0, y.shape[1])
            return left, y.shape[1] - left
        # A long sum of equal fractions drifts. Their leading digits add up exactly, and the rest is tiny.
        leading = self.weights.astype(np.float32).astype(np.float64)
        coarse, fine = (part.take(y).cumsum(axis=1) for part in (leading, self.weights - leading))
        right = (coarse[:, -1:] - coarse) + (fine[:, -1:] - fine)
        return (coarse + fine)[:, :-1], right[:, :-1]

    def _terms_by_side(self, y: Targets, node: Summary) -> tuple[Floats, Floats]:
        """The classes' combined terms, left and right of each cut."""
        present = [position for position, count in enumerate(node.counts) if count]
        if len(present) == 2:  # one running count says everything
            first, second = present
            seconds = (y[:, :-1] == second).astype(np.int64).cumsum(axis=1).astype(np.float64)
            firsts = np.arange(1.0, node.rows) - seconds
            left = self._combine(self._term_of(first, firsts), self._term_of(second, seconds))
            firsts, seconds = node.counts[first] - firsts, node.counts[second] - seconds
            return left, self._combine(self._term_of(first, firsts), self._term_of(second, seconds))
        # A row that crosses the cut changes only its own class's term, by an amount that depends on how
        # many of that class went before it. So the work does not grow with the number of classes.
        counts = np.array(node.counts)
        each = self.weights.repeat(counts) if self.weighted else 1  # whole numbers add up much faster
        before = np.arange(node.rows) - (counts.cumsum() - counts).repeat(counts)
        by_class = y.argsort(axis=1, kind="stable")
        by_class += np.arange(0, y.size, node.rows)[:, None]
        changes = self._change(before + 1, each)
        from_left, from_right = np.empty((2, *y.shape), dtype=changes.dtype)
        from_left.ravel()[by_class] = changes
        from_right.ravel()[by_class] = self._change(counts.repeat(counts) - before, each)
        # The right side is built up from the far end. The whole less the left side would lose digits.
        right = self._combine.accumulate(from_right[:, :0:-1], axis=1)[:, ::-1]
        return self._combine.accumulate(from_left[:, :-1], axis=1), right

    def _change(self, count: Ints, weight: Floats | int) -> Any:
        """What the row that brings its class to `count` rows contributes to the combined terms."""
        return self._term(count * weight) - self._term((count - 1) * weight)

    def _term_of(self, position: int, counts: Floats) -> Any:
        return self._term(counts * self.weights[position] if self.weighted else counts)

    def _masses_by_level(self, y: Targets, level: Ints, levels: int) -> Floats:
        classes = len(self.weights)
        counts = np.bincount(level * classes + y, minlength=levels * classes)
        return counts.reshape(-1, classes) * self.weights

    def subset_costs(self, y: Targets, level: Ints, left: Bools, node: Summary) -> Floats:
        masses = self._masses_by_level(y, level, left.shape[1])
        yes, no = self._cost_of_masses(np.array([left, ~left]) @ masses)
        return np.asarray(yes + no)

    def level_order(self, y: Targets, level: Ints, node: Summary) -> Ints:
        masses = self._masses_by_level(y, level, int(level.max()) + 1)[:, np.flatnonzero(node.counts)]
        weight = masses.sum(axis=1, keepdims=True)
        shares = masses / weight
        if self.order_is_exact(node):
            return np.argsort(shares[:, -1], kind="stable")
        # Along the direction in which the levels' class shares differ most (Coppersmith, Hong and Hosking).
        spread = (shares - masses.sum(axis=0) / weight.sum()) * np.sqrt(weight)
        direction = np.linalg.eigh(spread.T @ spread).eigenvectors[:, -1]
        direction *= np.sign(direction[np.abs(direction).argmax()])
        return np.argsort(shares @ direction, kind="stable")

    def order_is_exact(self, node: Summary) -> bool:
        return len(node.counts) - node.counts.count(0) <= 2

    def tolerance(self, node: Summary) -> float:
        return RELATIVE_TOLERANCE * node.weight

    def rows_per_score(self, node: Summary) -> float:
        return node.weight


class Gini(ClassCriterion):
    """n × (1 - Σ p²), which is (n² - Σ count²) / n."""

    name, title = "gini", "Gini"

    def _term(self, mass: Any) -> Any:
        return mass * mass

    def _cost(self, weight: Any, terms: Any) -> Any:
        cost = weight * weight - terms
        cost /= weight
        return cost

    def tolerance(self, node: Summary) -> float:
        # Whole counts are exact up to the division, and one odd row among a million gains very little.
        return super().tolerance(node) if self.weighted else 1e-14 * node.cost


class Entropy(ClassCriterion):
    """n × -Σ p log₂ p, which is n log₂ n - Σ count log₂ count."""

    name, title = "entropy", "entropy"

    def _term(self, mass: Any) -> Any:
        return mass * np.log2(np.where(mass > 0, mass, 1))

    def _cost(self, weight: Any, terms: Any) -> Any:
        return self._term(weight) - terms


class Misclassification(ClassCriterion):
    """n × (1 - max p), which is n - the largest count."""

    name, title = "misclassification", "error"
    _combine = np.maximum

    def _term(self, mass: Any) -> Any:
        return mass

    def _change(self, count: Ints, weight: Floats | int) -> Any:
        return count * weight  # a running maximum takes the whole term, not its increase

    def _cost(self, weight: Any, terms: Any) -> Any:
        return weight - terms
