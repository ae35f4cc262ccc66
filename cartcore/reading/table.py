"""Reading gives back a `Table`: the typed frame, and an account of how it was made."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..features import Kind
from ..notation import Notation
from .cells import TEXT
from .options import ReadOptions


class Stray(NamedTuple):
    """A stray is a cell that does not fit its column of numbers or dates, and was read as a blank."""

    row: int  # below the header, from 1
    text: str


@dataclass(frozen=True)
class ColumnFacts:
    kind: Kind
    blanks: int  # strays included
    levels: tuple[str, ...]  # sorted; empty unless the column is a category
    stray_count: int
    strays: tuple[Stray, ...]  # the first hundred


@dataclass(frozen=True)
class Remedy:
    """A remedy names something that looks wrong, and the change of options that would mend it."""

    problem: str  # also among the table's notes
    action: str  # a few words, for a button
    merges: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    drop_rows: frozenset[int] = frozenset()
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    blank_numbers: Mapping[str, tuple[float, ...]] = field(default_factory=dict)
    settings: Mapping[str, Any] = field(default_factory=dict)  # other fields of ReadOptions
    key: str = ""  # a few words that name the matter; the answers to one question share them
    plain: bool = False  # so sure that it is applied without asking

    def apply(self, options: ReadOptions) -> ReadOptions:
        """Return the options with which to read the file again."""
        merges = {name: {**options.merges.get(name, {}), **twins} for name, twins in self.merges.items()}
        blanks = {name: options.blank_numbers.get(name, ()) + new for name, new in self.blank_numbers.items()}
        options = replace(
            options,
            kinds={**options.kinds, **self.kinds},
            merges={**options.merges, **merges},
            drop_rows=options.drop_rows | self.drop_rows,
            blank_numbers={**options.blank_numbers, **blanks},
        )
        return replace(options, **self.settings)

    def decline(self, options: ReadOptions) -> ReadOptions:
        """Return the options with which it is neither applied nor offered again."""
        return replace(options, declined=options.declined | {self.key})


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame
    notes: list[str]
    options: ReadOptions  # those given, with the guesses filled in; `kinds` holds only what was asked for
    sheets: tuple[str, ...]  # empty unless the file is a workbook
    declared_by: str  # "Weka" or "Orange" for a file of theirs; otherwise empty
    kinds: Mapping[str, Kind]
    strays: Mapping[str, "pd.Series[str]"]  # the cells' text, indexed by row
    rows: NDArray[np.intp]  # each row's number in the notes, which counts the rows that were dropped
    notations: Mapping[str, Notation]
    mended: tuple[Remedy, ...]  # plain, so already applied
    remedies: tuple[Remedy, ...]  # doubtful, so only offered
    alternatives: tuple[Remedy, ...]  # other ways to read the file, which mend nothing

    @cached_property
    def columns(self) -> dict[str, ColumnFacts]:
        return {name: self._facts(name) for name in self.kinds}

    def options_for_new_rows(self) -> ReadOptions:
        """Return options that give a second file the same kinds and levels, however it was saved."""
        same = self.options
        has_mark = any(each.decimal_shown for each in self.notations.values())
        return ReadOptions(
            decimal=same.decimal if has_mark else None,
            day_first=same.day_first,
            blank_words=same.blank_words,
            kinds=self.kinds,
            merges={name: each.merges for name, each in self.notations.items() if each.merges},
            orders=same.orders,
            blank_numbers=same.blank_numbers,
        )

    def _facts(self, name: str) -> ColumnFacts:
        column, kind = self.frame[name], self.kinds[name]
        levels = sorted(column.dropna().unique().tolist()) if kind == "category" else []
        strays = self.strays.get(name, pd.Series([], dtype=TEXT))
        listed = tuple(map(Stray, strays.index[:100].tolist(), strays.iloc[:100]))
        return ColumnFacts(kind, int(column.isna().sum()), tuple(levels), len(strays), listed)
