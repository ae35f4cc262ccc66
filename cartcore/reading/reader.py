"""The steps from a file to a typed table, in order."""

from dataclasses import replace
from os import PathLike

import pandas as pd

from ..errors import ReadError
from ..text import counted
from . import dates, numbers, remedies, workbook
from .cells import BLANK_WORDS, Cells
from .columns import Column, Conventions, as_levels, judge, whole_if_possible
from .delimited import Delimited
from .grid import Grid, read_grid
from .layout import Layout, find_layout
from .notation import Notation
from .notes import listed, quoted
from .options import SEPARATORS, ReadOptions
from .sniffing import sniff
from .source import load, to_utf8
from .table import Table


def read_table(source: str | PathLike[str] | bytes, options: ReadOptions | None = None) -> Table:
    """Read a text table or an .xlsx workbook, guessing whatever `options` leaves open."""
    if not isinstance(options, ReadOptions | None):
        raise ReadError(f"Expected ReadOptions(...), not {type(options).__name__}.")
    text, options, sheets = _open(load(source), options or ReadOptions())
    layout = find_layout(text, options)
    conventions = _conventions(layout, text.separator, options)
    grid = read_grid(text, layout, options, conventions)
    columns = {
        name: judge(raw, options.kinds.get(name), conventions)
        if isinstance(raw, Cells)
        else Column("number", whole_if_possible(raw))
        for name, raw in grid.columns.items()
    }
    among_numbers = grid.blank_words.union(*(column.blank_words for column in columns.values()))
    blank_words = among_numbers & BLANK_WORDS if options.blank_words is None else options.blank_words
    frame = _frame(grid, columns, blank_words, options)
    strays = _strays(grid, columns)
    offers = (
        *remedies.summary_rows(frame, grid),
        *remedies.twin_levels(frame),
        *remedies.serial_dates(frame, options.kinds),
    )

    notes = [*_file_notes(options, sheets, conventions), *layout.notes, *grid.notes]
    notes += _blank_notes(grid, columns, among_numbers, blank_words)
    notes += _column_notes(columns, strays, options)
    notes += [offer.problem for offer in offers]
    orders = (column.day_first for column in columns.values() if column.day_first is not None)
    resolved = replace(
        options,
        header_row=layout.header_row,
        units_row=layout.units_row,
        decimal=conventions.decimal,
        day_first=next(orders, None) if conventions.day_first is None else conventions.day_first,
        blank_words=blank_words,
    )
    kinds = {name: column.kind for name, column in columns.items()}
    notations = {
        name: Notation(
            column.kind,
            column.decimal or (conventions.decimal if conventions.decimal_settled else None),
            column.unit,
            day_first=column.day_first,
            blanks=blank_words if column.kind == "category" else among_numbers.union(strays.get(name, ())),
            spellings=options.merges.get(name, {}),
        )
        for name, column in columns.items()
    }
    return Table(frame, notes, resolved, sheets, kinds, strays, offers, notations)


def _open(data: bytes, options: ReadOptions) -> tuple[Delimited, ReadOptions, tuple[str, ...]]:
    if workbook.is_workbook(data):
        sheet = workbook.read_sheet(data, options.sheet)
        options = replace(options, sheet=sheet.name, encoding=None, separator=None)
        return Delimited(sheet.text, ","), options, sheet.all_names
    utf8, encoding = to_utf8(data, options.encoding)
    text = sniff(utf8, options.separator)
    return text, replace(options, sheet=None, encoding=encoding, separator=text.separator), ()


def _conventions(layout: Layout, separator: str, options: ReadOptions) -> Conventions:
    cells = {cell for row in layout.rows for cell in row.cells}
    mark = options.decimal or numbers.mark_shown(cells)
    day_first = dates.order_shown(cells) if options.day_first is None else options.day_first
    # Spreadsheets separate with semicolons where the comma is the decimal mark.
    commas = separator == ";" and any("," in cell and numbers.parse(cell) for cell in cells)
    return Conventions(mark or ("," if commas else "."), mark is not None, day_first)


def _frame(
    grid: Grid, columns: dict[str, Column], blanks: frozenset[str], options: ReadOptions
) -> pd.DataFrame:
    values = {}
    for name, raw in grid.columns.items():
        if isinstance(raw, Cells) and columns[name].kind == "category":
            values[name] = as_levels(raw.without(blanks) if blanks else raw, options.merges.get(name, {}))
        else:
            values[name] = columns[name].values
    return pd.DataFrame(values, copy=False)


def _strays(grid: Grid, columns: dict[str, Column]) -> dict[str, "pd.Series[str]"]:
    return {
        name: raw.texts.iloc[raw.codes[rows]].set_axis(grid.rows[rows])
        for name, raw in grid.columns.items()
        if isinstance(raw, Cells) and (rows := columns[name].strays) is not None
    }


def _file_notes(options: ReadOptions, sheets: tuple[str, ...], conventions: Conventions) -> list[str]:
    notes = []
    if others := [sheet for sheet in sheets if sheet != options.sheet]:
        notes.append(f"Read the sheet {quoted(str(options.sheet))}. The workbook also has {listed(others)}.")
    if options.encoding and not options.encoding.startswith(("ascii", "utf-8")):
        notes.append(f"Read the text as {options.encoding}. If letters look wrong, set the encoding.")
    if options.separator not in (None, ","):
        notes.append(f"Separator: {SEPARATORS.get(options.separator, options.separator)}.")
    if conventions.decimal == ",":
        notes.append("Decimal mark: comma.")
    return notes


def _blank_notes(
    grid: Grid, columns: dict[str, Column], among_numbers: frozenset[str], blank_words: frozenset[str]
) -> list[str]:
    notes = (
        [f"Among numbers and dates, read {listed(sorted(among_numbers))} as blank."] if among_numbers else []
    )
    for name, raw in grid.columns.items():
        if isinstance(raw, Cells) and columns[name].kind == "category":
            for word in sorted(raw.found(BLANK_WORDS | blank_words)):
                done = "read as a blank" if word in blank_words else "kept as a level"
                why = ""
                if (word in blank_words) == (word in among_numbers):
                    why = f", since {'a' if word in blank_words else 'no'} number column uses it for a blank"
                notes.append(f"In {quoted(name)}, {quoted(word)} was {done}{why}.")
    return notes


def _column_notes(
    columns: dict[str, Column], strays: dict[str, "pd.Series[str]"], options: ReadOptions
) -> list[str]:
    notes = []
    for name, column in columns.items():
        remarks = list(column.remarks)
        if name in strays:
            cells = strays[name]
            examples = ", ".join(f"{quoted(text)} in row {row}" for row, text in cells.head().items())
            remarks.append(
                f"{counted(len(cells), 'cell')} that held no {column.kind} became blank: {examples}"
                + " and others" * (len(cells) > 5)
            )
        if column.kind == "category" and (merged := options.merges.get(name)):
            remarks.append(f"{listed(merged)} merged into {listed(dict.fromkeys(merged.values()))}, as asked")
        notes += [f"In {quoted(name)}, {remark}." for remark in remarks]
    return notes
