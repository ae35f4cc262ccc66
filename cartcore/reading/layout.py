"""Where the table is in the file: titles, the row of names, a row of units, and the first row of data."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from ..errors import ReadError
from ..text import counted
from . import dates, numbers
from .cells import NO_VALUE
from .delimited import Delimited, Row
from .notes import listed, quoted
from .options import NO_HEADER, Kind, ReadOptions

MAX_TITLES = 60
ROW_NAME = "row name"
_UNIT = re.compile(r"[-–—:=+]*|\(.*\)|\[.*\]")


@dataclass(frozen=True)
class Layout:
    header_row: int
    units_row: bool
    names: list[str]  # "" where the file gives none
    rows: list[Row]  # the first rows of data
    notes: list[str]

    @property
    def samples(self) -> list[tuple[str, ...]]:
        """The first cells of each column."""
        columns = list(zip_longest(*(row.cells for row in self.rows), fillvalue=""))
        return (columns + [()] * len(self.names))[: len(self.names)]


def kind_of(text: str) -> Kind | None:
    if text in NO_VALUE:
        return None
    return "number" if numbers.parse(text) else "date" if dates.is_date(text) else "category"


class _Shape:
    """What the rows of data look like, judged low enough in the file to be clear of titles."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        body = [row.cells for row in rows[len(rows) // 2 :][:30]]
        self.width = Counter(map(len, body)).most_common(1)[0][0]
        self.columns = list(zip_longest(*body, fillvalue=""))
        self.used = [i for i, column in enumerate(self.columns) if any(column)]
        votes = [Counter(filter(None, map(kind_of, column))).most_common(1) for column in self.columns]
        self.typed = {i: vote[0][0] for i, vote in enumerate(votes) if vote and vote[0][0] != "category"}

    def fits(self, cells: list[str]) -> list[bool]:
        """For each filled cell above numbers or dates, whether it is one too."""
        cells = self._aligned(cells)
        kinds = ((kind_of(cells[i]), kind) for i, kind in self.typed.items() if i < len(cells))
        return [found == kind for found, kind in kinds if found]

    def _aligned(self, cells: list[str]) -> list[str]:
        lacks_row_name = len(cells) == self.width - 1 == self.used[-1] and all(cells)
        return ["", *cells] if lacks_row_name and kind_of(cells[0]) == "category" else cells

    def recurs(self, index: int) -> list[bool]:
        """For each text column with repeats, whether this row's cell is met again below."""
        below = zip_longest(*(row.cells for row in self.rows[index + 1 :]), fillvalue="")
        return [
            cell in column
            for cell, column in zip(self.rows[index].cells, below, strict=False)
            if kind_of(cell) == "category" and len({cell, *column}) <= len(column)
        ]

    def is_names(self, index: int) -> bool:
        fits, recurs = self.fits(self.rows[index].cells), self.recurs(index)
        if 2 * sum(recurs) > len(recurs):
            return False
        if not fits:
            return True
        return 2 * sum(fits) <= len(fits) or self._is_numbered_names(index, all(fits))

    def _is_numbered_names(self, index: int, only_numbers: bool) -> bool:
        """Whether the names are years, or count up 0, 1, 2, unlike the cells below."""
        cells = self.rows[index].cells
        named = {i: cells[i] for i in self.typed if i < len(cells) and kind_of(cells[i]) == "number"}
        if not named or not all(re.fullmatch("[0-9]{1,4}", cell) for cell in named.values()):
            return False
        steps = {int(right) - int(left) for left, right in pairwise(named.values())}
        below = [cell for i in named for cell in self.columns[i]]
        if all(map(_is_year, named.values())):
            return len(named) > 1 and 0 not in steps and 2 * sum(map(_is_year, below)) < len(below)
        unlike = not only_numbers or len(named) > 4 or (len(named) > 2 and not all(map(str.isdigit, below)))
        return steps == {1} and unlike

    def is_title(self, index: int) -> bool:
        row = self.rows[index]
        if index == len(self.rows) - 1 or (len(self.used) == 1 and self.width == 1):
            return False
        filled = {i for i, cell in enumerate(row.cells) if cell} | {self.used[0]}
        fits = self.fits(row.cells)
        like_data = len(row.cells) >= self.width and (any(fits) or any(self.recurs(index)))
        if 2 * len(filled) <= len(self.used) and not like_data and not self._is_sparse_data(row):
            return True
        return self._has_better_names_below(index)

    def _is_sparse_data(self, row: Row) -> bool:
        return all(kind_of(cell) != "category" for cell in row.cells) and len(row.cells) >= self.width

    def _has_better_names_below(self, index: int) -> bool:
        """Details of an export, or names of groups, may be as wide as the table."""
        row = self.rows[index]
        remark = row.cells[0].startswith("# ") or row.cells[0].endswith(":")
        for later in range(index + 1, min(index + 10, len(self.rows) - 1)):
            below = self.rows[later]
            fits = self.fits(below.cells)
            if fits and not any(fits) and not any(self.recurs(later)) and not _is_filler(below.cells):
                set_apart = len(self.used) == 2 and below.line > self.rows[later - 1].line + 1
                return remark or set_apart or self._distinct(below) > self._distinct(row)
            if len(self.used) > 2 and len(below.cells) >= self.width and len(fits) > 1 and all(fits):
                break
        return False

    def _distinct(self, row: Row) -> int:
        cells = self._aligned(row.cells)
        return len(set(cells[self.used[0] + 1 :]) - {"", *cells[: self.used[0] + 1]})

    def is_units(self, index: int) -> bool:
        cells = self.rows[index].cells
        fits = self.fits(cells)
        if not self.typed or any(fits):
            return _is_filler(cells) and any("--" in cell for cell in cells)
        above_text = [cell for i, cell in enumerate(cells) if i not in self.typed]
        return (_is_filler(above_text) and (bool(fits) or _is_filler(cells))) or (
            len(fits) == len(self.typed) > 1 and not any(self.recurs(index))
        )


