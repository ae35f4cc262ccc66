"""A small table of text cells, as the editor holds it."""

import csv
import io
import secrets
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import pandas as pd

from cartcore.errors import DataError
from cartcore.reading import ReadOptions, Table
from cartcore.reading.numbers import as_typed

from ..plain import from_plain
from ..workspace import Choices, OwnFile, OwnTable
from .profile import cell_text

MOST_ROWS = 500
MOST_COLUMNS = 32
STARTING_NAMES = ("x1", "x2", "class")
WRITTEN = ReadOptions("utf-8", ",", header_row=1, units_row=False)  # how the app writes cells
_NOT_CARRIED = ("encoding", "separator", "sheet", "header_row", "units_row", "merges", "drop_rows")


@dataclass(frozen=True)
class Sheet:
    names: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    origins: tuple[str, ...] = ()  # the name that each column had before it was edited; "" for a new one

    @classmethod
    def empty(cls) -> "Sheet":
        return cls(STARTING_NAMES, ())

    @classmethod
    def of_frame(cls, frame: pd.DataFrame) -> "Sheet":
        cells = frame.astype(object).itertuples(index=False, name=None)
        rows = tuple(tuple("" if pd.isna(cell) else cell_text(cell) for cell in row) for row in cells)
        return cls(tuple(frame.columns), rows)

    @classmethod
    def of_table(cls, table: Table) -> "Sheet":
        """Numbers keep their unit and the table's decimal mark, and a stray cell is shown as written."""
        mark, columns = decimal_mark(table), {}
        for name, column in table.frame.items():
            write: Callable[[Any], str] = cell_text
            if table.kinds[str(name)] == "number":
                write = partial(as_typed, decimal=mark, unit=table.notations[str(name)].unit)
            cells = ["" if pd.isna(cell) else write(cell) for cell in column.astype(object)]
            strays = table.strays[str(name)].to_dict() if name in table.strays else {}
            columns[str(name)] = [strays.get(row, cell) for row, cell in zip(table.rows, cells, strict=True)]
        return cls(tuple(columns), tuple(zip(*columns.values(), strict=True)))

    @classmethod
    def of(cls, choices: Choices) -> "Sheet":
        """A typed table comes back as it was typed, slips and all; any other, as it was read."""
        if not isinstance(choices.source, OwnTable):
            return cls.of_frame(choices.frame)
        file = choices.source.file
        if file.written and not (file.options.merges or file.options.drop_rows):
            return cls.of_cells(list(csv.reader(io.StringIO(file.content.decode(errors="replace")))))
        return cls.of_table(choices.source.table)

    @classmethod
    def of_cells(cls, cells: Sequence[Sequence[str]]) -> "Sheet":
        """The first row holds the names."""
        names, *rows = (tuple(map(str, row)) for row in cells)
        return cls(tuple(name.strip() for name in names), tuple(rows))

    def new_names(self, old_names: Sequence[str]) -> dict[str, str]:
        """Return the name that each old column has now. A new column may stand for one of its name."""
        named = {name: name for name in self.names if name in old_names and name not in self.origins}
        origins = named | {new: old for new, old in zip(self.names, self.origins, strict=False) if old}
        return {old: new for new, old in origins.items() if old in old_names}

    def check(self) -> None:
        """Refuse, in the editor's own terms, what the reader would speak of as a file."""
        if "" in self.names:
            raise DataError(f"Column {self.names.index('') + 1} has no name. Name it, or remove it.")
        name, times = Counter(self.names).most_common(1)[0]
        if times > 1:
            raise DataError(f'Two columns are named "{name}". Rename one.')
        if not any(map(any, self.rows)):
            raise DataError("The table has no rows yet. Click a cell and type.")

    def as_file(self, name: str, options: ReadOptions | None = None) -> OwnFile:
        """CSV for the one reader, without the rows that were never filled in.

        Of `options`, those that say how cells are read are kept, and those about lines and rows are not.
        """
        text = io.StringIO()
        rows = [self.names, *filter(any, self.rows)]
        csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator="\n").writerows(rows)
        options = options or WRITTEN
        layout = {each: getattr(WRITTEN, each) for each in _NOT_CARRIED}
        options = replace(options, **layout)
        return OwnFile(name, text.getvalue().encode(errors="replace"), options, written=True)


@dataclass(frozen=True)
class Draft:
    """A draft is the table in the editor."""

    name: str
    sheet: Sheet
    original: str = ""  # identifies the table that is being edited, if any
    id: str = field(default_factory=lambda: secrets.token_hex(8))  # of the grid that shows it
    edits: int = 0  # counted by the grid, so that a late message cannot replace newer cells

    def after(self, typed: Any) -> "Draft":
        """Return the sheet with the cells that the grid sent, if they are newer."""
        try:
            cells = from_plain(tuple[tuple[str, ...], ...], typed["cells"], {})
            if typed["id"] == self.id and int(typed["edits"]) > self.edits:
                origins = from_plain(tuple[str, ...], typed.get("origins", []), {})
                sheet = replace(Sheet.of_cells(cells), origins=origins)
                return replace(self, sheet=sheet, edits=int(typed["edits"]))
        except (TypeError, ValueError, LookupError):
            pass
        return self

    def reopened(self) -> "Draft":
        """Return the sheet for a new grid, since a grid keeps its own cells."""
        return replace(self, id=secrets.token_hex(8))


def decimal_mark(table: Table) -> str:
    marks = {each.decimal for each in table.notations.values() if each.decimal_shown}
    return "," if marks == {","} else "."


def is_small(frame: pd.DataFrame) -> bool:
    return len(frame) <= MOST_ROWS and frame.shape[1] <= MOST_COLUMNS
