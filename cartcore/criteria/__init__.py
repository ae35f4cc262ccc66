"""The measures of impurity: leaf value, node cost, and the cost of every cut."""

from .absolute import AbsoluteError
from .base import Criterion, Summary
from .classes import Entropy, Gini, Misclassification
from .squared import SquaredError

__all__ = ["CRITERIA_BY_NAME", "Criterion", "Summary"]

# The first of each task is its default.
CRITERIA_BY_NAME: dict[str, type[Criterion]] = {
    each.name: each for each in (Gini, Entropy, Misclassification, SquaredError, AbsoluteError)
}
