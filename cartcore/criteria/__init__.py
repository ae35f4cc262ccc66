"""The measures of impurity: leaf value, node cost, and the cost of every cut."""

import numpy as np

from ..dataset import Dataset
from ..errors import SettingsError
from ..features import Floats
from ..settings import Settings
from .absolute import AbsoluteError
from .base import Criterion, Summary
from .classes import Entropy, Gini
from .squared import SquaredError

__all__ = ["Criterion", "Summary", "class_weights", "criterion_for"]

WIDEST_WEIGHT_RATIO = 1_000_000  # much beyond this, the lighter class is lost in rounding


def criterion_for(data: Dataset, settings: Settings) -> Criterion:
    name = settings.criterion_for(data.task)
    if data.task == "regression":
        return SquaredError() if name == SquaredError.name else AbsoluteError()
    weights = class_weights(data, settings)
    return Gini(weights) if name == Gini.name else Entropy(weights)


def class_weights(data: Dataset, settings: Settings) -> Floats:
    """What one row of each class counts for. Balanced weights give every class the same total."""
    if isinstance(settings.class_weight, str):
        counts = np.bincount(data.y, minlength=len(data.classes))
        return np.asarray(len(data) / (np.count_nonzero(counts) * np.maximum(counts, 1)))
    given = settings.class_weight or {}
    for label in given:
        if label not in data.classes:
            raise SettingsError(f'class_weight names {label!r}, which is not a class of "{data.target}".')
    weights = np.array([given.get(label, 1.0) for label in data.classes], dtype=np.float64)
    if weights.max() > WIDEST_WEIGHT_RATIO * weights.min():
        raise SettingsError(f"No class_weight may be more than {WIDEST_WEIGHT_RATIO:,} times another.")
    if not 1e-30 < weights.max() < 1e30:
        raise SettingsError("The values of class_weight are too extreme. Scale them towards 1.")
    return weights
