"""What the user may choose about growing a tree. Names and defaults follow scikit-learn's."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, Literal

from .errors import SettingsError

Task = Literal["classification", "regression"]

# The first of each task is its default.
CRITERIA: dict[Task, tuple[str, ...]] = {
    "classification": ("gini", "entropy"),
    "regression": ("squared_error", "absolute_error"),
}
CHOICES: dict[str, tuple[object, ...]] = {
    "criterion": (None, *CRITERIA["classification"], *CRITERIA["regression"]),
    "require_gain": (True, False),
    "thresholds": ("midpoint", "observed"),
    "missing": ("learned", "surrogate"),
}
MINIMUMS = {"max_depth": 0, "min_samples_split": 2, "min_samples_leaf": 1, "max_leaf_nodes": 2}


@dataclass(frozen=True)
class Settings:
    """The two `min_samples` settings take a number of rows, or a share of all rows as a float."""

    criterion: str | None = None
    max_depth: int | None = None
    min_samples_split: float = 2
    min_samples_leaf: float = 1
    max_leaf_nodes: int | None = None
    min_impurity_decrease: float = 0.0
    class_weight: str | Mapping[Any, float] | None = None
    require_gain: bool = True
    thresholds: str = "midpoint"
    missing: str = "learned"

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            listed = ", ".join(str(choice) for choice in choices if choice is not None)
            self._require(name, getattr(self, name) in choices, f"one of {listed}")
        for name, least in MINIMUMS.items():
            value = getattr(self, name)
            whole = isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= least
            unlimited = value is None and name.startswith("max_")
            share = isinstance(value, float) and 0 < value <= 1 and name.startswith("min_")
            self._require(name, whole or unlimited or share, f"a whole number, {least} or more")
        self._require("min_impurity_decrease", _is_amount(self.min_impurity_decrease), "a number, 0 or more")
        weights = self.class_weight
        by_class = isinstance(weights, Mapping) and all(_is_amount(w) and w > 0 for w in weights.values())
        self._require(
            "class_weight",
            by_class or weights is None or (isinstance(weights, str) and weights == "balanced"),
            "balanced, or a weight above 0 per class",
        )

    def _require(self, name: str, holds: bool, wanted: str) -> None:
        if not holds:
            raise SettingsError(f"{name} must be {wanted}, not {getattr(self, name)!r}.")

    def criterion_for(self, task: Task) -> str:
        """The criterion to use, once the settings are known to suit the task."""
        if self.criterion not in (None, *CRITERIA[task]):
            raise SettingsError(f"{self.criterion} does not suit {task}. Use {' or '.join(CRITERIA[task])}.")
        if self.class_weight is not None and task == "regression":
            raise SettingsError("class_weight needs classes, and this target is a number. Leave it out.")
        return self.criterion or CRITERIA[task][0]


def row_count(setting: float, rows: int) -> int:
    """A `min_samples` setting as a number of rows."""
    return math.ceil(setting * rows) if isinstance(setting, float) else int(setting)


def _is_amount(value: object) -> bool:
    return isinstance(value, Real) and 0 <= float(value) < math.inf
