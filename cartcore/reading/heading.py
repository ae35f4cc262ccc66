"""This module finds the titles, the row of names, a row of units, and the first row of data."""

from dataclasses import dataclass
from itertools import zip_longest

from ..errors import ReadError
from ..text import counted
from .delimited import Delimited, Row
from .notes import a_few, quoted
from .options import NO_HEADER, ReadOptions
from .shape import Shape
from .table import Remedy

MAX_TITLES = 60
ROW_NAME = "row name"
NO_NAMES = 'There is no row of names, so the columns are called "column 1", "column 2" and so on.'


@dataclass(frozen=True)
class Heading:
    header_row: int
    units_row: bool
    names: list[str]  # "" where the file gives none
    rows: list[Row]  # the first rows of data
    notes: list[str]
    alternatives: tuple[Remedy, ...] = ()

    @property
    def samples(self) -> list[tuple[str, ...]]:
        """Return the first cells of each column."""
        columns = list(zip_longest(*(row.cells for row in self.rows), fillvalue=""))
        return (columns + [()] * len(self.names))[: len(self.names)]


def find_heading(source: Delimited, options: ReadOptions) -> Heading:
    rows = source.head()
    if not rows:
        raise ReadError("The file is empty. Give it a row of column names and some rows of data.")
    shape = Shape(rows)
    start = _start(rows, shape, options.header_row)
    has_header = shape.is_names(start) if options.header_row is None else options.header_row != NO_HEADER
    notes = []
    if start:
        first = next(filter(None, rows[0].cells))
        notes.append(f"Skipped {counted(start, 'line')} above the table, starting {quoted(first)}.")
    if not has_header:
        notes.append(NO_NAMES)
        names = [""] * max(shape.width, len(rows[start].cells))
        return _fitted(source, Heading(NO_HEADER, False, names, rows[start:], notes))

    header, body = rows[start], rows[start + 1 :]
    units = body[: _count_units_rows(body, shape, start, options.units_row)]
    if len(units) > 1:
        notes.append(f"Skipped lines {units[0].line} and {units[1].line}, which hold Qualtrics' questions.")
    elif units:
        cells = [cell for cell in units[0].cells if cell]
        notes.append(f"Skipped line {units[0].line}, taken as units and not as data: {a_few(cells)}.")
    body = body[len(units) :]
    if not body:
        raise ReadError("The file has column names but no rows of data. Add some below the names.")
    names = header.cells
    if source.separator == " " and names[0] == "#" and len(names) == shape.width + 1:
        names = names[1:]  # NumPy and gnuplot write the names as a comment
    if _has_row_names(names, body):
        notes.append(f'The header is one name short, as R writes it, so the first column is "{ROW_NAME}".')
        names = [ROW_NAME, *names]
    alternatives: tuple[Remedy, ...] = ()
    if shape.may_be_data(start):
        problem = f"Line {header.line} was taken as the columns' names, but may be data: {a_few(names, 4)}."
        alternatives = (Remedy(problem, "It is data", settings={"header_row": NO_HEADER}, key="the header"),)
    return _fitted(source, Heading(header.line, bool(units), names, body, notes, alternatives))


def _start(rows: list[Row], shape: Shape, header_row: int | None) -> int:
    if not header_row:
        return next((i for i in range(min(len(rows), MAX_TITLES)) if not shape.is_title(i)), 0)
    lines = [row.line for row in rows]
    if header_row not in lines:
        raise ReadError(f"Line {header_row} is empty or too far down to be the header. Choose another line.")
    return lines.index(header_row)


def _count_units_rows(body: list[Row], shape: Shape, start: int, given: bool | None) -> int:
    if given is False:
        return 0
    if len(body) > 1 and body[1].cells[0].startswith('{"ImportId":'):
        return 2  # Qualtrics puts each question and its code below the names
    return 1 if given or (len(body) > 1 and shape.is_units(start + 1)) else 0


def _has_row_names(names: list[str], body: list[Row]) -> bool:
    one_longer = all(len(row.cells) == len(names) + 1 for row in body)
    ends_filled = 2 * sum(bool(row.cells[-1]) for row in body) > len(body)
    return one_longer and ends_filled and len({row.cells[0] for row in body}) == len(body)


def _fitted(source: Delimited, heading: Heading) -> Heading:
    source.check_fit(heading.rows, len(heading.names))
    named = max((i + 1 for i, name in enumerate(heading.names) if name), default=len(heading.names))
    if short := [row.line for row in heading.rows if len(row.cells) < named]:
        heading.notes.append(f"Lines with too few cells were filled out with blanks: {a_few(short)}.")
    return heading
