"""This module splits text into cells: the first rows one by one, and then the rest in bulk."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple

import pandas as pd

from .. import limits
from ..errors import ReadError
from ..text import counted
from .cells import tidy
from .options import SEPARATORS

HEAD_ROWS = 150
HEAD_BYTES = 2 * limits.MEGABYTE
SHEET_WIDTH = 16_384
PADDING_BYTES = 20_000

# The csv module has one limit for the whole program, which starts at 131,072 characters to a cell.
csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_BYTES))


class _LongRowError(ReadError):
    """pandas met a row with more cells than the first rows have."""


class Row(NamedTuple):
    cells: list[str]
    line: int  # from 1
    offset: int  # in bytes


@dataclass(frozen=True)
class Delimited:
    text: bytes
    separator: str
    quote: str = '"'
    escape: str | None = None

    def head(self) -> list[Row]:
        """Return the first rows that hold anything."""
        cut = self.text.find(b"\n", HEAD_BYTES, 2 * HEAD_BYTES) + 1 or 2 * HEAD_BYTES
        rows = (row._replace(cells=list(map(tidy, row.cells))) for row in self.rows(cut))
        head = list(islice((row for row in rows if any(row.cells)), HEAD_ROWS))
        may_be_cut = len(self.text) > cut and 2 < len(head) < HEAD_ROWS
        return head[:-1] if may_be_cut else head

    def rows(self, most_bytes: int | None = None) -> Iterator[Row]:
        stream = io.BytesIO(self.text[:most_bytes])
        reader = csv.reader(
            self._lines(stream),
            delimiter=self.separator,
            quotechar=self.quote,
            escapechar=self.escape,
            skipinitialspace=True,
        )
        line, offset = 1, 0
        for cells in reader:
            if len(cells) > limits.MAX_COLUMNS:  # empty ones pass, up to the width of a spreadsheet
                limits.check_shape(0, len(cells) if len(cells) > SHEET_WIDTH else sum(map(bool, cells)))
            if cells:
                yield Row(cells, line, offset)
            line, offset = reader.line_num + 1, stream.tell()

    def _lines(self, stream: io.BytesIO) -> Iterator[str]:
        for raw in stream:
            line = raw.decode(errors="ignore")  # the cut may fall inside a character
            yield line.replace("\t", " ").strip(" \n") + "\n" if self.separator == " " else line

    def check_fit(self, rows: Iterable[Row], width: int) -> None:
        """Refuse a row whose cells cannot be matched to the columns."""
        spaces = self.separator == " "
        for cells, line, _ in rows:
            if any(map(tidy, cells[width:])) or (spaces and len(cells) < width and any(cells)):
                mark = SEPARATORS.get(self.separator, self.separator)
                remedy = (
                    "Write ? for a blank, and put quotes round any cell that holds a space."
                    if spaces
                    else f"Put quotes round any cell that holds a {mark}, or set the separator or header row."
                )
                found = counted(len(cells), "cell")
                raise ReadError(
                    f"Line {line} has {found}, but the table has {counted(width, 'column')}. {remedy}"
                )

    def body(self, head: list[Row], width: int, **conversion: Any) -> pd.DataFrame:
        """Return every row from the first of `head` on. `conversion` tells pandas how to read the cells."""
        start = head[0]
        try:
            frame = self._parse(start, max(width, *(len(row.cells) for row in head)), conversion)
        except _LongRowError:
            self.check_fit(self._rows_from(start), width)  # if this passes, the extra cells are empty
            widest = max(len(row.cells) for row in self._rows_from(start))
            return self._parse(start, max(width, widest), conversion)
        extra = frame.iloc[:, width:]
        has_long_row = (extra.notna() & (extra != "")).any(axis=None)
        if has_long_row or (self.separator == " " and frame[width - 1].hasnans):
            self.check_fit(self._rows_from(start), width)
        return frame

    def _has_spaces_to_skip(self) -> bool:
        """Say whether spaces may hide a quote. Skipping them slows pandas by half."""
        is_spaced = self.separator == " " or f"{self.separator} ".encode() in self.text[:HEAD_BYTES]
        return is_spaced or self.quote.encode() in self.text

    def _rows_from(self, start: Row) -> Iterator[Row]:
        return (row for row in self.rows() if row.line >= start.line)

    def _parse(self, start: Row, width: int, conversion: dict[str, Any]) -> pd.DataFrame:
        stream = io.BytesIO(self.text)
        stream.seek(start.offset)
        try:
            # pandas warns of mixed columns, which we read again, and that it now always keeps every digit.
            with warnings.catch_warnings(action="ignore"):
                frame: pd.DataFrame = pd.read_csv(
                    stream,
                    sep=r"\s+" if self.separator == " " else self.separator,
                    quotechar=self.quote,
                    escapechar=self.escape,
                    float_precision="round_trip",
                    header=None,
                    names=range(width),
                    nrows=min(limits.MAX_ROWS, limits.MAX_CELLS // width) + 1,
                    **{"skipinitialspace": self._has_spaces_to_skip(), **conversion},
                )
        except pd.errors.ParserError as error:
            if unclosed := re.search(r"inside string starting at row (\d+)", str(error)):
                line = start.line + int(unclosed[1])
                raise ReadError(
                    f"A quotation mark on line {line} is never closed. Close or remove it."
                ) from None
            raise _LongRowError(
                "The rows cannot be split into cells. Check the separator and quotes."
            ) from None
        limits.check_shape(len(frame), 1)
        if len(frame) * width > limits.MAX_CELLS:  # a width past the limit may be all empty columns
            limits.check_shape(len(frame), width)
        return frame

    def without_padding(self) -> tuple["Delimited", int]:
        """Return the text less its empty last lines, and their count. A spreadsheet may add a million."""
        padding = f"{self.separator} \n".encode()
        if self.text[-PADDING_BYTES:].strip(padding):
            return self, 0
        text = self.text.rstrip(padding)
        return replace(self, text=text), self.text.count(b"\n", len(text), -1)
