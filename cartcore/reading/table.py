"""What reading gives back: the typed frame, and an account of how it was made."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from .notation import Notation
from .options import Kind, ReadOptions


class Stray(NamedTuple):
    """A cell that does not fit its column of numbers or dates, and was read as a blank."""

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
    """Something that looks wrong but may be meant, and the change of options that would mend it."""

    problem: str  # also among the table's notes
    action: str  # a few words, for a button
    merges: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    drop_rows: frozenset[int] = frozenset()
    kinds: Mapping[str, Kind] = field(default_factory=dict)

    def apply(self, options: ReadOptions) -> ReadOptions:
        """The options with which to read the file again."""
        merges = {name: {**options.merges.get(name, {}), **twins} for name, twins in self.merges.items()}
        return replace(
            options,
            kinds={**options.kinds, **self.kinds},
            merges={**options.merges, **merges},
            drop_rows=options.drop_rows | self.drop_rows,
        )


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame
    notes: list[str]
    options: ReadOptions  # those given, with the guesses filled in; `kinds` holds only what was asked for
    sheets: tuple[str, ...]  # empty unless the file is a workbook
    kinds: Mapping[str, Kind]
    strays: Mapping[str, "pd.Series[str]"]  # the cells' text, indexed by row
    remedies: tuple[Remedy, ...]
    notations: Mapping[str, Notation]

    @cached_property
    def columns(self) -> dict[str, ColumnFacts]:
        return {name: self._facts(name) for name in self.kinds}

    def options_for_new_rows(self) -> ReadOptions:
        """Options that give a second file's columns the same kinds and levels, however it was saved."""
        same = self.options
        return ReadOptions(
            day_first=same.day_first, blank_words=same.blank_words, kinds=self.kinds, merges=same.merges
        )

    def _facts(self, name: str) -> ColumnFacts:
        column, kind = self.frame[name], self.kinds[name]
        levels = sorted(column.dropna().unique().tolist()) if kind == "category" else []
        strays = self.strays.get(name, pd.Series([], dtype="str"))
        listed = tuple(map(Stray, strays.index[:100].tolist(), strays.iloc[:100]))
        return ColumnFacts(kind, int(column.isna().sum()), tuple(levels), len(strays), listed)
