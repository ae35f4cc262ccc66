"""Splitting text into cells: the first rows one by one, to judge the layout, then the rest in bulk."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import pandas as pd

from .. import limits
from ..errors import ReadError
from ..text import counted
from .cells import tidy
from .options import SEPARATORS

HEAD_ROWS = 150
HEAD_BYTES = 2 * limits.MEGABYTE
PADDING_BYTES = 20_000
SNIFFED_CHARACTERS = 6_000
_SEP_LINE = re.compile(rb'"?sep=([,;\t|])"?[,;\t ]*(?=\n)', re.IGNORECASE)
_FENCED = re.compile(rb"(\s*)```\w*(\n.*\n)```\s*", re.DOTALL)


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
        """The first rows that hold anything."""
        rows = []
        for row in self.rows(HEAD_BYTES):
            if len(row.cells) > limits.MAX_COLUMNS:
                limits.check_shape(0, len(row.cells) - row.cells.count(""))
            if any(cells := [tidy(cell) for cell in row.cells]):
                rows.append(row._replace(cells=cells))
            if len(rows) == HEAD_ROWS:
                return rows
        return rows[:-1] if len(self.text) > HEAD_BYTES and len(rows) > 1 else rows  # the last is cut short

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
        try:
            for cells in reader:
                if any(cells):
                    yield Row(cells, line, offset)
                line, offset = reader.line_num + 1, stream.tell()
        except csv.Error:
            raise ReadError(
                f"Line {line} has a cell of over {csv.field_size_limit():,} characters. "
                "Look for a quotation mark that is never closed."
            ) from None

    def _lines(self, stream: io.BytesIO) -> Iterator[str]:
        for raw in stream:
            line = raw.decode(errors="ignore")  # the cut may fall inside a character
            yield line.replace("\t", " ").strip(" \n") + "\n" if self.separator == " " else line

    def check_fit(self, rows: Iterable[Row], width: int) -> None:
        """Refuse a row whose cells cannot be matched to the columns."""
        spaces = self.separator == " "
        for cells, line, _ in rows:
            if any(map(tidy, cells[width:])) or (spaces and len(cells) < width):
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
        """Every row from the first of `head` on. `conversion` tells pandas how to read the cells."""
        start = head[0]
        every_row = (row for row in self.rows() if row.line >= start.line)
        widest = max(width, *(len(row.cells) for row in head))
        try:
            frame = self._parse(start, widest, conversion)
        except _LongRowError:
            self.check_fit(every_row, width)  # if this passes, the extra cells are empty
            frame = self._parse(start, widest, conversion | {"usecols": range(widest)})
        overflows = frame.iloc[:, width:].notna().any(axis=None)
        if overflows or (self.separator == " " and frame[width - 1].hasnans):
            self.check_fit(every_row, width)
        return frame

    def _parse(self, start: Row, width: int, conversion: dict[str, Any]) -> pd.DataFrame:
        stream = io.BytesIO(self.text)
        stream.seek(start.offset)
        try:
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                frame: pd.DataFrame = pd.read_csv(
                    stream,
                    sep=r"\s+" if self.separator == " " else self.separator,
                    quotechar=self.quote,
                    escapechar=self.escape,
                    skipinitialspace=True,
                    header=None,
                    names=range(width),
                    nrows=min(limits.MAX_ROWS, limits.MAX_CELLS // width) + 1,
                    **conversion,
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
        if len(frame) * width > limits.MAX_CELLS:
            limits.check_shape(len(frame), width)
        return frame

    def without_padding(self) -> tuple["Delimited", int]:
        """Spreadsheets may pad a file to a million empty rows, which must not count against the limit."""
        padding = f"{self.separator} \n".encode()
        if self.text[-PADDING_BYTES:].strip(padding):
            return self, 0
        text = self.text.rstrip(padding)
        return replace(self, text=text), self.text.count(b"\n", len(text), -1)


def sniff(text: bytes, separator: str | None) -> Delimited:
    """Find how the text is divided. A `sep=` line or a code fence becomes an empty line."""
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1] + fenced[2]
    if declared := _SEP_LINE.match(text):
        text, separator = text[declared.end() :], separator or declared[1].decode()
    found = _detect(text, separator or "".join(SEPARATORS))
    if separator is None and found.separator == " " and not _lines_up(found):
        return _detect(text, "".join(SEPARATORS).replace(" ", ""))
    if separator is None and found.separator == "\t" and re.search(rb"\d {2,}\d.*\t", text[:1000]):
        spaced = Delimited(text, " ")  # columns aligned with spaces, and a tab among them
        return spaced if _lines_up(spaced) else found
    return found


def _detect(text: bytes, separators: str) -> Delimited:
    from clevercsv import Detector  # slow to load, and the bundled examples do not need it

    start = text[:HEAD_BYTES].lstrip(b"\n")[: 20 * SNIFFED_CHARACTERS].decode(errors="ignore")
    # Skipping the top of a long file keeps its titles from outvoting its rows.
    lines = [line for line in start.split("\n", HEAD_ROWS)[:HEAD_ROWS] if line.strip()]
    lines = lines[:-1] if len(lines) > 40 else lines
    kept = max(3, SNIFFED_CHARACTERS * len(lines) // (sum(map(len, lines)) + 1))
    sample = "\n".join(line[:SNIFFED_CHARACTERS] for line in lines[-kept:])
    dialect = Detector().detect(sample, delimiters=separators) if sample else None
    if dialect is None:
        return Delimited(text, separators[0])
    single_quotes = dialect.quotechar == "'" and sample.count("'") > sample.count("\n")
    escape = "\\" if dialect.escapechar == "\\" and dialect.quotechar else None
    separator = dialect.delimiter if dialect.delimiter and dialect.delimiter in separators else separators[0]
    return Delimited(text, separator, "'" if single_quotes else '"', escape)


def _lines_up(source: Delimited) -> bool:
    """Spaces also occur inside text, so they separate only if most lines have as many."""
    widths = Counter(len(row.cells) for row in source.head())
    return any(width > 1 and count > widths.total() / 2 for width, count in widths.items())
