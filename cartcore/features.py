"""A column as the engine holds it: float64 values, with NaN for a blank."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .errors import DataError
from .notation import Notation
from .spelling import Spellings
from .text import EPOCH, date_text, exact_text

Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]
Bools = NDArray[np.bool_]
Kind = Literal["number", "date", "category"]


@dataclass(frozen=True, eq=False)
class Feature:
    """`values` holds numbers, seconds since 1970, or positions in `levels`, according to `kind`."""

    name: str
    kind: Kind
    values: Floats
    levels: tuple[str, ...] = ()
    notation: Notation = field(default_factory=Notation)
    ordered: bool = False  # the levels have an order of their own, such as S < M < L

    def __post_init__(self) -> None:
        self.values.flags.writeable = False

    @classmethod
    def from_column(cls, name: str, column: "pd.Series[Any]") -> "Feature":
        column = column.infer_objects() if column.dtype == object else column
        if pd.api.types.is_any_real_numeric_dtype(column):
            return cls(name, "number", column.to_numpy(dtype=np.float64, na_value=np.nan, copy=True))
        if pd.api.types.infer_dtype(column) in ("datetime64", "datetime", "date"):
            return cls(name, "date", _seconds_of(name, column))
        if isinstance(column.dtype, pd.CategoricalDtype) and column.dtype.ordered:
            levels = tuple(dict.fromkeys(filter(None, map(level_name, column.dtype.categories))))
            return cls(name, "category", np.empty(0), levels, ordered=True).read(column)
        names = {level_name(value) for value in column.dropna().unique()} - {""}
        return cls(name, "category", np.empty(0), tuple(sorted(names, key=natural_order))).read(column)

    def read(self, column: "pd.Series[Any]") -> "Feature":
        """Other rows of the same feature. A level that training never saw becomes a blank."""
        if self.kind == "category":
            codes, distinct = pd.factorize(column)
            positions = [self.position_of.get(self.level_for(level_name(each)), np.nan) for each in distinct]
            # The last entry answers for code -1, which is how pandas marks a blank.
            return replace(self, values=np.array([*positions, np.nan])[codes])
        convert = _seconds_of if self.kind == "date" else numbers_of
        return replace(self, values=convert(self.name, column))

    def take(self, rows: Ints) -> "Feature":
        return replace(self, values=self.values[rows])

    @cached_property
    def position_of(self) -> dict[str, int]:
        return {level: position for position, level in enumerate(self.levels)}

    @cached_property
    def spellings(self) -> Spellings:
        return Spellings.of_levels(self.levels, self.notation.merges)

    def level_for(self, text: str) -> str:
        """Return the one level that the text can mean, as TRUE means True. Otherwise return the text."""
        if text in self.position_of:
            return text
        found = self.spellings.matches(text)
        return found[0] if len(found) == 1 else text

    def text(self, value: float) -> str:
        """Return one of `values` as the user wrote it."""
        if np.isnan(value):
            return "blank"
        if self.kind == "category":
            return self.levels[int(value)]
        return date_text(value) if self.kind == "date" else exact_text(value)


def level_name(value: object) -> str:
    """1 and 1.0 are one level, since a blank elsewhere turns a column's integers into floats."""
    return exact_text(float(value)) if isinstance(value, float | np.floating) else str(value).strip()


def natural_order(name: str) -> tuple[list[str], str]:
    """Return a sort key that puts "level 2" before "level 10"."""
    return [part.zfill(20) if part.isdigit() else part.casefold() for part in re.split(r"(\d+)", name)], name


def numbers_of(name: str, column: "pd.Series[Any]") -> Floats:
    numbers = column
    if not pd.api.types.is_any_real_numeric_dtype(column):
        numbers = pd.to_numeric(column, errors="coerce")
        _refuse_unread(name, column, numbers, "a number")
        numbers = column.astype(object).mask(numbers.isna()).astype(float)  # to_numeric may lose a last digit
    return numbers.to_numpy(dtype=np.float64, na_value=np.nan, copy=True)


def _seconds_of(name: str, column: "pd.Series[Any]") -> Floats:
    moments = pd.to_datetime(column, errors="coerce", format="ISO8601", utc=True).dt.tz_localize(None)
    _refuse_unread(name, column, moments, "a date such as 2024-12-31")
    return np.array((moments - EPOCH).dt.total_seconds(), dtype=np.float64)


def _refuse_unread(name: str, column: "pd.Series[Any]", read: "pd.Series[Any]", wanted: str) -> None:
    if read.hasnans:
        for value in column[read.isna() & column.notna()]:
            if level_name(value):
                raise DataError(
                    f'"{name}" holds "{value}", which is not {wanted}. Correct or clear that cell.'
                )
