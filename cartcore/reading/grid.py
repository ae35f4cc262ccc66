"""The table's cells under their names, less the rows and columns that hold no data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .. import limits
from ..errors import ReadError
from ..text import counted
from . import numbers
from .cells import BLANKS, NO_VALUE, Cells, Mask
from .columns import Habits
from .delimited import Delimited
from .layout import ROW_NAME, Layout
from .notes import listed, quoted
from .options import NO_HEADER, ReadOptions

Raw = Cells | NDArray[Any]  # plain numbers are converted as they are read, which is many times faster


@dataclass(frozen=True, eq=False)
class Grid:
    columns: dict[str, Raw]
    rows: NDArray[np.intp]  # each row's number below the header, from 1
    blank_words: frozenset[str]  # those met among the plain numbers
    notes: list[str]


def read_grid(source: Delimited, layout: Layout, options: ReadOptions, habits: Habits) -> Grid:
    names, notes = _unique_names(layout)
    samples = layout.samples
    text_types = {
        i: "category" if 2 * len(set(sample)) <= len(sample) else "str"
        for i, (name, sample) in enumerate(zip(names, samples, strict=True))
        if options.kinds.get(name, "number") != "number" or not _is_plain(sample, habits, source.separator)
    }
    words = NO_VALUE & {cell for i, sample in enumerate(samples) if i not in text_types for cell in sample}
    width = max(len(names), *(len(row.cells) for row in layout.rows))
    frame = source.body(layout.rows[0], width, text_types, habits.decimal, BLANKS | words)
    if surprises := [i for i in range(width) if i not in text_types and not _came_out_right(frame[i])]:
        text_types |= dict.fromkeys(surprises, "str")
        frame = source.body(layout.rows[0], width, text_types, habits.decimal, BLANKS | words)
    raw: list[Raw] = [Cells.of(frame[i]) if i in text_types else frame[i].to_numpy() for i in range(width)]

    # A separator at the end of each line makes a column with neither a name nor values.
    given = layout.names + [""] * (width - len(names))
    names += [f"column {i + 1}" for i in range(len(names), width)]
    columns = {
        name: column
        for name, column, was in zip(names, raw, given, strict=True)
        if was or _filled(column).any()
    }
    if len(columns) < width:
        notes.append(f"Dropped {counted(width - len(columns), 'empty column')} with no name.")
    limits.check_shape(len(frame), len(columns))
    if len(frame) * width > limits.MAX_CELLS:
        limits.check_shape(len(frame), width)
    keep = _rows_to_keep(columns, len(frame), options, notes)
    if not keep.all():
        columns = {name: _take(column, keep) for name, column in columns.items()}
    return Grid(columns, np.flatnonzero(keep) + 1, words - BLANKS, notes)


def _unique_names(layout: Layout) -> tuple[list[str], list[str]]:
    given = [" ".join(name.split()) for name in layout.names]
    if layout.header_row != NO_HEADER and not given[0] and all(given[1:2]):
        given[0] = ROW_NAME
    taken, names, notes = set(given), dict[str, None](), []
    for position, name in enumerate(given, start=1):
        stem = unique = name or f"column {position}"
        copy = 1
        while unique in names or (unique != name and unique in taken):
            copy += 1
            unique = f"{stem} ({copy})"
        if name and unique != name:
            notes.append(f"Renamed column {position}, another {quoted(name)}, to {quoted(unique)}.")
        names[unique] = None
    return list(names), notes


def _is_plain(sample: Sequence[str], habits: Habits, separator: str) -> bool:
    texts = [text for text in sample if text not in NO_VALUE]
    if not texts:
        return not any(sample)
    in_doubt = not habits.decimal_settled and separator != "," and any(map(numbers.DOUBTFUL.fullmatch, texts))
    return not in_doubt and all(map(numbers.PLAIN[habits.decimal].fullmatch, texts))


def _came_out_right(column: "pd.Series[Any]") -> bool:
    """False if text turned up further down, or numbers too long for a float."""
    if column.dtype != np.float64:
        return bool(column.dtype == np.int64)
    values = column.to_numpy()
    return not (
        np.fmax.reduce(values) >= numbers.EXACT_BELOW or np.fmin.reduce(values) <= -numbers.EXACT_BELOW
    )


def _filled(column: Raw) -> Mask:
    return column.codes >= 0 if isinstance(column, Cells) else ~np.isnan(column)


def _take(column: Raw, rows: Mask) -> Raw:
    return column.take(rows) if isinstance(column, Cells) else column[rows]


def _rows_to_keep(columns: dict[str, Raw], count: int, options: ReadOptions, notes: list[str]) -> Mask:
    empty, repeats = np.ones(count, dtype=bool), np.ones(count, dtype=bool)
    for name, column in columns.items():
        if empty.any():
            empty &= ~_filled(column)
        if repeats.any():
            repeats &= isinstance(column, Cells) and column.rows((column.texts == name).to_numpy())
    asked = np.zeros(count, dtype=bool)
    asked[[row - 1 for row in options.drop_rows if 0 < row <= count]] = True
    for dropped, why in ((empty, "with no values"), (repeats, "repeating the header"), (asked, "as asked")):
        if rows := (np.flatnonzero(dropped) + 1).tolist():
            notes.append(f"Dropped {counted(len(rows), 'row')} {why}: {listed(rows)}.")
    keep = ~(empty | repeats | asked)
    if not keep.any():
        raise ReadError("The file has no rows of data. Add some below the column names.")
    return keep