def _is_year(text: str) -> bool:
    return re.fullmatch("(18|19|20)[0-9]{2}", text) is not None


def _is_filler(cells: list[str]) -> bool:
    return all(_UNIT.fullmatch(cell) for cell in cells)


def find_layout(source: Delimited, options: ReadOptions) -> Layout:
    rows = source.head()
    if not rows:
        raise ReadError("The file is empty. Give it a row of column names and some rows of data.")
    shape = _Shape(rows)
    start = _start(rows, shape, options.header_row)
    has_header = shape.is_names(start) if options.header_row is None else options.header_row != NO_HEADER
    notes = []
    if start:
        first = next(filter(None, rows[0].cells))
        notes.append(f"Skipped {counted(start, 'line')} above the table, starting {quoted(first)}.")
    if not has_header:
        notes.append('There is no row of names, so the columns are called "column 1", "column 2" and so on.')
        names = [""] * max(shape.width, len(rows[start].cells))
        return _fitted(source, Layout(NO_HEADER, False, names, rows[start:], notes))

    header, body = rows[start], rows[start + 1 :]
    units = len(body) > 1 and shape.is_units(start + 1) if options.units_row is None else options.units_row
    if units and body:
        cells = [cell for cell in body[0].cells if cell]
        notes.append(f"Skipped line {body[0].line}, taken as units and not as data: {listed(cells)}.")
        body = body[1:]
    if not body:
        raise ReadError("The file has column names but no rows of data. Add some below the names.")
    names = header.cells
    if _has_row_names(names, body):
        notes.append(f'The header is one name short, as R writes it, so the first column is "{ROW_NAME}".')
        names = [ROW_NAME, *names]
    return _fitted(source, Layout(header.line, units, names, body, notes))


def _start(rows: list[Row], shape: _Shape, header_row: int | None) -> int:
    if not header_row:
        return next((i for i in range(min(len(rows), MAX_TITLES)) if not shape.is_title(i)), 0)
    lines = [row.line for row in rows]
    if header_row not in lines:
        raise ReadError(f"Line {header_row} is empty or too far down to be the header. Choose another line.")
    return lines.index(header_row)


def _has_row_names(names: list[str], body: list[Row]) -> bool:
    one_longer = all(len(row.cells) == len(names) + 1 for row in body)
    ends_filled = 2 * sum(bool(row.cells[-1]) for row in body) > len(body)
    return one_longer and ends_filled and len({row.cells[0] for row in body}) == len(body)


def _fitted(source: Delimited, layout: Layout) -> Layout:
    """Refuse rows whose cells cannot be matched to the columns."""
    width = len(layout.names)
    for row in layout.rows:
        if any(row.cells[width:]) or (source.separator == " " and len(row.cells) < width):
            raise source.uneven(row.line, len(row.cells), width)
    named = max((i + 1 for i, name in enumerate(layout.names) if name), default=width)
    if short := [row.line for row in layout.rows if len(row.cells) < named]:
        layout.notes.append(f"Lines with too few cells were filled out with blanks: {listed(short)}.")
    return layout
