"""This module holds the steps from a file to a typed table, in order."""

from collections.abc import Iterator
from dataclasses import replace
from os import PathLike
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .. import roles
from ..notation import Notation, attach_notations
from . import account, remedies
from .blocks import one_table
from .cells import BLANK_WORDS, BLANKS, USUAL_BLANKS, Cells
from .columns import Conventions, JudgedColumn, conventions_of, judge, whole_if_possible
from .dates import ISO
from .declared import Declared
from .heading import find_heading
from .levels import as_levels
from .numbers import PLAIN
from .opening import open_file
from .options import ReadOptions, given_options
from .raw_table import RawTable, read_raw_table
from .source import load
from .table import Remedy, Table

STRAYS_REMEMBERED = 50
ALL_REMEDIES = "all"  # in `ReadOptions.declined`: nothing is mended without being asked for


class _Typed(NamedTuple):
    raw_table: RawTable
    columns: dict[str, JudgedColumn]
    frame: pd.DataFrame
    among_numbers: frozenset[str]  # the words that stood for blanks there
    blank_words: frozenset[str]  # those that do so in categories


def read_table(source: str | PathLike[str] | bytes, options: ReadOptions | None = None) -> Table:
    """Read a text table or a workbook, guessing whatever `options` leaves open."""
    opened = open_file(load(source), given_options(options))
    asked, declared = opened.options, opened.declared
    text, other_tables = (opened.text, []) if declared.program else one_table(opened.text, asked)
    heading = find_heading(text, asked)
    conventions = conventions_of(heading.rows, text.separator, asked)
    used = replace(asked, kinds={**declared.kinds, **asked.kinds})
    raw_table = read_raw_table(text, heading, used, conventions)
    typed, used, mended, offers = _mend(raw_table, conventions, used, declared)
    doubts = [*other_tables, *heading.alternatives] if asked.header_row is None else []
    alternatives = [each for each in doubts if each.key not in asked.declined]

    strays = _strays(typed)
    notes = account.file_notes(opened)
    if conventions.decimal == ",":
        notes.append("Decimal mark: comma.")
    notes += [*heading.notes, *raw_table.notes]
    notes += account.blank_notes(typed.raw_table, typed.columns, typed.among_numbers, typed.blank_words)
    notes += account.column_notes(typed.frame, typed.columns, strays, asked)
    # Counts are noted by the Dataset, since they do not hold if their column is chosen as the target.
    noted = [each for each in mended if each.key != remedies.COUNTS_KEY]
    notes += dict.fromkeys(each.problem for each in (*noted, *offers, *other_tables, *alternatives))
    notes += filter(None, [roles.doubt_of_codes(typed.frame)])
    orders = (column.day_first for column in typed.columns.values() if column.day_first is not None)
    resolved = replace(
        asked,
        header_row=heading.header_row,
        units_row=heading.units_row,
        decimal=conventions.decimal,
        day_first=next(orders, None) if conventions.day_first is None else conventions.day_first,
        blank_words=typed.blank_words,
    )
    notations = {name: _notation(name, typed, conventions, used, strays) for name in typed.columns}
    attach_notations(typed.frame, notations)
    return Table(
        frame=typed.frame,
        notes=notes,
        options=resolved,
        sheets=opened.sheets,
        declared_by=declared.program,
        kinds={name: column.kind for name, column in typed.columns.items()},
        strays=strays,
        rows=typed.raw_table.rows,
        notations=notations,
        mended=tuple(mended),
        remedies=tuple(offers),
        alternatives=tuple(alternatives),
    )


def _mend(
    raw_table: RawTable, conventions: Conventions, options: ReadOptions, declared: Declared
) -> tuple[_Typed, ReadOptions, list[Remedy], list[Remedy]]:
    """Type the columns with the plain remedies applied. Also return those, and the ones on offer."""
    mended: list[Remedy] = []
    # One remedy may uncover another: a table of counts shows itself only when its totals row has gone.
    while True:
        typed = _type_columns(raw_table.without(options.drop_rows), conventions, options, declared)
        done = options.declined.union(remedy.key for remedy in mended)
        found = [remedy for remedy in _remedies(typed, options, declared) if remedy.key not in done]
        plain = [remedy for remedy in found if remedy.plain]
        if not plain or ALL_REMEDIES in options.declined:
            break
        for remedy in plain:
            options = remedy.apply(options)
        mended += plain
    if options.counts is None and {remedies.COUNTS_KEY, ALL_REMEDIES} & options.declined:
        typed.frame.attrs[roles.DECLARED_COUNTS] = ""
    return typed, options, mended, [remedy for remedy in found if not remedy.plain]


