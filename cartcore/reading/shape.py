"""This module tells titles, names and units from data, by how unlike the rows below they are."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise, zip_longest

from ..features import Kind
from . import dates, numbers
from .cells import BLANKS, NO_VALUE
from .delimited import Row

_ANSWERS = {"yes", "no", "true", "false", "+", "-", "是", "否"}  # classes, and hardly a column's name
_UNIT = re.compile(r"[-–—:=+]*|\(.*\)|\[.*\]")


def kind_of(text: str) -> Kind | None:
    if text in NO_VALUE:
        return None
    if numbers.parse(text):
        return "number"
    return "date" if dates.is_date(text) else "category"


class Shape:
    """This is what the rows of data look like, judged low enough in the file to be clear of titles."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        body = [row.cells for row in rows[len(rows) // 2 :][:30]]
        self.width = Counter(map(len, body)).most_common(1)[0][0]
        self.columns = list(zip_longest(*body, fillvalue=""))
        self.used = [i for i, column in enumerate(self.columns) if any(column)]
        votes = [Counter(filter(None, map(kind_of, column))).most_common(1) for column in self.columns]
        self.typed = {i: vote[0][0] for i, vote in enumerate(votes) if vote and vote[0][0] != "category"}

    def fits(self, cells: list[str]) -> list[bool]:
        """Say, for each filled cell above numbers or dates, whether it is one too."""
        cells = self._aligned(cells)
        kinds = ((kind_of(cells[i]), kind) for i, kind in self.typed.items() if i < len(cells))
        return [found == kind for found, kind in kinds if found]

    def _aligned(self, cells: list[str]) -> list[str]:
        lacks_row_name = len(cells) == self.width - 1 == self.used[-1] and all(cells)
        return ["", *cells] if lacks_row_name and kind_of(cells[0]) == "category" else cells

    def recurs(self, index: int) -> list[bool]:
        """Say, for each text column with repeats, whether this row's cell is met again below."""
        below = zip_longest(*self._data_below(index), fillvalue="")
        return [
            cell in column
            for cell, column in zip(self.rows[index].cells, below, strict=False)
            if kind_of(cell) == "category" and len({cell, *column}) <= len(column)
        ]

    def _data_below(self, index: int) -> list[list[str]]:
        """Return the rows below this one, without its copies if those look like a repeated header.

        Different rows of data share values. A header shares none, except with its own copies.
        """
        row, *below = (each.cells for each in self.rows[index:])
        others = [cells for cells in below if cells != row]
        if len(others) == len(below) or below[0] == row:
            return below
        columns = zip(*set(map(tuple, others)), strict=False)
        return others if any(len(set(column)) < len(column) for column in columns) else below

    def is_names(self, index: int) -> bool:
        fits, recurs = self.fits(self.rows[index].cells), self.recurs(index)
        if fits and not any(fits):
            return True
        if recurs and sum(recurs) >= 0.75 * len(recurs):
            return False
        if not self.typed and all(row.cells[-1].casefold() in _ANSWERS for row in self.rows[index:][:3]):
            return False
        return 2 * sum(fits) <= len(fits) or self._is_numbered_names(index, all(fits))

    def may_be_data(self, index: int) -> bool:
        """Say whether, among nothing but text, one of the names is also a value below."""
        return not self.typed and any(self.recurs(index))

    def _is_numbered_names(self, index: int, only_numbers: bool) -> bool:
        """Say whether the names are years, or count up 0, 1, 2, unlike the cells below."""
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
        cells = self.rows[index].cells
        if index == len(self.rows) - 1 or self.width == 1:
            return False
        filled = {i for i, cell in enumerate(cells) if cell} | {self.used[0]}  # row names need no name
        wordless = "category" not in map(kind_of, cells)
        like_data = len(cells) >= self.width and (wordless or any(self.fits(cells) + self.recurs(index)))
        return (2 * len(filled) <= len(self.used) and not like_data) or self._has_better_names_below(index)

    def _has_better_names_below(self, index: int) -> bool:
        """Say whether a later row names the columns better. A title may be as wide as the table."""
        row = self.rows[index]
        remark = row.cells[0].startswith("# ") or row.cells[0].endswith(":")
        for later in range(index + 1, min(index + 10, len(self.rows) - 1)):
            below = self.rows[later]
            fits = self.fits(below.cells)
            if fits and not any(fits + self.recurs(later)) and not _is_filler(below.cells):
                set_apart = len(self.used) == 2 and below.line > self.rows[later - 1].line + 1
                if remark or set_apart or self._names_more(below, row):
                    return True
            elif len(self.used) > 2 and self._distinct(below) > len(self.used) / 2 and fits and all(fits):
                break  # the data has begun
        return False

    def _names_more(self, row: Row, other: Row) -> bool:
        complete = all(row.cells[i] for i in self.used[1:] if i < len(row.cells))
        return complete and (self._distinct(row) > self._distinct(other) or len(row.cells) > len(other.cells))

    def _distinct(self, row: Row) -> int:
        """Count the different names that the row would give the columns after the first."""
        cells = self._aligned(row.cells)
        return len(set(cells[self.used[0] + 1 :]) - {"", *cells[: self.used[0] + 1]})

    def is_units(self, index: int) -> bool:
        """Say whether the row has words or dashes above the numbers, and no real value anywhere."""
        cells = self.rows[index].cells
        if _is_filler(cells) and any("--" in cell for cell in cells):  # the rule under a Markdown header
            return True
        fits = self.fits(cells)
        if any(fits) or not any(cells[i] not in BLANKS for i in self.typed if i < len(cells)):
            return False
        above_text = {i: cell for i, cell in enumerate(cells) if cell and i not in self.typed}
        if any(cell in self.columns[i] for i, cell in above_text.items() if i < len(self.columns)):
            return False
        return (
            _is_filler(cells)
            or (bool(fits) and _is_filler(above_text.values()))
            or len(fits) == len(self.typed) > 1
        )


def _is_year(text: str) -> bool:
    return re.fullmatch("(18|19|20)[0-9]{2}", text) is not None


def _is_filler(cells: Iterable[str]) -> bool:
    return all(_UNIT.fullmatch(cell) for cell in cells)
