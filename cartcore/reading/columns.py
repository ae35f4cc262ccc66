"""Judging what kind of column some cells make, and converting them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import dates, numbers
from .cells import BLANK_SIGNS, BLANK_WORDS, GLANCE, NO_VALUE, Cells, Mask
from .notes import listed
from .options import Kind

STRAY_SHARE = 0.05
FEW_VALUES = 10
_BAND = r"[<>≤≥]=? ?[0-9]+|[0-9]+ ?(?:\+|(?:or )?more|- ?[0-9]+)"
MAX_POOLED_LEVELS = 10_000  # above this, sorting the levels costs more than pooling them saves


@dataclass(frozen=True)
class Conventions:
    """How the file writes numbers and dates, for columns whose own cells do not show it."""

    decimal: str
    decimal_settled: bool  # by the user, or by other cells
    day_first: bool | None


@dataclass(frozen=True, eq=False)
class Column:
    kind: Kind
    values: Any = None  # a category's come later: they depend on the blank words of other columns
    remarks: list[str] = field(default_factory=list)
    strays: Mask | None = None
    blank_words: frozenset[str] = frozenset()
    day_first: bool | None = None
    decimal: str | None = None
    unit: str = ""


def judge(cells: Cells, wanted: Kind | None, conventions: Conventions) -> Column:
    """Numbers or dates if all but a few of the cells are; otherwise a category."""
    kind = wanted or _likely_kind(cells)
    if kind == "category":
        return Column(kind)
    blank_words = cells.found(BLANK_WORDS | BLANK_SIGNS)
    cells = cells.without(blank_words)
    day_first, mark, unit = None, None, ""
    if kind == "date":
        values, day_first, remarks = dates.read_dates(cells, conventions.day_first)
    else:
        values, exact, remarks, mark, unit = numbers.read_numbers(
            cells, conventions.decimal, conventions.decimal_settled
        )
        if not exact and wanted is None:
            return Column("category", remarks=["the numbers are too long to keep exactly, so they stay text"])
        if not exact:
            remarks.append("the longest numbers were rounded to about 16 digits")
    stray = np.isnan(values) & (cells.counts > 0)
    if wanted is None and stray.any() and not _are_few(stray, cells):
        examples = listed(cells.texts[stray].unique(), 3)
        return Column("category", remarks=[f"cells such as {examples} are not {kind}s, so it is a category"])
    filled = np.asarray(pd.api.extensions.take(values, cells.codes, allow_fill=True))
    strays = cells.rows(stray) if stray.any() else None
    return Column(kind, whole_if_possible(filled), remarks, strays, blank_words, day_first, mark, unit)


def _likely_kind(cells: Cells) -> Kind:
    seen = cells.glance()
    texts = [text for text in seen if text not in NO_VALUE]
    if seen and not texts:  # the glance met only words such as NA
        texts = cells.without(NO_VALUE).glance()
        if not texts and cells.found(BLANK_WORDS | BLANK_SIGNS) != {"NA"}:
            return "category"
    if 2 * sum(numbers.parse(text) is not None for text in texts) >= len(texts):
        return "number"
    return "date" if 2 * sum(map(dates.is_date, texts)) >= len(texts) else "category"


def _are_few(stray: Mask, cells: Cells) -> bool:
    """Whether the odd cells are slips, and not levels like the "3+" of 0, 1, 2, 3+."""
    strays, filled = int(cells.counts[stray].sum()), int(cells.counts.sum())
    stray_texts = cells.texts[stray].nunique()
    few_values = cells.texts[~stray & (cells.counts > 0)].nunique() <= FEW_VALUES
    if few_values and (
        strays > max(stray_texts, filled / 100) or cells.texts[stray].str.fullmatch(_BAND).all()
    ):
        return False
    if not few_values and stray_texts <= 2:  # one word, such as "unknown", stands for a blank
        return 2 * strays < filled
    return strays <= max(2, STRAY_SHARE * filled) and 4 * strays <= filled


def whole_if_possible(values: NDArray[Any]) -> NDArray[Any]:
    """12 and 12.0 give the same column."""
    if values.dtype.kind == "f" and _all_whole(values[:GLANCE]) and _all_whole(values):
        return values.astype(np.int64)
    return values


def _all_whole(values: NDArray[Any]) -> bool:
    return bool(((values == np.round(values)) & (np.abs(values) < numbers.EXACT_BELOW)).all())


def as_levels(cells: Cells, merges: Mapping[str, str]) -> Any:
    texts = cells.texts.replace(dict(merges)) if merges else cells.texts
    if len(texts) > MAX_POOLED_LEVELS:
        return texts.array.take(cells.codes, allow_fill=True)
    codes, levels = pd.factorize(texts.where(cells.counts > 0), sort=True)
    return pd.Categorical.from_codes(np.append(codes, -1)[cells.codes], levels, validate=False)
