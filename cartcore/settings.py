"""What the user may choose about growing a tree. Names and defaults follow scikit-learn's."""

import math
import reprlib
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any, Literal

import numpy as np

from .criteria import CRITERIA_BY_NAME
from .errors import SettingsError
from .features import Floats, Ints

Task = Literal["classification", "regression"]
TASKS: tuple[Task, ...] = ("classification", "regression")
CRITERIA = {task: tuple(n for n, each in CRITERIA_BY_NAME.items() if each.task == task) for task in TASKS}
WIDEST_WEIGHT_RATIO = 1_000_000  # much beyond this, the lighter class is lost in rounding


@dataclass(frozen=True)
class Setting:
    """A `limit` is a whole number or None. `rows` is a number of rows, or a share of them as a float."""

    kind: Literal["choice", "limit", "rows", "amount"]
    label: str
    meaning: str
    brief: str = ""  # how a value other than the default is mentioned
    least: int = 0
    choices: Mapping[Any, str] = field(default_factory=dict)  # each value, and its label

    def accepts(self, value: Any) -> bool:
        if self.kind == "choice":
            return isinstance(value, str | int | np.bool_ | None) and value in self.choices
        if self.kind == "amount":
            return _is_amount(value)
        if isinstance(value, Integral) and not isinstance(value, bool):
            return self.least <= int(value) <= sys.maxsize
        return value is None if self.kind == "limit" else isinstance(value, float) and 0 < value <= 1

    def wanted(self) -> str:
        listed = ", ".join(str(choice) for choice in self.choices if choice is not None)
        return {
            "choice": f"one of {listed}",
            "limit": f"a whole number, {self.least} or more",
            "rows": f"a whole number, {self.least} or more, or a share of the rows such as 0.1",
            "amount": "a number, 0 or more",
        }[self.kind]


# The library checks values by this table. The command's flags, the menu and the links are made from it.
SETTINGS = {
    "criterion": Setting(
        "choice",
        "Criterion",
        "How the impurity of a node is measured.",
        choices={None: "By task"} | {name: each.title for name, each in CRITERIA_BY_NAME.items()},
    ),
    "min_impurity_decrease": Setting(
        "amount",
        "Least gain per row",
        "A split must lower the impurity by this much per row of the whole table.",
        "gain ≥ {:g}",
    ),
    "max_depth": Setting("limit", "Maximum depth", "No row is asked more questions than this.", "depth ≤ {}"),
    "max_leaf_nodes": Setting(
        "limit", "Maximum leaves", "With a limit, the split that gains most is made first.", "≤ {} leaves", 2
    ),
    "min_samples_split": Setting(
        "rows", "Rows needed to split", "A node with fewer rows becomes a leaf.", "split ≥ {}", 2
    ),
    "min_samples_leaf": Setting(
        "rows", "Rows needed in a leaf", "A candidate that leaves fewer on a side is barred.", "leaf ≥ {}", 1
    ),
    "thresholds": Setting(
        "choice",
        "Thresholds",
        "Halfway between two values, or at the lower one as many textbooks do. The rows divide alike.",
        choices={"midpoint": "Midpoints", "observed": "Observed values"},
    ),
    "missing": Setting(
        "choice",
        "Blanks",
        "Try the blanks on each side, or let the most similar split on another feature place them.",
        "surrogates",
        choices={"learned": "Learn their side", "surrogate": "Use surrogates"},
    ),
    "require_gain": Setting(
        "choice",
        "When no split gains",
        "A node where no split gains becomes a leaf. Splitting anyway can pay off later, as with XOR.",
        choices={True: "Make a leaf", False: "Split anyway"},
    ),
    "class_weight": Setting(
        "choice",
        "Class weights",
        "Balanced weights make a rare class count as much as a common one.",
        "balanced",
        choices={None: "Every row counts 1", "balanced": "Balanced"},
    ),
}


@dataclass(frozen=True)
class Settings:
    """`SETTINGS` says what each one means. `class_weight` may also give a weight for each class."""

    criterion: str | None = None
    max_depth: int | None = None
    min_samples_split: int | float = 2  # a count of rows, or a share of them
    min_samples_leaf: int | float = 1
    max_leaf_nodes: int | None = None
    min_impurity_decrease: float = 0.0
    class_weight: str | Mapping[Any, float] | None = None
    require_gain: bool = True
    thresholds: str = "midpoint"
    missing: str = "learned"

    def __post_init__(self) -> None:
        for name, setting in SETTINGS.items():
            value = getattr(self, name)
            if name == "class_weight" and isinstance(value, Mapping):
                if not all(_is_amount(weight) and weight > 0 for weight in value.values()):
                    raise SettingsError("Each class_weight must be a number above 0.")
            elif isinstance(value, int) and value > sys.maxsize and not setting.accepts(value):
                raise SettingsError(f"{name} is too large. Use a smaller number.")
            elif not setting.accepts(value):
                raise SettingsError(f"{name} must be {setting.wanted()}, not {reprlib.repr(value)}.")

    def criterion_for(self, task: Task) -> str:
        """Return the criterion to use, once the settings are known to suit the task."""
        if self.criterion not in (None, *CRITERIA[task]):
            raise SettingsError(f"{self.criterion} does not suit {task}. Use {' or '.join(CRITERIA[task])}.")
        if self.class_weight is not None and task == "regression":
            raise SettingsError("class_weight needs classes, and this target is a number. Leave it out.")
        return self.criterion or CRITERIA[task][0]

    def class_weights(self, target: str, classes: Sequence[object], y: Ints) -> Floats:
        """Return what one row of each class counts for. Balanced weights give every class the same total."""
        if not classes or self.class_weight is None:
            return np.ones(len(classes))
        if isinstance(self.class_weight, str):
            counts = np.bincount(y, minlength=len(classes))
            return np.asarray(len(y) / (np.count_nonzero(counts) * np.maximum(counts, 1)))
        for label in self.class_weight:
            if label not in classes:
                raise SettingsError(f'class_weight names {label!r}, which is not a class of "{target}".')
        weights = np.array([self.class_weight.get(label, 1.0) for label in classes], dtype=np.float64)
        if weights.max() > WIDEST_WEIGHT_RATIO * weights.min():
            raise SettingsError(f"No class_weight may be more than {WIDEST_WEIGHT_RATIO:,} times another.")
        if not 1e-30 < weights.max() < 1e30:
            raise SettingsError("The values of class_weight are too extreme. Scale them towards 1.")
        return weights


def setting_value(text: str) -> Any:
    """Return a setting as it is typed in a link or a command. `Settings` then checks it."""
    for number in (int, float):
        with suppress(ValueError):
            return number(text)
    return {"none": None, "true": True, "false": False}.get(text, text)


def setting_text(value: object) -> str:
    """Return the text that `setting_value` reads back."""
    return str(value).lower()


def row_count(setting: float, rows: int) -> int:
    """Return a `min_samples` setting as a number of rows."""
    return math.ceil(setting * rows) if isinstance(setting, float) else int(setting)


def _is_amount(value: Any) -> bool:
    return isinstance(value, Real) and not value < 0 and value <= sys.float_info.max
