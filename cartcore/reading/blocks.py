"""This module finds the tables in a file that has several, with empty lines between them."""

import re
from dataclasses import replace
from itertools import islice, pairwise
from typing import NamedTuple

from ..errors import CartError
from .delimited import Delimited, Row
from .notes import a_few
from .options import ReadOptions
from .shape import Shape
from .table import Remedy

MOST_GAPS = 40  # a file with more has empty lines between its rows, not between tables
FEWEST_ROWS = 3  # with the names
SAMPLE_BYTES = 20_000


class _Block(NamedTuple):
    start: int  # in bytes
    first_line: int
    header: Row  # with its place in the whole file


def one_table(source: Delimited, options: ReadOptions) -> tuple[Delimited, list[Remedy]]:
    """Return the table with the chosen header, or else the longest, and offers to read the others."""
    blocks = _find_tables(source)
    if len(blocks) < 2:
        return source, []
    starts = [0, *(block.start for block in blocks[1:]), len(source.text)]
    if options.header_row:
        chosen = sum(block.first_line <= options.header_row for block in blocks[1:])
    else:
        parts = (
            source.text[block.header.offset : end] for block, end in zip(blocks, starts[1:], strict=True)
        )
        lengths = [part.rstrip(b"\n " + source.separator.encode()).count(b"\n") for part in parts]
        chosen = lengths.index(max(lengths))
    start, end = starts[chosen : chosen + 2]
    problem = (
        f"The file holds {len(blocks)} tables. The one at line {blocks[chosen].header.line} was read: "
        f"{a_few(list(filter(None, blocks[chosen].header.cells)), 3)}."
    )
    offers = [
        Remedy(
            problem,
            f"Read the one at line {block.header.line}",
            key="the choice of table",
            settings={"header_row": block.header.line, "units_row": None, "drop_rows": frozenset()},
        )
        for block in blocks
        if block is not blocks[chosen]
    ]
    lines_above = b"\n" * source.text.count(b"\n", 0, start)
    return replace(source, text=lines_above + source.text[start:end]), offers


def _find_tables(source: Delimited) -> list[_Block]:
    text = source.text
    gap = re.compile(rb"\n(?:[ \t%s]*+\n)++" % re.escape(source.separator.encode()))
    gaps = list(islice(gap.finditer(text), MOST_GAPS + 1))
    if not gaps or len(gaps) > MOST_GAPS:
        return []
    blocks: list[_Block] = []
    line, quotes = 1, 0
    title: tuple[int, int] | None = None  # where a short block began, just above this one
    starts = [0, *(found.end() for found in gaps), len(text)]
    for start, end in pairwise(starts):
        rows = [] if quotes % 2 else _first_rows(source, start, end)  # an odd count: inside a quoted cell
        header = _header(rows, blocks[-1].header if blocks else None)
        if header:
            header = Row(header.cells, line + header.line - 1, start + header.offset)
            blocks.append(_Block(*(title or (start, line)), header))
        is_title = len(rows) == 1 and sum(map(bool, rows[0].cells)) == 1
        title = (start, line) if is_title else None
        line += text.count(b"\n", start, end)
        quotes += text.count(b'"', start, end)
    return blocks


def _first_rows(source: Delimited, start: int, end: int) -> list[Row]:
    try:
        return replace(source, text=source.text[start : min(end, start + SAMPLE_BYTES)]).head()
    except CartError:
        return []


def _header(rows: list[Row], earlier: Row | None) -> Row | None:
    """Return the block's row of names, if it is a table of its own and not more rows of the one above."""
    rows = [row for row in rows if sum(map(bool, row.cells)) > 1]
    if len(rows) < FEWEST_ROWS or (earlier and _names(rows[0]) == _names(earlier)):
        return None
    if all(row.cells[0].endswith(":") for row in rows):  # the details of an export, such as "From:"
        return None
    shape = Shape(rows)
    fits = shape.fits(rows[0].cells)
    if fits:
        is_table = not any(fits) and all(shape.fits(rows[1].cells))
    else:  # all text, as are the details of an export, which come in pairs
        width = len(_names(rows[0]))
        other_width = earlier is None or width != len(_names(earlier))
        is_table = width > 2 and other_width and shape.is_names(0)
    return rows[0] if is_table else None


def _names(row: Row) -> list[str]:
    return [cell.casefold() for cell in row.cells if cell]
