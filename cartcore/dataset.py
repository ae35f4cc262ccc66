"""The rows that a tree is grown on: checked once, then read-only."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import limits, roles
from .errors import DataError, LimitError
from .features import Feature, Ints, level_name, numbers_of
from .notation import Notation, notations_in
from .settings import TASKS, Task
from .targets import above_cut, column_and_cut
from .text import counted, exact_text

Label = str | int | float | bool
LARGEST_TARGET = 1e140  # beyond this, sums of squares overflow


@dataclass(frozen=True, eq=False)
class Dataset:
    features: tuple[Feature, ...]
    target: str
    task: Task
    y: NDArray[Any]  # the target's numbers, or positions in `classes`
    classes: tuple[Label, ...]
    source_rows: Ints  # where each row stood in the frame, from 0; with counts, many share a line
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.y.flags.writeable = False

    @classmethod
    def from_frame(
        cls,
        frame: pd.DataFrame,
        target: str | None = None,
        features: Sequence[str] | None = None,
        task: str | None = None,
        counts: str | None = None,
    ) -> "Dataset":
        """What is not given is inferred, and `notes` says what was left out and why.

        A `target` such as "Sales > 8" predicts whether a number is above a cut, as Yes or No.
        `counts` names a column that says how many rows each line stands for. The line is repeated that often.
        `counts=""` says that there is no such column.
        """
        frame = _checked(frame)
        notations = notations_in(frame)
        if features is not None:
            features = [features] if isinstance(features, str) else list(dict.fromkeys(map(str, features)))
        target, cut = (None, None) if target is None else column_and_cut(str(target), frame.columns)
        lines, notes = np.arange(len(frame)), []
        proposed = roles.propose_counts(frame) if counts is None else None
        if proposed and proposed != target and proposed not in (features or ()):
            counts = proposed
            notes.append(roles.counts_note(counts))
        if counts:
            lines = lines.repeat(_read_counts(frame, str(counts), target, features))
            frame = frame.drop(columns=str(counts))
        target = roles.propose_target(frame) if target is None else target
        require_columns([target], frame.columns)
        names, left_out = _feature_names(frame, target, features)
        notes += left_out
        targets = frame[target].iloc[lines] if counts else frame[target]
        if cut is not None:
            if task == "regression":
                raise DataError("A cut makes two classes, so the task cannot be regression. Leave one out.")
            targets = above_cut(targets, cut)
        task = _task(targets, task)
        y, classes = _read_target(target, targets, task)
        if blank := int(np.isnan(y).sum()):
            notes.append(f'Left out {counted(blank, "row")} with a blank "{target}".')
        kept, y = lines[~np.isnan(y)], y[~np.isnan(y)]
        if blank or counts:
            frame = frame[names].iloc[kept]
        columns = tuple(
            replace(Feature.from_column(name, frame[name]), notation=notations.get(name, Notation()))
            for name in names
        )
        for column in columns:
            _refuse_infinite(column.name, column.values)
        target = target_name(targets.name, names)
        return cls(columns, target, task, y.astype(np.uint8) if classes else y, classes, kept, tuple(notes))

    def __len__(self) -> int:
        return len(self.y)

    @cached_property
    def columns(self) -> dict[str, Feature]:
        return {feature.name: feature for feature in self.features}

    def take(self, rows: Ints) -> "Dataset":
        """Some of the rows, repeats allowed, with the same levels and classes."""
        features = tuple(feature.take(rows) for feature in self.features)
        return replace(self, features=features, y=self.y[rows], source_rows=self.source_rows[rows])

    @property
    def frame(self) -> pd.DataFrame:
        """Return the features and the target as a table, indexed by `source_rows`."""
        table = {feature.name: _as_column(feature) for feature in self.features}
        table[self.target] = as_labels(self.y, self.classes)
        return pd.DataFrame(table, index=self.source_rows)


def require_dataset(data: object) -> None:
    if not isinstance(data, Dataset) or not len(data):
        raise DataError("This needs a Dataset with rows. Make one with Dataset.from_frame(frame, target).")


def require_frame(frame: object) -> None:
    if not isinstance(frame, pd.DataFrame):
        way = "frame" if isinstance(frame, Dataset) else "to_pandas()" if hasattr(frame, "to_pandas") else ""
        advice = f" Pass its .{way}." if way else ""
        raise DataError(f"Expected a pandas DataFrame, not this {type(frame).__name__}.{advice}")


def require_columns(names: Iterable[str], columns: Iterable[str]) -> None:
    known = list(columns)
    present = set(known)
    for name in names:
        if name not in present:
            folded = {column.casefold(): column for column in known}
            close = get_close_matches(name.casefold(), folded, n=1, cutoff=0.7)
            listed = ", ".join(known[:20]) + (", …" if len(known) > 20 else "")
            hint = f' Did you mean "{folded[close[0]]}"?' if close else ""
            raise DataError(f'There is no column "{name}".{hint} The columns are: {listed}.')


def as_labels(answers: NDArray[Any], classes: tuple[Label, ...]) -> NDArray[Any]:
    """Return the class at each of these positions. With no classes, the answers are numbers and stay so."""
    return np.asarray(pd.Index(classes))[answers.astype(np.intp)] if classes else answers


def require_classes(target: str, classes: tuple[Label, ...]) -> None:
    if not classes:
        raise DataError(f'"{target}" is a number, so there are no class shares. Use predict.')


def target_name(name: object, features: Sequence[str]) -> str:
    """Return a name for targets that came apart from their features, as y does from X."""
    target = "y" if name is None else str(name)
    while target in features:
        target += " (target)"
    return target


def _checked(frame: pd.DataFrame) -> pd.DataFrame:
    require_frame(frame)
    limits.check_shape(0, len(frame.columns))
    limits.check_shape(len(frame), len(frame.columns) - 1)  # the target's cells are not scanned
    if frame.empty:
        raise DataError("The table has no rows. Add some below the column names.")
    frame = frame.set_axis([str(name) for name in frame.columns], axis=1)
    if not frame.columns.is_unique:
        raise DataError(
            f'Two columns are named "{frame.columns[frame.columns.duplicated()][0]}". Rename one.'
        )
    for name in frame.columns[frame.dtypes == "object"]:
        frame[name] = _plain_values(frame[name])
    return frame


def _plain_values(column: "pd.Series[Any]") -> "pd.Series[Any]":
    """Numbers held as objects, such as a database's decimals, are numbers. A list is no level."""
    held = pd.api.types.infer_dtype(column)
    if held in ("integer", "floating", "mixed-integer-float", "decimal"):
        return pd.to_numeric(column)
    if held.startswith("mixed") and not all(map(pd.api.types.is_hashable, column)):
        return column.map(str, na_action="ignore")
    return column


