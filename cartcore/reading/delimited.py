"""Splitting text into cells: the first rows one by one, to judge the layout, then the rest in bulk."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd
from clevercsv import Detector

from .. import limits
from ..errors import ReadError
from .cells import tidy
from .options import SEPARATORS

HEAD_ROWS = 150
HEAD_BYTES = 2 * limits.MEGABYTE
SNIFFED_CHARACTERS = 6_000
_SEP_LINE = re.compile(rb'"?sep=([,;\t|])"?[,;\t ]*(?=\n)', re.IGNORECASE)
_FENCED = re.compile(rb"(\s*)```\w*(\n.*\n)```\s*", re.DOTALL)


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
        stream = io.BytesIO(self.text[:HEAD_BYTES])
        reader = csv.reader(
            self._lines(stream),
            delimiter=self.separator,
            quotechar=self.quote,
            escapechar=self.escape,
            skipinitialspace=True,
        )
        rows: list[Row] = []
        line, offset = 1, 0
        try:
            for cells in reader:
                if len(cells) > limits.MAX_COLUMNS:
                    limits.check_shape(0, sum(map(bool, cells)))
                if any(map(tidy, cells)):
                    rows.append(Row([tidy(cell) for cell in cells], line, offset))
                if len(rows) == HEAD_ROWS:
                    return rows
                line, offset = reader.line_num + 1, stream.tell()
        except csv.Error:
            raise ReadError(
                f"Line {line} has a cell of over {csv.field_size_limit():,} characters. "
                "Look for a quotation mark that is never closed."
            ) from None
        return rows[:-1] if len(self.text) > HEAD_BYTES and len(rows) > 1 else rows  # the last is cut short

    def _lines(self, stream: io.BytesIO) -> Iterator[str]:
        for raw in stream:
            line = raw.decode(errors="ignore")  # the cut may fall inside a character
            yield line.replace("\t", " ").strip(" \n") + "\n" if self.separator == " " else line

    def body(
        self, first: Row, width: int, text_types: Mapping[int, str], decimal: str, blanks: Collection[str]
    ) -> pd.DataFrame:
        """Every row from `first` on, indexed from 1. Columns not in `text_types` should be plain numbers."""
        stream = io.BytesIO(self.text)
        stream.seek(first.offset)
        try:
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                frame = pd.read_csv(
                    stream,
                    sep=r"\s+" if self.separator == " " else self.separator,
                    quotechar=self.quote,
                    escapechar=self.escape,
                    skipinitialspace=True,
                    header=None,
                    names=range(width),
                    dtype=dict(text_types),
                    decimal=decimal,
                    keep_default_na=False,
                    na_values={i: [""] if i in text_types else list(blanks) for i in range(width)},
                    nrows=min(limits.MAX_ROWS, limits.MAX_CELLS // width) + 1,
                )
        except pd.errors.ParserError as error:
            raise self._explain(str(error), first.line) from None
        limits.check_shape(len(frame), 1)
        frame.index += 1
        return frame

    def _explain(self, complaint: str, first_line: int) -> ReadError:
        if found := re.search(r"Expected (\d+) fields in line (\d+), saw (\d+)", complaint):
            expected, line, cells = map(int, found.groups())
            return self.uneven(first_line + line - 1, cells, expected)
        if found := re.search(r"inside string starting at row (\d+)", complaint):
            line = first_line + int(found[1])
            return ReadError(f"A quotation mark on line {line} is never closed. Close it or remove it.")
        return ReadError(f"The file cannot be split into cells ({complaint.strip()}). Check the separator.")

    def uneven(self, line: int, cells: int, expected: int) -> ReadError:
        remedy = (
            "Write ? for a blank, and put quotes round any cell that holds a space."
            if self.separator == " "
            else f"Put quotes round any cell that holds a {SEPARATORS.get(self.separator, self.separator)}, "
            "or set the separator or the header row."
        )
        return ReadError(
            f"Line {line} does not fit the table: {expected} cells expected, {cells} found. {remedy}"
        )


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
