"""Things that look like mistakes but may be meant, so the user decides."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .cells import GLANCE, Cells
from .grid import Grid
from .notes import listed, quoted
from .options import Kind
from .table import Remedy

MAX_LEVELS_COMPARED = 1_000
LAST_ROWS = 5
_DATE_NAME = re.compile(r"(?i)(?<![a-z])(date|datum|fecha|day|dob|joined|created|born)(?![a-z])|(?-i:Date)")
_TOTAL = re.compile(r"(?i)(grand |sub-?)?(total[se]?|totaal|sum|summe|gesamt|average|mean)( ?[:(].*)?")


def twin_levels(frame: pd.DataFrame) -> Iterator[Remedy]:
    """Levels that differ only in case, spacing, width or a full stop."""
    for name, column in frame.items():
        if column.dtype != "category" or len(column.cat.categories) > MAX_LEVELS_COMPARED:
            continue
        spellings = defaultdict(list)
        for level in column.value_counts().index:  # the commonest spelling comes first, and is kept
            spellings[_plain_spelling(level)].append(level)
        if groups := [group for group in spellings.values() if len(group) > 1]:
            examples = "; ".join(listed(group) for group in groups[:3]) + "; and others" * (len(groups) > 3)
            yield Remedy(
                f"In {quoted(str(name))}, some levels look alike but were kept apart: {examples}.",
                "Merge them",
                merges={str(name): {twin: group[0] for group in groups for twin in group[1:]}},
            )


def _plain_spelling(level: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", level).casefold().split()).removesuffix(".")


def summary_rows(frame: pd.DataFrame, grid: Grid) -> Iterator[Remedy]:
    """A row of totals at either end, and footnotes below the data."""
    count = len(frame)
    for position in sorted({0, *range(max(count - LAST_ROWS, 0), count)}):
        lone = _lone_texts(grid, position)
        if label := next(filter(_TOTAL.fullmatch, lone), None):
            what = f"a totals row ({quoted(label)})"
        elif position == count - 1 and _sums_the_rest(frame):
            what = "a totals row (it is the sum of the rows above)"
        elif position and lone and " " in lone[0] and _only_first_column(frame.iloc[position:]):
            what = f"a footnote ({quoted(lone[0])})"
        else:
            continue
        row = int(grid.rows[position])
        yield Remedy(
            f"Row {row} looks like {what}, but was kept.", "Leave it out", drop_rows=frozenset({row})
        )


def _lone_texts(grid: Grid, position: int) -> list[str]:
    """The row's texts that no other row has in the same column."""
    return [
        str(column.texts.iloc[code])
        for column in grid.columns.values()
        if isinstance(column, Cells) and (code := column.codes[position]) >= 0 and column.counts[code] == 1
    ]


def _only_first_column(rows: pd.DataFrame) -> bool:
    return rows.shape[1] > 1 and bool(rows.iloc[:, 1:].isna().all(axis=None))


def _sums_the_rest(frame: pd.DataFrame) -> bool:
    """One column may add up by chance; two, or one beside a blank label, hardly do."""
    sums = sum(_ends_in_sum(column.to_numpy()) for _, column in frame.items() if column.dtype.kind in "if")
    return sums > 1 or (sums == 1 and bool(frame.iloc[-1].isna().any()))


def _ends_in_sum(values: NDArray[Any]) -> bool:
    last, above = float(values[-1]), values[:-1]
    # A sum exceeds its parts. This spares a pass over most columns, and keeps 0, 1, 0, 0, 1 from counting.
    if len(above) < 4 or not np.fmax.reduce(above[:GLANCE]) < last < np.inf:
        return False
    with np.errstate(all="ignore"):
        return bool(np.isclose(np.nansum(above, dtype=float), last, rtol=1e-4))


def serial_dates(frame: pd.DataFrame, kinds: Mapping[str, Kind]) -> Iterator[Remedy]:
    """A date that loses its format in a spreadsheet turns into a count of days, such as 45322."""
    for name in frame.columns:
        column = frame[name]
        named = _DATE_NAME.search(name) and name not in kinds
        if named and column.dtype.kind in "if" and 20_000 < column.min() <= column.max() < 60_000:
            problem = f"{quoted(name)} looks like a spreadsheet's count of days, but was kept as numbers."
            yield Remedy(problem, "Read as dates", kinds={name: "date"})
