"""A small table of text cells, as the editor holds it."""

import csv
import io
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from cartcore.errors import DataError
from cartcore.reading import Kind, ReadOptions

from ..workspace import Choices, OwnFile, OwnTable
from .profile import cell_text

MOST_ROWS = 500
MOST_COLUMNS = 32
STARTING_NAMES = ("x1", "x2", "class")


@dataclass(frozen=True)
class Sheet:
    names: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]

    @classmethod
    def empty(cls) -> "Sheet":
        return cls(STARTING_NAMES, ())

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
            return cls.of_cells(list(csv.reader(io.StringIO(file.content.decode()))))
        return cls.of_frame(choices.frame)

    @classmethod
    def of_cells(cls, cells: Sequence[Sequence[str]]) -> "Sheet":
        """The first row holds the names."""
        names, *rows = (tuple(map(str, row)) for row in cells)
        return cls(tuple(name.strip() for name in names), tuple(rows))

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
