"""This module finds what a table's columns hold, and whether a tree can be grown from them."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pandas as pd

from cartcore import roles
from cartcore.catalog import find_example
from cartcore.dataset import Dataset
from cartcore.errors import CartError
from cartcore.features import Floats, Ints, level_name
from cartcore.reading import Kind
from cartcore.reading.cells import TEXT
from cartcore.text import counted, date_text, number_text

from ...display.markup import shortened
from ..workspace import Choices, OwnTable

T = TypeVar("T")
BARS = 16
LONGEST_LEVEL = 60
PREVIEW_ROWS = 500
LAST_ROWS = 10


class Bar(NamedTuple):
    label: str
    rows: int


@dataclass(frozen=True)
class Profile:
    kind: Kind
    blanks: int
    values: str  # the range, or the commonest levels
    bars: tuple[Bar, ...]


class Usability(NamedTuple):
    problem: str  # empty if a tree can be grown
    notes: tuple[str, ...] = ()


def remembered(choices: Choices, key: Hashable, make: Callable[[], T]) -> T:
    """Return `make()`. The result is kept for a user's table, which may be large."""
    if not isinstance(choices.source, OwnTable):
        return make()
    return choices.source.results.get(key, make)


def verdict(choices: Choices) -> Usability:
    def judge() -> Usability:
        frame, target = choices.frame, choices.predicted
        # With the features left open, the message says why none of the columns would do.
        hopeless = not choices.features and set(frame.columns) <= {
            choices.target,
            *reasons_to_leave_out(choices),
        }
        try:
            data = Dataset.from_frame(frame, target, None, choices.task) if hopeless else choices.dataset()
            return Usability("", data.notes)
        except CartError as error:
            return Usability(str(error))

    return remembered(choices, ("verdict", choices.predicted, choices.task, choices.features), judge)


def reasons_to_leave_out(choices: Choices) -> dict[str, str]:
    """Return why each unsuitable column would be left out, the target included."""
    return remembered(choices, "reasons", lambda: roles.left_out(choices.frame, target=""))


def meanings(choices: Choices) -> dict[str, str]:
    source = choices.source
    example = source.file.example if isinstance(source, OwnTable) else source
    return dict(find_example(example).columns) if example else {}


def kind_of(column: "pd.Series[Any]") -> Kind:
    if column.dtype.kind == "M":
        return "date"
    return "number" if column.dtype.kind in "iuf" else "category"


def profile(choices: Choices, name: str) -> Profile:
    return remembered(choices, ("profile", name), lambda: _profile(choices.frame[name]))


def _profile(column: "pd.Series[Any]") -> Profile:
    kind, filled = kind_of(column), column.dropna()
    blanks = len(column) - len(filled)
    if filled.empty:
        return Profile(kind, blanks, "No values", ())
    if kind == "category":
        return Profile(kind, blanks, *_levels(filled))
    if kind == "date":
        seconds = filled.to_numpy().astype("datetime64[s]").astype(float)
        return Profile(kind, blanks, *_spread(seconds, lambda value: date_text(round(value))))
    return Profile(kind, blanks, *_spread(filled.to_numpy(float), number_text))


def _levels(filled: "pd.Series[Any]") -> tuple[str, tuple[Bar, ...]]:
    counts = filled.value_counts(sort=False)
    counts = counts[counts > 0]
    ordered = filled.dtype == "category" and filled.cat.ordered
    shown = counts.head(BARS) if ordered else counts.nlargest(BARS)
    bars = tuple(Bar(shortened(level_name(level), LONGEST_LEVEL), int(rows)) for level, rows in shown.items())
    labels = [bar.label for bar in bars]
    if len(counts) > BARS:
        labels.append("…")
    return f"{counted(len(counts), 'level')}: {(' < ' if ordered else ', ').join(labels)}", bars


def _spread(values: Floats, text: Callable[[float], str]) -> tuple[str, tuple[Bar, ...]]:
    finite = values[np.isfinite(values)]
    infinite = f"{len(values) - len(finite):,} infinite" if len(finite) < len(values) else ""
    if not len(finite):
        return infinite, ()
    low, high = float(finite.min()), float(finite.max())
    span = f"Always {text(low)}" if low == high else f"{text(low)} to {text(high)}"
    return ", and ".join(filter(None, [span, infinite])), _histogram(finite, low, high, text)


def _histogram(values: Floats, low: float, high: float, text: Callable[[float], str]) -> tuple[Bar, ...]:
    if low == high:
        return (Bar(text(low), len(values)),)
    if high - low < BARS**2 and (values == np.round(values)).all():
        # Each bar takes as many whole numbers as the next, or evenly spread hours would look like a comb.
        width = (high - low) // BARS + 1
        counts = np.bincount(((values - low) // width).astype(np.intp))
        ends = ((start, min(start + width - 1, high)) for start in low + width * np.arange(len(counts)))
        labels = (text(start) if start == end else f"{text(start)} to {text(end)}" for start, end in ends)
        return tuple(map(Bar, labels, counts.tolist()))
    # Weighing the two ends cannot overflow, as their difference could.
    edges = np.array([low * (1 - share) + high * share for share in np.linspace(0, 1, BARS + 1)])
    counts = np.bincount(np.sort(edges[1:-1]).searchsorted(values, "right"), minlength=BARS)
    return tuple(Bar(f"{text(edges[i])} to {text(edges[i + 1])}", int(rows)) for i, rows in enumerate(counts))


def preview(frame: pd.DataFrame, numbers: Ints | None = None) -> pd.DataFrame:
    """Return the first rows and the last, where totals hide. `numbers` are the rows' numbers in the notes."""
    rows = np.arange(len(frame))
    if len(rows) > PREVIEW_ROWS + LAST_ROWS:
        rows = np.r_[rows[:PREVIEW_ROWS], rows[-LAST_ROWS:]]
    shown = frame.iloc[rows].set_axis(rows + 1 if numbers is None else numbers[rows])
    texts = {
        name: column.map(cell_text, na_action="ignore").astype(TEXT)
        for name, column in shown.astype(object).items()
        if kind_of(frame[name]) != "number"
    }
    return pd.DataFrame({name: texts.get(name, column) for name, column in shown.items()})


def cell_text(value: object) -> str:
    """Return text that reads back as the same value."""
    if isinstance(value, pd.Timestamp):
        return date_text(value.timestamp())
    return level_name(value)
