"""This module reads every row and cell as it was written, for a file that the user will get back."""

import codecs
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..spelling import name_key
from .account import file_notes
from .cells import PADDING, TEXT, Mask
from .columns import Conventions, conventions_of
from .delimited import Delimited, Row
from .heading import ROW_NAME, Heading, find_heading
from .opening import open_file
from .options import NO_HEADER, ReadOptions
from .raw_table import unique_names

_PADDED_NUMBER = re.compile(rb"\.[0-9]{3}0(?![0-9])")  # see `workbook.read_sheet`


class CsvStyle(NamedTuple):
    separator: str = ","
    decimal: str = "."
    names: tuple[str, ...] | None = None  # the header, if it is not the frame's; empty for no header
    from_spreadsheet: bool = False  # so it will go back to one, and Excel needs a byte-order mark


@dataclass(frozen=True, eq=False)
class SecondFile:
    shown: pd.DataFrame  # text, with NaN for an empty cell
    readable: pd.DataFrame  # the same, except that a workbook's numbers are written so as to leave no doubt
    style: CsvStyle
    conventions: Conventions  # what the file itself shows
    options: ReadOptions  # with the guesses about its layout filled in
    day_first: Mapping[str, bool]  # the order that the file declares for a column of dates
    notes: list[str]

    def empty_rows(self) -> Mask:
        """Say which rows have nothing written in any cell."""
        empty = np.ones(len(self.shown), dtype=bool)
        for name in self.shown:
            empty[empty] = (self.shown[name][empty].fillna("").str.strip(PADDING) == "").to_numpy(bool)
        return empty


def read_second_file(
    data: bytes, options: ReadOptions, names: Collection[str], like: ReadOptions
) -> SecondFile:
    """Read a file whose header is the first line with all of `names`. `like` read the first file."""
    opened = open_file(data, options)
    if options.separator is None and like.separator != " " and _is_one_column(opened.text, names):
        opened = open_file(data, replace(options, separator=like.separator or ","))
    text, options = opened.text, opened.options
    heading = _heading(text, options, names, like)
    shown = readable = _cells(text, heading)
    if opened.sheets and _PADDED_NUMBER.search(text.text):
        shown = _cells(open_file(data, options, for_display=True).text, heading)
    conventions = conventions_of(heading.rows, text.separator, ReadOptions())
    plain_text = options.encoding in ("ascii", "utf-8") and not data.startswith(codecs.BOM_UTF8)
    header = _header(text, heading)[: shown.shape[1]]
    style = CsvStyle(text.separator, conventions.decimal, header, from_spreadsheet=not plain_text)
    options = replace(options, header_row=heading.header_row, units_row=heading.units_row)
    notes = file_notes(opened) + heading.notes
    return SecondFile(shown, readable, style, conventions, options, opened.declared.day_first, notes)


def _is_one_column(text: Delimited, names: Collection[str]) -> bool:
    """Say whether spaces were taken for separators, though the whole first line is the one name wanted."""
    if text.separator != " ":
        return False
    first = text.text[:1000].strip().partition(b"\n")[0].decode(errors="ignore")
    return '"' not in first and [name_key(first)] == list(map(name_key, names))


def _heading(text: Delimited, options: ReadOptions, names: Collection[str], like: ReadOptions) -> Heading:
    rows, wanted = text.head(), set(map(name_key, names))
    if options.header_row is None:
        headers = (row.line for row in rows if wanted and wanted <= set(map(name_key, row.cells)))
        otherwise = NO_HEADER if like.header_row == NO_HEADER else None
        options = replace(options, header_row=next(headers, otherwise))
    heading = find_heading(text, options)
    if heading.names[0] == ROW_NAME and text.separator == "," and b'"' not in text.text[:1000]:
        header = next(row for row in rows if row.line == heading.header_row)
        text.check_fit(heading.rows, len(header.cells))  # R quotes its names; this may be a decimal comma
    if heading.units_row and options.units_row is None and not like.units_row:
        below = next(row for row in rows if row.line > heading.header_row)
        if not any("--" in cell for cell in below.cells):  # the rule under a Markdown header
            return find_heading(text, replace(options, units_row=False))
    return heading


def _cells(text: Delimited, heading: Heading) -> pd.DataFrame:
    text, _ = text.without_padding()
    last_line_end = text.text.find(b"\n", len(text.text.rstrip(b"\n ")))
    content = text.text if last_line_end < 0 else text.text[: last_line_end + 1]  # less any empty lines
    # Spaces after a separator are kept, unless they would hide the quotation mark that opens a cell.
    hidden_quotes = re.search(re.escape(text.separator.encode()) + b" +" + text.quote.encode(), content)
    frame = replace(text, text=content).body(
        [_first_row(text, heading), *heading.rows],
        len(heading.names),
        dtype=TEXT,
        keep_default_na=False,
        na_values=[""],
        skip_blank_lines=False,
        skipinitialspace=bool(hidden_quotes) or text.separator == " ",
    )
    width = len(heading.names)
    while width > 1 and not heading.names[width - 1] and frame[width - 1].isna().all():
        width -= 1  # a separator at the end of each line
    return frame.iloc[:, :width].set_axis(unique_names(heading)[0][:width], axis=1)


def _first_row(text: Delimited, heading: Heading) -> Row:
    """Return where the data starts, counting any empty rows at its top."""
    first = heading.rows[0]
    above = [row for row in text.head() if row.line < first.line]
    if heading.header_row == NO_HEADER or not above:
        return first
    first = next(row for row in text.rows() if row.line > above[-1].line)
    gap = text.text[: first.offset]
    empty_lines = len(gap) - len(gap.rstrip(b"\n")) - 1
    return Row([], first.line - empty_lines, first.offset - empty_lines)


def _header(text: Delimited, heading: Heading) -> tuple[str, ...]:
    if heading.header_row == NO_HEADER:
        return ()
    cells = next(row.cells for row in text.rows() if row.line == heading.header_row)
    return tuple(cells if len(cells) == len(heading.names) else heading.names)
