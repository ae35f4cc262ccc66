"""This module holds a column of text so that each different cell is tidied and judged only once."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Texts: TypeAlias = "pd.Series[str]"
Mask: TypeAlias = NDArray[np.bool_]

_SPREADSHEET_ERRORS = "#N/A #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL! #SPILL! #CALC!".split()
BLANKS = frozenset({"", "?", "n/a", "N/A", "N/a", "NaN", "nan", "NAN", "NaT", "<NA>", *_SPREADSHEET_ERRORS})
# Blanks among numbers, but in a text column they may be a continent or a discount band.
BLANK_WORDS = frozenset(
    {"NA", "na", "N.A.", "n.a.", "None", "none", "NULL", "Null", "null", "missing", "\\N"}
)
# Blanks among numbers only: "-" is a class in many textbooks.
BLANK_SIGNS = frozenset({"-", "--", "---", "–", "—", ".", "..", "..."})
NO_VALUE = BLANKS | BLANK_WORDS | BLANK_SIGNS
USUAL_BLANKS = ("", "?", "NA", "nan")  # those that exported code knows
# Spaces and invisible marks that are not part of a cell's value.
PADDING = " \t\r\n\v\f\u00a0\u2002\u2003\u2009\u200b\u200e\u200f\u202f\u3000\ufeff"
_GUARDED = re.compile(r"'\s*[-+=@](?![^']*'\Z)")  # in '+' the apostrophes are quotation marks
GLANCE = 200
# The type that pandas gives to text. Before pandas 3, asking for "str" turned a blank into the word "nan".
TEXT: Any = pd.Series([""]).dtype


def tidy(text: str) -> str:
    """Return a cell without its padding or the apostrophe that guards a formula, and with whole accents."""
    text = text.strip(PADDING)
    if _GUARDED.match(text):
        text = text[1:].lstrip(PADDING)
    return unicodedata.normalize("NFC", text)


@dataclass(frozen=True, eq=False)
class Cells:
    texts: Texts  # may hold repeats, and texts that no row uses
    codes: NDArray[np.intp]  # each row's position in `texts`; -1 for a blank

    @classmethod
    def of(cls, column: "pd.Series[Any]") -> "Cells":
        codes: NDArray[Any]
        if column.iloc[:: len(column) // (10 * GLANCE) + 1].is_unique:  # nothing to gain by pooling
            codes, distinct = np.where(column.isna(), -1, np.arange(len(column))), pd.Index(column.fillna(""))
        else:
            codes, distinct = pd.factorize(column)
        texts = pd.Series(distinct, dtype=TEXT)
        texts = texts.str.strip(PADDING)
        if texts.str.contains("^'|[^\t-~]").any():
            texts = texts.map(tidy)
        return cls(texts, codes).without(BLANKS)

    @cached_property
    def counts(self) -> NDArray[np.intp]:
        """Count the rows that hold each text."""
        return np.bincount(self.codes + 1, minlength=len(self.texts) + 1)[1:]

    def glance(self) -> list[str]:
        """Return some filled cells, from the top of the column to the bottom."""
        filled = self.codes[self.codes >= 0]
        return self.texts.iloc[filled[:: len(filled) // GLANCE + 1]].tolist()

    def found(self, words: frozenset[str]) -> frozenset[str]:
        return frozenset(self.texts[self.texts.isin(words) & (self.counts > 0)])

    def without(self, words: frozenset[str]) -> "Cells":
        """Return the same column with these words made blank."""
        hit = self.texts.isin(words).to_numpy()
        return Cells(self.texts, np.where(self.rows(hit), -1, self.codes)) if hit.any() else self

    def rows(self, chosen: Mask) -> Mask:
        """Return the rows that hold one of the chosen texts."""
        return np.append(chosen, False)[self.codes]

    def by_row(self, values: NDArray[Any]) -> NDArray[Any]:
        """Turn a value for each text into one for each row, with NaN or NaT for a blank."""
        return np.asarray(pd.api.extensions.take(values, self.codes, allow_fill=True))

    def take(self, rows: Mask) -> "Cells":
        return Cells(self.texts, self.codes[rows])
