"""Entropy is the number of bits that it takes, on average, to tell the class of a node's row.

entropy = -Σ p log₂ p,  where p = count / n is a class's share of the node's n rows.
"""

from typing import Any

import numpy as np

from .classes import ClassCriterion


class Entropy(ClassCriterion):
    name, title = "entropy", "entropy"

    def term(self, count: Any) -> Any:
        return count * np.log2(np.where(count > 0, count, 1))

    def cost(self, n: Any, sum_of_terms: Any) -> Any:
        """Return n × entropy, which is n log₂ n - Σ count log₂ count."""
        return self.term(n) - sum_of_terms
