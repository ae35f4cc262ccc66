"""This module decides which levels of a category mean the same, and what order they have."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..features import natural_order
from ..spelling import is_allele_code, plain_spelling
from .cells import Cells

MAX_POOLED_LEVELS = 10_000  # above this, sorting the levels costs more than pooling them saves
SHORT_WORDS = {"no", "ja", "si", "sí", "ok", "da", "ne", "да", "ні", "on", "up"}
_SCALES = (
    "xxs xs s m l xl xxl xxxl",
    "none,very low,vlow,low,mid,med,medium,moderate,normal,high,very high,vhigh",
    "tiny,short,small,med,medium,average,big,large,tall,huge",
    "cold,cool,mild,warm,hot",
    "child,young,youth,adult,middle,middle aged,middle_aged,middle-aged,old,senior",
    "very bad,bad,poor,fair,average,good,very good,excellent",
    "never,rarely,sometimes,often,always",
    "strongly disagree,disagree,neutral,agree,strongly agree",
    "first,second,third,fourth,fifth",
)


def are_one_word(spellings: Collection[str]) -> bool:
    """Say whether look-alikes plainly mean the same, as Yes and yes do. Codes such as AA and aa may not."""
    cased = {" ".join(unicodedata.normalize("NFKC", text).split()).removesuffix(".") for text in spellings}
    if len(cased) == 1:
        return True
    word = plain_spelling(min(cased))
    usual = all(text in (text.lower(), text.upper(), text.capitalize(), text.title()) for text in cased)
    long_enough = word in SHORT_WORDS or re.search(r"[^\W\d_]{3}", word) is not None
    return usual and long_enough and not is_allele_code(word)


def likely_order(levels: Iterable[str]) -> tuple[str, ...]:
    """Guess an order for the user to correct: a well-known scale, or else as in a dictionary."""
    ordered = sorted(levels, key=natural_order)
    for scale in _SCALES:
        steps = scale.split("," if "," in scale else " ")
        if all(plain_spelling(level) in steps for level in ordered):
            return tuple(sorted(ordered, key=lambda level: steps.index(plain_spelling(level))))
    return tuple(ordered)


def as_levels(cells: Cells, merges: Mapping[str, str], order: Sequence[str] | None) -> Any:
    """Return the cells as a category. Levels that `order` leaves out come after those that it names."""
    texts = cells.texts.replace(dict(merges)) if merges else cells.texts
    if len(texts) > MAX_POOLED_LEVELS and order is None:
        return texts.array.take(cells.codes, allow_fill=True)
    codes, levels = pd.factorize(texts.where(cells.counts > 0), sort=True)
    column = pd.Categorical.from_codes(np.append(codes, -1)[cells.codes], levels, validate=False)
    if order is None:
        return column
    named = [level for level in dict.fromkeys(merges.get(level, level) for level in order) if level in levels]
    return column.reorder_categories([*named, *likely_order(levels.difference(named))], ordered=True)
