"""This module writes the notes that say what was done to a file."""

from collections.abc import Mapping

import pandas as pd

from ..text import counted, exact_text
from .cells import BLANK_WORDS, Cells
from .columns import JudgedColumn
from .notes import a_few, quoted
from .opening import Opened
from .options import SEPARATORS, ReadOptions
from .raw_table import RawTable

STRAYS_NAMED = 5


def file_notes(opened: Opened) -> list[str]:
    options, notes = opened.options, []
    if others := [sheet for sheet in opened.sheets if sheet != options.sheet]:
        notes.append(f"Read the sheet {quoted(str(options.sheet))}. The workbook also has {a_few(others)}.")
    if options.encoding and not options.encoding.startswith(("ascii", "utf-8")):
        notes.append(f"Read the text as {options.encoding}. If letters look wrong, set the encoding.")
    if opened.declared.program:
        notes.append(f"Took the columns' kinds and roles from the {opened.declared.program} header.")
    elif options.separator not in (None, ","):
        notes.append(f"Separator: {SEPARATORS.get(options.separator, options.separator)}.")
    return notes


def blank_notes(
    raw_table: RawTable,
    columns: Mapping[str, JudgedColumn],
    among_numbers: frozenset[str],
    blank_words: frozenset[str],
) -> list[str]:
    notes = []
    if among_numbers:
        notes.append(f"Among numbers and dates, read {a_few(sorted(among_numbers))} as blank.")
    for name, raw in raw_table.columns.items():
        if isinstance(raw, Cells) and columns[name].kind == "category":
            for word in sorted(raw.found(BLANK_WORDS | blank_words)):
                fate = _fate_of_word(word in blank_words, word in among_numbers)
                notes.append(f"In {quoted(name)}, {quoted(word)} was {fate}.")
    return notes


def _fate_of_word(is_blank: bool, among_numbers: bool) -> str:
    if is_blank != among_numbers:  # the user chose
        return "read as a blank" if is_blank else "kept as a level"
    if is_blank:
        return "read as a blank, since a number column uses it for a blank"
    return "kept as a level, since no number column uses it for a blank"


def column_notes(
    frame: pd.DataFrame,
    columns: Mapping[str, JudgedColumn],
    strays: Mapping[str, "pd.Series[str]"],
    asked: ReadOptions,
) -> list[str]:
    notes = []
    for name, column in columns.items():
        remarks = list(column.remarks)
        if name in strays:
            remarks.append(stray_remark(strays[name], column.kind))
        if column.kind == "category" and (merged := asked.merges.get(name)):
            remarks.append(f"{a_few(merged)} merged into {a_few(dict.fromkeys(merged.values()))}, as asked")
        if column.kind == "category" and name in asked.orders:
            remarks.append(f"the levels run {a_few(frame[name].cat.categories.tolist(), 12)}")
        if column.kind == "number" and (blanks := asked.blank_numbers.get(name)):
            remarks.append(f"{' and '.join(map(exact_text, blanks))} became blank, as asked")
        notes += [f"In {quoted(name)}, {remark}." for remark in remarks]
    return notes


def stray_remark(cells: "pd.Series[str]", kind: str) -> str:
    """Say which cells became blank. `cells` is indexed by row."""
    examples = ", ".join(f"{quoted(text)} in row {row}" for row, text in cells.head(STRAYS_NAMED).items())
    more = " and others" if len(cells) > STRAYS_NAMED else ""
    return f"{counted(len(cells), 'cell')} that held no {kind} became blank: {examples}{more}"
