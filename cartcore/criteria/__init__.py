"""The measures of impurity: leaf value, node cost, and the cost of every cut."""

from .absolute import AbsoluteError
from .base import Criterion
from .entropy import Entropy
from .gini import Gini
from .levels import Levels
from .misclassification import Misclassification
from .squared import SquaredError
from .summary import Summary, SummaryArrays

__all__ = ["CRITERIA_BY_NAME", "Criterion", "Levels", "Summary", "SummaryArrays"]

# The first of each task is its default.
CRITERIA_BY_NAME: dict[str, type[Criterion]] = {
    each.name: each for each in (Gini, Entropy, Misclassification, SquaredError, AbsoluteError)
}
