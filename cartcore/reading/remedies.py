"""Things that look like mistakes but may be meant, so the user decides: twin levels and summary rows."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd

from .cells import Cells
from .grid import Grid
from .notes import listed, quoted
from .table import Remedy

MAX_LEVELS_COMPARED = 1_000
LAST_ROWS = 5
_TOTAL = re.compile(r"(grand |sub-?)?(totals?|sum|average|mean|summe|gesamt|totale|totaal)( ?[:(].*)?", re.IGNORECASE)


def twin_levels(frame: pd.DataFrame) -> Iterator[Remedy]:
    """Levels that differ only in case, spacing, width or a full stop."""
    for name, column in frame.items():
        if (
            not isinstance(column.dtype, pd.CategoricalDtype)
            or len(column.cat.categories) > MAX_LEVELS_COMPARED
        ):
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
        texts = [_text_at(column, position) for column in grid.columns.values()]
        if label := _total_label(grid, texts, position):
            what = f"a totals row ({quoted(label)})"
        elif position == count - 1 and _sums_the_rest(frame):
            what = "a totals row (it is the sum of the rows above)"
        elif (
            position
            and texts[0]
            and len(texts) > 1
            and frame.iloc[position:, 1:].head(LAST_ROWS).isna().all(axis=None)
            and " " in texts[0]
        ):
            what = f"a footnote ({quoted(texts[0])})"
        else:
            continue
        row = int(grid.rows[position])
        yield Remedy(
            f"Row {row} looks like {what}, but was kept.", "Leave it out", drop_rows=frozenset({row})
        )


def _text_at(column: object, position: int) -> str:
    if isinstance(column, Cells) and column.codes[position] >= 0:
        return str(column.texts.iloc[column.codes[position]])
    return ""


def _total_label(grid: Grid, texts: list[str], position: int) -> str | None:
    """A word such as "Total" that no other row has in that column."""
    for column, text in zip(grid.columns.values(), texts, strict=True):
        if (
            isinstance(column, Cells)
            and _TOTAL.fullmatch(text)
            and column.counts[column.codes[position]] == 1
        ):
            return text
    return None


def _sums_the_rest(frame: pd.DataFrame) -> bool:
    sums = 0
    columns = [column.to_numpy() for _, column in frame.items() if column.dtype.kind in "if"]
    for values in columns:
        last, above = float(values[-1]), values[:-1]
        # The glance at the top spares a pass over most columns, and keeps 0, 1, 0, 1 from counting.
        if (
            np.isfinite(last)
            and len(above) > 3
            and last > 2 * np.fmin.reduce(above[:100])
            and last > np.fmax.reduce(above[:100])
        ):
            with np.errstate(all="ignore"):
                sums += bool(np.isclose(np.nansum(above, dtype=float), last, rtol=1e-4))
    return sums > 1 or (sums == 1 and bool(frame.iloc[-1].isna().any()))
