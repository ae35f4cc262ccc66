"""The misclassification error is the share of a node's rows that are not in its largest class.

error = 1 - max p,  where p = count / n is a class's share of the node's n rows.
"""

from typing import Any

import numpy as np

from ..features import Floats, Ints
from ..runs import Runs
from .classes import ClassCriterion


class Misclassification(ClassCriterion):
    name, title = "misclassification", "error"
    combine = np.maximum

    def term(self, count: Any) -> Any:
        return count

    def cost(self, n: Any, largest_count: Any) -> Any:
        """Return n × error, which is the number of rows that are predicted wrongly."""
        return n - largest_count

    def _change(self, count: Ints, weight: Floats | int) -> Any:
        return count * weight  # a running maximum takes the whole term, not its increase

    def _running(self, changes: Any, runs: Runs) -> Any:
        return runs.running_highest(changes)
