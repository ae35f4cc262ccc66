"""This module puts the table's cells under their names, less the rows and columns that hold no data."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .. import limits
from ..errors import ReadError
from ..features import Kind
from ..text import counted
from . import numbers
from .cells import BLANKS, NO_VALUE, TEXT, Cells, Mask
from .columns import Conventions
from .delimited import Delimited
from .heading import ROW_NAME, Heading
from .notes import a_few, quoted
from .options import NO_HEADER, ReadOptions
from .shape import kind_of

FEW_CODES = 20
Raw = Cells | NDArray[Any]  # plain numbers are converted as they are read, which is many times faster


@dataclass(frozen=True, eq=False)
class RawTable:
    columns: dict[str, Raw]
    rows: NDArray[np.intp]  # each row's number below the header, from 1
    blank_words: frozenset[str]  # those met among the plain numbers
    notes: list[str]

    def without(self, rows: frozenset[int]) -> "RawTable":
        keep = ~np.isin(self.rows, list(rows))
        if keep.all():
            return self
        columns = {name: _take(column, keep) for name, column in self.columns.items()}
        return replace(self, columns=columns, rows=self.rows[keep])


def read_raw_table(
    source: Delimited, heading: Heading, options: ReadOptions, conventions: Conventions
) -> RawTable:
    names, notes = unique_names(heading)
    source, padding = source.without_padding()
    if padding:
        notes.append(f"Dropped {counted(padding, 'empty line')} at the end.")
    wanted = [options.kinds.get(name) for name in names]
    raw, blank_words = _read_columns(source, heading, wanted, conventions)
    # A separator at the end of each line makes a column with neither a name nor values.
    columns = {
        name: column
        for name, given, column in zip(names, heading.names, raw, strict=True)
        if given or name in options.kinds or _filled(column).any()
    }
    if len(columns) < len(names):
        notes.append(f"Dropped {counted(len(names) - len(columns), 'empty column')} with no name.")
    keep = _rows_to_keep(columns, len(_filled(raw[0])), options, notes)
    limits.check_shape(int(keep.sum()), len(columns))
    if not keep.all():
        columns = {name: _take(column, keep) for name, column in columns.items()}
    rows = np.flatnonzero(keep) + 1
    return RawTable(columns, rows, blank_words, notes + _swallowed_rows(columns, rows, source))


def _read_columns(
    source: Delimited, heading: Heading, wanted: list[Kind | None], conventions: Conventions
) -> tuple[list[Raw], frozenset[str]]:
    """Read the columns. pandas is told to keep text only where it might convert wrongly, for speed."""
    samples = dict(enumerate(heading.samples))
    plain = {
        i
        for i in samples
        if wanted[i] in (None, "number") and _is_plain(samples[i], conventions, source.separator)
    }
    as_text = {i for i in samples.keys() - plain if not any(map(_is_surely_text, samples[i]))}
    words = NO_VALUE & {cell for i in plain for cell in samples[i]}
    read = partial(
        source.body,
        heading.rows,
        len(samples),
        decimal=conventions.decimal,
        keep_default_na=False,
        na_values={i: list(BLANKS | words) if i in plain else [""] for i in samples},
    )
    frame = read(dtype=dict.fromkeys(as_text, TEXT))
    as_text |= {i for i in samples if pd.api.types.infer_dtype(frame[i]) == "string"}
    if wrong := {i for i in samples.keys() - as_text if not (i in plain and _is_exact(frame[i]))}:
        as_text |= wrong
        frame = read(dtype=dict.fromkeys(as_text, TEXT))
    raw: list[Raw] = [Cells.of(frame[i]) if i in as_text else frame[i].to_numpy() for i in samples]
    return raw, words - BLANKS


def unique_names(heading: Heading) -> tuple[list[str], list[str]]:
    given = [" ".join(name.split()) for name in heading.names]
    if heading.header_row != NO_HEADER and not given[0] and all(given[1:2]):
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


def _is_plain(sample: Sequence[str], conventions: Conventions, separator: str) -> bool:
    texts = [text for text in sample if text not in NO_VALUE]
    if not texts:
        return not any(sample)
    mark_is_known = conventions.decimal_settled or separator == ","
    if _may_be_codes(texts) or (not mark_is_known and any(map(numbers.DOUBTFUL.fullmatch, texts))):
        return False
    return all(map(numbers.PLAIN[conventions.decimal].fullmatch, texts))


def _may_be_codes(texts: list[str]) -> bool:
    """Say whether the numbers may be classes such as 01 or 1.10, which need their text."""
    distinct = set(texts)
    if any(re.fullmatch("0[0-9]+", text) for text in distinct):
        return True
    return len(distinct) <= FEW_CODES and all(re.fullmatch(r"[0-9]+\.[0-9]+", text) for text in distinct)


def _is_surely_text(cell: str) -> bool:
    return kind_of(cell) in ("category", "date") and cell.lower() not in ("true", "false")


def _is_exact(column: "pd.Series[Any]") -> bool:
    """Say whether pandas read the numbers whole: no text turned up, and none was too long for a float."""
    if column.dtype != np.float64:
        return bool(column.dtype == np.int64)
    values = column.to_numpy()
    largest = max(np.fmax.reduce(values), -np.fmin.reduce(values))
    return bool(np.isnan(largest) or largest < numbers.EXACT_BELOW)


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
            notes.append(f"Dropped {counted(len(rows), 'row')} {why}: {a_few(rows)}.")
    keep = ~(empty | repeats | asked)
    if not keep.any():
        raise ReadError("The file has no rows of data. Add some below the column names.")
    return keep


def _swallowed_rows(columns: dict[str, Raw], rows: NDArray[np.intp], source: Delimited) -> list[str]:
    """Return a note where two stray quotation marks made one cell of the rows between them."""
    notes = []
    for name, column in columns.items():
        if not isinstance(column, Cells) or len(columns) == 1:
            continue
        broken = column.texts[column.texts.str.contains("\n", regex=False)]
        separators, breaks = broken.str.count(re.escape(source.separator)), broken.str.count("\n")
        suspects = broken.index[separators >= breaks * (len(columns) - 1)]
        if len(suspects) and len(found := rows[np.isin(column.codes, suspects)]):
            notes.append(
                f"In {quoted(name)}, the cell in row {found[0]} runs over several lines. "
                "If they are rows of their own, remove the quotation marks around them."
            )
    return notes
