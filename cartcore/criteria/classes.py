"""What Gini, entropy and the error share: each is a function of the rows and of one term for each class.

With class weights, a count is a *mass*: the rows of a class times its weight.
"""

from abc import abstractmethod
from typing import Any

import numpy as np

from ..features import Bools, Floats, Ints
from ..runs import Runs, after_each
from ..ties import RELATIVE_TOLERANCE
from .base import Criterion, SubsetCosts, Targets
from .levels import Levels
from .summary import Summary, SummaryArrays


class ClassCriterion(Criterion):
    task, loss_name = "classification", "error rate"
    combine: np.ufunc = np.add  # how the classes' terms become one

    @staticmethod
    def loss(predicted: Floats, y: Targets) -> Floats:
        return np.asarray(predicted != y, dtype=np.float64)

    @abstractmethod
    def term(self, count: Any, /) -> Any:
        """Return the term of a class that has this count."""

    @abstractmethod
    def cost(self, n: Any, terms: Any, /) -> Any:
        """Return the cost of n rows, given their classes' combined terms."""

    def cost_of_two(self, n: Any, first: Any, second: Any) -> Any:
        """Return the cost of n rows of two classes, given their counts."""
        return self.cost(n, self.combine(self.term(first), self.term(second)))

    def _cost_of_masses(self, masses: Floats) -> Any:
        if masses.shape[-1] == 2:  # NumPy is slow to reduce so short an axis
            first, second = masses[..., 0], masses[..., 1]
            return self.cost_of_two(first + second, first, second)
        return self.cost(np.add.reduce(masses, axis=-1), self.combine.reduce(self.term(masses), axis=-1))

    def _class_counts(self, y: Targets, group: Ints, groups: int) -> Ints:
        classes = len(self.weights)
        return np.bincount(group * classes + y, minlength=groups * classes).reshape(groups, classes)

    def summarise(self, y: Targets, runs: Runs) -> SummaryArrays:
        counts = self._class_counts(y, runs.run_of_cell, len(runs))
        masses = counts * self.weights
        weight, pure = masses.cumsum(axis=1)[:, -1], counts.max(axis=1) == runs.sizes
        cost = np.where(pure, 0.0, self._cost_of_masses(masses))
        # Balanced weights make classes equal up to rounding, and the first of equals is predicted.
        heaviest = (masses >= masses.max(axis=1, keepdims=True) * (1 - RELATIVE_TOLERANCE)).argmax(axis=1)
        return SummaryArrays(runs.sizes, weight, cost, heaviest.astype(np.float64), pure, counts, masses)

    def cut_costs(self, y: Targets, runs: Runs, nodes: SummaryArrays) -> Floats:
        has_two = self.order_is_exact(nodes)
        if has_two.all():
            return self._costs_of_two_classes(y, runs, nodes.counts)
        if has_two.any():
            mixed = np.empty(y.shape)
            for alike in (has_two.nonzero()[0], (~has_two).nonzero()[0]):
                their_runs, cells = runs.take(alike)
                mixed[:, cells] = self.cut_costs(y.take(cells, axis=1), their_runs, nodes[alike])
            return mixed
        left, right = self._terms_of_many_classes(y, runs, nodes.counts)
        left_weight, right_weight = self._weights_by_side(y, runs)
        costs: Floats = self.cost(left_weight, left)
        costs += self.cost(right_weight, right)
        return costs

    def _weights_by_side(self, y: Targets, runs: Runs) -> tuple[Floats, Floats]:
        if not self.weighted:
            return runs.sides
        # A long sum of equal fractions drifts. Their leading digits add up exactly, and the rest is tiny.
        leading = self.weights.astype(np.float32).astype(np.float64)
        coarse, fine = (runs.running_sums(part.take(y)) for part in (leading, self.weights - leading))
        right = (runs.spread(coarse[:, runs.lasts]) - coarse) + (runs.spread(fine[:, runs.lasts]) - fine)
        right[:, runs.lasts] = 1
        return coarse + fine, right

    def _costs_of_two_classes(self, y: Targets, runs: Runs, counts: Ints) -> Floats:
        """Return the cost of each cut. One running count says everything."""
        first, second = self._first_and_last_class(counts)
        is_second = y if len(self.weights) == 2 else y == runs.spread(second.astype(y.dtype))
        seconds = runs.running_sums(is_second).astype(np.float64)
        weights = [runs.spread(self.weights[each]) for each in (first, second)] if self.weighted else None

        def side(rows: Floats, weight: Floats, seconds: Floats) -> Any:
            if weights:
                return self.cost_of_two(weight, (rows - seconds) * weights[0], seconds * weights[1])
            return self.cost_of_two(rows, rows - seconds, seconds)

        all_seconds = counts[np.arange(len(counts)), second].astype(np.float64)
        (left, right), (left_weight, right_weight) = runs.sides, self._weights_by_side(y, runs)
        costs: Floats = side(left, left_weight, seconds)
        costs += side(right, right_weight, runs.spread(all_seconds) - seconds)
        return costs

    def _first_and_last_class(self, counts: Ints) -> tuple[Ints, Ints]:
        if len(self.weights) == 2:
            return np.zeros(len(counts), dtype=np.int64), np.ones(len(counts), dtype=np.int64)
        present = counts > 0
        return present.argmax(axis=1), len(self.weights) - 1 - present[:, ::-1].argmax(axis=1)

    def _terms_of_many_classes(self, y: Targets, runs: Runs, counts: Ints) -> tuple[Floats, Floats]:
        """Return the combined terms left and right of each cut.

        A row that crosses the cut changes only its own class's term, by an amount that depends on how many
        of that class went before it. So the work does not grow with the number of classes.
        """
        by_class = y.argsort(axis=1, kind="stable")  # and within a class, by node
        by_class += np.arange(0, y.size, runs.cells)[:, None]
        sizes = counts.T.ravel()
        before = np.arange(runs.cells) - (sizes.cumsum() - sizes).repeat(sizes)
        each = self.weights.repeat(counts.sum(axis=0)) if self.weighted else 1  # whole numbers are quicker
        changes = self._change(before + 1, each)
        from_left, from_right = np.empty((2, *y.shape), dtype=changes.dtype)
        from_left.ravel()[by_class] = changes
        from_right.ravel()[by_class] = self._change(sizes.repeat(sizes) - before, each)
        # The right side is built up from the far end. The whole less the left side would lose digits.
        return self._running(from_left, runs), after_each(self._running(from_right[:, ::-1], runs.backwards))

    def _change(self, count: Ints, weight: Floats | int) -> Any:
        """Return what the row that brings its class to `count` rows adds to the combined terms."""
        return self.term(count * weight) - self.term((count - 1) * weight)

    def _running(self, changes: Any, runs: Runs) -> Any:
        return runs.running_sums(changes)

    def subset_costs(self, y: Targets, levels: Levels, nodes: SummaryArrays) -> SubsetCosts:
        masses = self._class_counts(y, levels.of_cell, len(levels)) * self.weights

        def costs(_: Ints, their_levels: Ints, left: Bools) -> Floats:
            sides = np.array([left, ~left], dtype=np.float64)
            by_side = self._cost_of_masses(sides @ masses.take(their_levels, axis=0)[:, None])
            return np.asarray(by_side[:, 0] + by_side[:, 1])

        return costs

    def level_scores(self, y: Targets, levels: Levels, nodes: SummaryArrays) -> Floats:
        masses = self._class_counts(y, levels.of_cell, len(levels)) * self.weights
        last_class = levels.runs.spread(self._first_and_last_class(nodes.counts)[1])
        scores: Floats = masses[np.arange(len(levels)), last_class] / masses.sum(axis=1)
        for node in np.flatnonzero(~self.order_is_exact(nodes)).tolist():
            named = slice(levels.runs.starts[node], levels.runs.starts[node] + levels.named[node])
            scores[named] = _principal_scores(masses[named][:, np.flatnonzero(nodes.counts[node])])
        return scores

    def order_is_exact(self, nodes: SummaryArrays) -> Bools:
        if len(self.weights) == 2:
            return np.ones(len(nodes), dtype=bool)
        return np.asarray(np.count_nonzero(nodes.counts, axis=1) <= 2)

    def tolerance(self, node: Summary | SummaryArrays) -> Any:
        return RELATIVE_TOLERANCE * node.weight

    def rows_per_score(self, node: Summary | SummaryArrays) -> Any:
        return node.weight


def _principal_scores(masses: Floats) -> Floats:
    """Place levels on the axis along which their class shares differ most (Coppersmith, Hong, Hosking)."""
    weight = masses.sum(axis=1, keepdims=True)
    shares = masses / weight
    spread = (shares - masses.sum(axis=0) / weight.sum()) * np.sqrt(weight)
    direction = np.linalg.eigh(spread.T @ spread).eigenvectors[:, -1]
    direction *= np.sign(direction[np.abs(direction).argmax()])
    return np.asarray(shares @ direction)
