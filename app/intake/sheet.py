"""A small table of text cells, as the editor holds it."""

import csv
import io
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count

import pandas as pd

from cartcore.errors import DataError
from cartcore.reading import Kind, ReadOptions

from ..workspace import Choices, OwnFile, OwnTable
from .profile import cell_text

Cells = Mapping[str, str | None]  # by the position of their column, as text
MOST_ROWS = 1_000
MOST_COLUMNS = 40
STARTING_NAMES = ("x1", "x2", "class")
STARTING_ROWS = 10


@dataclass(frozen=True)
class Sheet:
    names: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]

    @classmethod
    def empty(cls) -> "Sheet":
        return cls(STARTING_NAMES, ()).with_more_rows(STARTING_ROWS)

    @classmethod
    def of_frame(cls, frame: pd.DataFrame) -> "Sheet":
        cells = frame.astype(object).itertuples(index=False, name=None)
        rows = tuple(tuple("" if pd.isna(cell) else cell_text(cell) for cell in row) for row in cells)
        return cls(tuple(frame.columns), rows)

    @classmethod
    def of(cls, choices: Choices) -> "Sheet":
        """A typed table comes back as it was typed, slips and all; any other, as it was read."""
        file = choices.source.file if isinstance(choices.source, OwnTable) else None
        if file and file.written and not (file.options.merges or file.options.drop_rows):
            names, *rows = map(tuple, csv.reader(io.StringIO(file.content.decode())))
            return cls(names, tuple(rows))
        return cls.of_frame(choices.frame)

    def edited(
        self, edited_rows: Mapping[int, Cells], added_rows: Sequence[Cells], deleted_rows: Sequence[int]
    ) -> "Sheet":
        """With edits as Streamlit's grid reports them."""
        blank = ("",) * len(self.names)
        pairs = [(row, edited_rows.get(at, {})) for at, row in enumerate(self.rows) if at not in deleted_rows]
        pairs += [(blank, cells) for cells in added_rows]
        rows = (tuple(new.get(str(at), old) or "" for at, old in enumerate(row)) for row, new in pairs)
        return Sheet(self.names, tuple(rows))

    def renamed(self, position: int, name: str) -> "Sheet":
        return Sheet((*self.names[:position], name.strip(), *self.names[position + 1 :]), self.rows)

    def with_more_rows(self, more: int) -> "Sheet":
        return Sheet(self.names, self.rows + (("",) * len(self.names),) * more)

    def with_column(self) -> "Sheet":
        """Before the last column if that is still the starting target, which is wanted last."""
        position = len(self.names) - (self.names[-1] == STARTING_NAMES[-1])
        name = next(name for number in count(position + 1) if (name := f"x{number}") not in self.names)
        rows = tuple((*row[:position], "", *row[position:]) for row in self.rows)
        return Sheet((*self.names[:position], name, *self.names[position:]), rows)

    def without_column(self, position: int) -> "Sheet":
        names, *rows = (row[:position] + row[position + 1 :] for row in (self.names, *self.rows))
        return Sheet(names, tuple(rows))

    def check(self) -> None:
        """Refuse, in the editor's own terms, what the reader would speak of as a file."""
        if "" in self.names:
            raise DataError(f"Column {self.names.index('') + 1} has no name. Name it, or remove it.")
        name, times = Counter(self.names).most_common(1)[0]
        if times > 1:
            raise DataError(f'Two columns are named "{name}". Rename one.')
        if not any(map(any, self.rows)):
            raise DataError("The table has no rows yet. Click a cell and type.")

    def as_file(self, name: str, kinds: Mapping[str, Kind]) -> OwnFile:
        """CSV for the one reader, without the rows that were never filled in."""
        text = io.StringIO()
        rows = [self.names, *filter(any, self.rows)]
        csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator="\n").writerows(rows)
        kinds = {column: kind for column, kind in kinds.items() if column in self.names}
        options = ReadOptions("utf-8", ",", header_row=1, units_row=False, kinds=kinds)
        return OwnFile(name, text.getvalue().encode(errors="replace"), options, written=True)


def is_small(frame: pd.DataFrame) -> bool:
    return len(frame) <= MOST_ROWS and frame.shape[1] <= MOST_COLUMNS