def _read_counts(frame: pd.DataFrame, name: str, target: str | None, features: Sequence[str] | None) -> Ints:
    require_columns([name], frame.columns)
    if name == target or name in (features or ()):
        raise DataError(f'"{name}" holds the counts, so it cannot also be the target or a feature.')
    if pd.api.types.is_datetime64_any_dtype(frame[name]):
        raise DataError(f'"{name}" holds dates, so it cannot be the counts.')
    counts = numbers_of(name, frame[name])
    bad = ~((counts >= 0) & (counts == np.floor(counts)))
    if bad.any():
        row = int(bad.argmax())
        found = "is blank" if np.isnan(counts[row]) else f"holds {exact_text(counts[row])}"
        raise DataError(
            f'A count must be a whole number, 0 or more, but "{name}" {found} in row {row + 1:,}.'
        )
    if not counts.any():
        raise DataError(f'Every count in "{name}" is 0, so the table has no rows.')
    most = min(limits.MAX_ROWS, limits.MAX_CELLS // max(len(frame.columns) - 2, 1))
    if counts.max() > most or counts.sum() > most:
        raise LimitError(
            f'The counts in "{name}" add up to more than the limit of {most:,} rows. '
            "Divide them all by the same number, and round them."
        )
    return counts.astype(np.int64)


def _feature_names(
    frame: pd.DataFrame, target: str, chosen: Sequence[str] | None
) -> tuple[list[str], list[str]]:
    if chosen is None:
        # The counts in use are gone by now, so a column that only looks like counts is a feature.
        reasons = {name: why for name, why in roles.left_out(frame, target).items() if why != roles.COUNTS}
        notes = [f'Left out "{name}": {reason}.' for name, reason in reasons.items()]
        names = [name for name in frame.columns if name != target and name not in reasons]
    else:
        names, notes = list(chosen), []
        require_columns(names, frame.columns)
    if target in names:
        raise DataError(
            f'"{target}" is the target, so it cannot also be a feature. Take it out of the features.'
        )
    if not names:
        advice = f'There is no usable feature. Add or choose a column, besides "{target}", whose values vary.'
        raise DataError(" ".join([advice, *notes[:5]]))
    return names, notes


def _task(column: "pd.Series[Any]", task: str | None) -> Task:
    if not any(level_name(value) for value in column.dropna()):
        raise DataError(f'The target "{column.name}" is blank in every row. Choose another target.')
    if task is None:
        return roles.propose_task(column)
    for known in TASKS:
        if task == known:
            return known
    raise DataError(f"The task must be classification or regression, not {task!r}.")


def _read_target(name: str, column: "pd.Series[Any]", task: Task) -> tuple[NDArray[Any], tuple[Label, ...]]:
    """Return the target as floats with NaN for a blank, and the classes if there are any."""
    if task == "regression":
        if pd.api.types.is_datetime64_any_dtype(column):
            raise DataError(f'The target "{name}" holds dates. Choose a column of numbers or classes.')
        try:
            y = numbers_of(name, column)
        except DataError as error:
            raise DataError(f"Regression needs a numeric target. {error} Or choose classification.") from None
        _refuse_infinite(name, y)
        if np.nanmax(np.abs(y)) > LARGEST_TARGET:
            raise DataError(f'"{name}" holds numbers above {LARGEST_TARGET:g}. Scale it down.')
        if 0 < np.nanmax(y) - np.nanmin(y) < 1 / LARGEST_TARGET:
            raise DataError(f'"{name}" varies by less than {1 / LARGEST_TARGET:g}. Scale it up.')
        return y, ()
    codes, distinct = pd.factorize(column)
    if len(distinct) > limits.MAX_CLASSES:
        raise LimitError(
            f'The target "{name}" has {len(distinct):,} classes; the limit is {limits.MAX_CLASSES}. '
            "Choose another target, or regression if it is a number."
        )
    labels = [_label(value) for value in distinct]
    _refuse_infinite(name, np.array([label for label in labels if isinstance(label, float)]))
    classes = tuple(sorted(set(labels) - {""}, key=lambda label: (isinstance(label, str), label)))
    if len(classes) == 1:
        raise DataError(
            f'The target "{name}" has only one class ("{classes[0]}"), so there is nothing to separate. '
            "Choose another target, or add rows of a second class."
        )
    positions = [np.nan if label == "" else classes.index(label) for label in labels]
    return np.array([*positions, np.nan])[codes], classes  # the code of a blank is -1


def _label(value: object) -> Label:
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if isinstance(value, int | float) else level_name(value)


def _refuse_infinite(name: str, values: NDArray[Any]) -> None:
    if count := int(np.isinf(values).sum()):
        raise DataError(
            f'"{name}" is infinite in {counted(count, "place")}. '
            "Replace each with a number or a blank, or leave the column out."
        )


def _as_column(feature: Feature) -> Any:
    if feature.kind == "category":
        codes = np.nan_to_num(feature.values, nan=-1).astype(np.int64)
        return pd.Categorical.from_codes(codes, pd.Index(feature.levels, dtype="str"), feature.ordered)
    if feature.kind == "date":
        return pd.to_datetime(np.round(feature.values * 1e6), unit="us")
    return feature.values
