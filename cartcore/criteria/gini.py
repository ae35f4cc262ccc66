"""Gini impurity is the chance that two rows, drawn from a node with replacement, differ in class.

    Gini = 1 - Σ p²,  where p = count / n is a class's share of the node's n rows.

With 3 rows of one class and 1 of another, Gini = 1 - (3/4)² - (1/4)² = 0.375.
"""

from typing import Any

from .classes import ClassCriterion
from .summary import Summary, SummaryArrays


class Gini(ClassCriterion):
    name, title = "gini", "Gini"

    def term(self, count: Any) -> Any:
        return count * count

    def cost(self, n: Any, sum_of_squares: Any) -> Any:
        """Return n × Gini. Written as (n² - Σ count²) / n, it is exact up to the division."""
        return (n * n - sum_of_squares) / n

    def cost_of_two(self, n: Any, first: Any, second: Any) -> Any:
        """With two classes, Gini = 2p(1 - p). For whole counts this gives the same figure, sooner."""
        return super().cost_of_two(n, first, second) if self.weighted else 2 * first * second / n

    def _change(self, count: Any, weight: Any) -> Any:
        return super()._change(count, weight) if self.weighted else 2 * count - 1  # count² - (count - 1)²

    def tolerance(self, node: Summary | SummaryArrays) -> Any:
        # Whole counts leave almost no rounding, and one odd row among a million gains very little.
        return super().tolerance(node) if self.weighted else 1e-14 * node.cost