def _remedies(typed: _Typed, options: ReadOptions, declared: Declared) -> Iterator[Remedy]:
    yield from remedies.summary_rows(typed.frame, typed.raw_table)
    yield from remedies.twin_levels(typed.frame, declared.kinds)
    yield from remedies.serial_dates(typed.frame, options.kinds)
    yield from remedies.numbers_for_blanks(typed.frame)
    unsettled = {name: column for name, column in typed.columns.items() if name not in options.kinds}
    yield from remedies.codes_as_written(typed.frame, unsettled)
    if options.counts is None:
        yield from remedies.table_of_counts(typed.frame)


def _type_columns(
    raw_table: RawTable, conventions: Conventions, options: ReadOptions, declared: Declared
) -> _Typed:
    orders = declared.day_first if options.day_first is None else {}
    columns = {
        name: judge(
            raw,
            options.kinds.get(name),
            replace(conventions, day_first=orders.get(name, conventions.day_first)),
        )
        if isinstance(raw, Cells)
        else JudgedColumn("number", whole_if_possible(raw))
        for name, raw in raw_table.columns.items()
    }
    among_numbers = raw_table.blank_words.union(*(column.blank_words for column in columns.values()))
    blank_words = among_numbers & BLANK_WORDS if options.blank_words is None else options.blank_words
    values: dict[str, Any] = {}
    for name, raw in raw_table.columns.items():
        values[name] = columns[name].values
        if isinstance(raw, Cells) and columns[name].kind == "category":
            cells = raw.without(blank_words) if blank_words else raw
            values[name] = as_levels(cells, options.merges.get(name, {}), options.orders.get(name))
        elif columns[name].kind == "number" and (blanks := options.blank_numbers.get(name)):
            values[name] = np.where(np.isin(values[name], blanks), np.nan, values[name])
    frame = pd.DataFrame(values, copy=False)
    _declare_roles(frame, declared, options.counts)
    return _Typed(raw_table, columns, frame, among_numbers, blank_words)


def _declare_roles(frame: pd.DataFrame, declared: Declared, counts: str | None) -> None:
    if declared.target:
        frame.attrs[roles.DECLARED_TARGET] = declared.target
        if declared.kinds.get(declared.target) == "number":
            frame.attrs[roles.DECLARED_TASK] = "regression"
    if declared.unused:
        frame.attrs[roles.DECLARED_UNUSED] = declared.unused
    if counts is not None:
        frame.attrs[roles.DECLARED_COUNTS] = counts


def _strays(typed: _Typed) -> dict[str, "pd.Series[str]"]:
    return {
        name: raw.texts.iloc[raw.codes[rows]].set_axis(typed.raw_table.rows[rows])
        for name, raw in typed.raw_table.columns.items()
        if isinstance(raw, Cells) and (rows := typed.columns[name].strays) is not None
    }


def _notation(
    name: str,
    typed: _Typed,
    conventions: Conventions,
    options: ReadOptions,
    strays: dict[str, "pd.Series[str]"],
) -> Notation:
    column, raw = typed.columns[name], typed.raw_table.columns[name]
    example = _odd_cell(raw, column, typed.blank_words) if isinstance(raw, Cells) else ""
    if column.kind == "category":
        return Notation(merges=options.merges.get(name, {}), example=example)
    blanks = sorted(column.blank_words | typed.raw_table.blank_words)
    if name in strays:
        blanks += strays[name].unique()[:STRAYS_REMEMBERED].tolist()
    if column.kind == "date":
        return Notation(blanks=tuple(blanks), day_first=column.day_first, example=example)
    if not isinstance(raw, Cells) and np.isnan(raw).any():
        example = min(typed.raw_table.blank_words.difference(USUAL_BLANKS), default="")
    decimal = column.decimal or conventions.decimal
    shown = conventions.decimal_settled or column.decimal is not None or column.values.dtype.kind == "f"
    if options.sheet and decimal == "." and not options.decimal:
        shown = False  # a workbook stores its numbers with no mark
    return Notation(
        decimal,
        column.unit,
        tuple(blanks),
        tuple(map(float, options.blank_numbers.get(name, ()))),
        decimal_shown=shown,
        like_codes=column.like_codes,
        example=example,
    )


def _odd_cell(cells: Cells, column: JudgedColumn, blank_words: frozenset[str]) -> str:
    """Return a cell that exported code would refuse, or "" if there is none."""
    odd = cells.texts.isin(BLANKS | blank_words)
    if column.kind != "category":
        plain = PLAIN["."].pattern if column.kind == "number" else f"{ISO}Z?"
        odd |= ~cells.texts.str.fullmatch(plain) & (cells.counts > 0)
    return next((text for text in cells.texts[odd] if text not in USUAL_BLANKS), "")
