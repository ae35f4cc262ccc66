"""This module judges what kind of column some cells make, and converts them."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .. import limits
from ..features import Kind
from . import dates, numbers
from .cells import BLANK_SIGNS, BLANK_WORDS, GLANCE, NO_VALUE, Cells, Mask
from .delimited import Row
from .notes import a_few, quoted
from .options import ReadOptions

STRAY_SHARE = 0.05
FEW_VALUES = 10
_BAND = r"[<>≤≥]=? ?[0-9]+|[0-9]+ ?(?:\+|(?:or )?more|- ?[0-9]+)"


@dataclass(frozen=True)
class Conventions:
    """These say how the file writes numbers and dates, for columns whose own cells do not show it."""

    decimal: str
    decimal_settled: bool  # by the user, or by other cells
    day_first: bool | None


@dataclass(frozen=True, eq=False)
class JudgedColumn:
    kind: Kind
    values: Any = None  # a category's come later: they depend on the blank words of other columns
    remarks: list[str] = field(default_factory=list)
    strays: Mask | None = None
    blank_words: frozenset[str] = frozenset()
    day_first: bool | None = None
    decimal: str | None = None
    unit: str = ""
    like_codes: str = ""


def conventions_of(rows: Iterable[Row], separator: str, options: ReadOptions) -> Conventions:
    cells = {cell for row in rows for cell in row.cells}
    mark = options.decimal or numbers.mark_shown(cells)
    day_first = dates.order_shown(cells) if options.day_first is None else options.day_first
    # Spreadsheets separate with semicolons where the comma is the decimal mark.
    commas = separator == ";" and any("," in cell and numbers.parse(cell) for cell in cells)
    usual_mark = "," if commas else "."
    return Conventions(mark or usual_mark, mark is not None, day_first)


def judge(cells: Cells, wanted: Kind | None, conventions: Conventions) -> JudgedColumn:
    """Read the cells as numbers or dates if all but a few are, and otherwise as a category."""
    kind = wanted or _likely_kind(cells)
    if kind == "category":
        return JudgedColumn(kind)
    blank_words = cells.found(BLANK_WORDS | BLANK_SIGNS)
    cells = cells.without(blank_words)
    if kind == "date":
        days = dates.read_dates(cells, conventions.day_first)
        column = JudgedColumn(kind, days.values, days.remarks, day_first=days.day_first)
    else:
        read = numbers.read_numbers(cells, conventions.decimal, conventions.decimal_settled)
        if not read.exact and wanted is None:
            return JudgedColumn(
                "category", remarks=["the numbers are too long to keep exactly, so they stay text"]
            )
        if not read.exact:
            read.remarks.append("the longest numbers were rounded to about 16 digits")
        codes = _like_codes(cells, read.values)
        column = JudgedColumn(
            kind, read.values, read.remarks, decimal=read.mark, unit=read.unit, like_codes=codes
        )
    stray = np.isnan(column.values) & (cells.counts > 0)
    if wanted is None and stray.any() and not _are_few(stray, cells):
        examples = a_few(cells.texts[stray].unique(), 3)
        return JudgedColumn(
            "category", remarks=[f"cells such as {examples} are not {kind}s, so it is a category"]
        )
    strays = cells.rows(stray) if stray.any() else None
    values = whole_if_possible(cells.by_row(column.values))
    return replace(column, values=values, strays=strays, blank_words=blank_words)


def _like_codes(cells: Cells, values: NDArray[Any]) -> str:
    """Say what suggests that the numbers are names, or return "" if nothing does."""
    used = cells.counts > 0
    if len(set(cells.glance())) > limits.MAX_CLASSES:
        return ""
    texts = cells.texts[used].drop_duplicates()
    if len(texts) > limits.MAX_CLASSES:
        return ""
    if texts.str.fullmatch("[0-9]+").all() and len(padded := texts[texts.str.match("0[0-9]")]):
        return f"codes such as {quoted(padded.iloc[0])}"
    equal = texts[pd.Series(values[texts.index]).duplicated(keep=False).to_numpy()]
    if len(equal) and texts.str.fullmatch(r"[0-9]+\.[0-9]+").all():
        return f"both {a_few(sorted(equal)[:2])}"
    return ""


def _likely_kind(cells: Cells) -> Kind:
    seen = cells.glance()
    texts = [text for text in seen if text not in NO_VALUE]
    if seen and not texts:  # the glance met only words such as NA
        texts = cells.without(NO_VALUE).glance()
        if not texts and cells.found(BLANK_WORDS | BLANK_SIGNS) != {"NA"}:
            return "category"
    if _are_times_of_day(texts):
        return "category"
    if 2 * sum(numbers.parse(text) is not None for text in texts) >= len(texts):
        return "number"
    return "date" if 2 * sum(map(dates.is_date, texts)) >= len(texts) else "category"


def _are_times_of_day(texts: list[str]) -> bool:
    """Say whether a few times repeat, as levels do. Durations hardly repeat, or pass 24 hours."""
    clocks = [clock for text in texts if (clock := numbers.DURATION.fullmatch(text))]
    within_a_day = all(int(clock[2]) < 24 for clock in clocks)
    return 2 * len(clocks) > len(texts) and within_a_day and 2 * len(set(texts)) <= len(texts)


def _are_few(stray: Mask, cells: Cells) -> bool:
    """Say whether the odd cells are slips, and not levels like the "3+" of 0, 1, 2, 3+."""
    strays, filled = int(cells.counts[stray].sum()), int(cells.counts.sum())
    stray_texts = cells.texts[stray].nunique()
    few_values = cells.texts[~stray & (cells.counts > 0)].nunique() <= FEW_VALUES
    strays_repeat = strays > max(stray_texts, filled / 100)
    if few_values and (strays_repeat or cells.texts[stray].str.fullmatch(_BAND).all()):
        return False
    lettered = cells.texts.str.fullmatch("[0-9]+[A-Za-z]").to_numpy() & (cells.counts > 0)
    if (lettered & stray).any() and (lettered & ~stray).any():  # beside 30F, 25M is not 25 million
        return False
    if not few_values and stray_texts <= 2:  # one word, such as "unknown", stands for a blank
        return 2 * strays < filled
    return strays <= max(2, STRAY_SHARE * filled) and 4 * strays <= filled


def whole_if_possible(values: NDArray[Any]) -> NDArray[Any]:
    """Return integers if all the values are whole, so that 12 and 12.0 give the same column."""
    if values.dtype.kind == "f" and _all_whole(values[:GLANCE]) and _all_whole(values):
        return values.astype(np.int64)
    return values


def _all_whole(values: NDArray[Any]) -> bool:
    return bool(((values == np.round(values)) & (np.abs(values) < numbers.EXACT_BELOW)).all())
