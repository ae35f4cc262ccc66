"""The names, levels, numbers and dates in a split, as people type them."""

import re
import unicodedata
import warnings
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from itertools import pairwise

import pandas as pd

from ..errors import DataError, RuleError
from ..features import Feature

QUOTES = ('""', "''", "``", "“”", "‘’", "„“", "«»", "[]")
BRACKETS = ("{}", "[]", "()")
SEPARATORS = (re.compile(","), re.compile(r"[,;|]|\sor\s", re.IGNORECASE))
MOST_NAMES_LISTED = 20

EXPONENT = r"(?:e[+-]?\d{1,3})?"
# Each way to write a number: its pattern, and what turns it into the plain form.
NOTATIONS: tuple[tuple[str, dict[str, str]], ...] = (
    (rf"(?:\d+\.?\d*|\.\d+){EXPONENT}", {}),
    (rf"\d*,\d+{EXPONENT}", {",": "."}),
    (r"[1-9]\d{0,2}(?:[, ']\d{3})+(?:\.\d*)?", {",": "", " ": "", "'": ""}),
    (r"[1-9]\d{0,2}(?:[. ]\d{3})+,\d+", {".": "", " ": "", ",": "."}),
)


class Names:
    """Finds a column or a level: as it is written, else in any letter case and spacing."""

    def __init__(self, names: Iterable[str]) -> None:
        self._exact = dict.fromkeys(names)
        self._loose: dict[str, list[str]] = {}
        for name in self._exact:
            self._loose.setdefault(_folded(name), []).append(name)

    def find(self, typed: str) -> str | None:
        spellings = typed, typed.strip(), unwrapped(typed.strip(), QUOTES)
        for spelling in spellings:
            if spelling in self._exact:
                return spelling
        for spelling in spellings:
            alike = self._loose.get(_folded(spelling), [])
            if len(alike) > 1:
                raise RuleError(
                    f'"{spelling.strip()}" could be "{alike[0]}" or "{alike[1]}". Type it exactly.'
                )
            if alike:
                return alike[0]
        return None


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split())


def unwrapped(text: str, pairs: Iterable[str]) -> str:
    return text[1:-1] if len(text) > 1 and text[0] + text[-1] in pairs else text


def read_levels(feature: Feature, typed: str) -> tuple[str, ...]:
    """One level, or a list of them. A level may itself hold commas or braces."""
    names = Names(feature.levels)
    if typed.strip() in feature.position_of:
        return (typed.strip(),)
    inner = unwrapped(typed.strip(), BRACKETS)
    for listing in (typed, inner):
        if level := names.find(listing):
            return (level,)
        for separator in SEPARATORS:
            if levels := _read_list(feature, names, listing, separator):
                return tuple(sorted(set(levels), key=feature.position_of.__getitem__))
    unknown = next((item for item in inner.split(",") if not names.find(item)), inner)
    listed = ", ".join(feature.levels[:MOST_NAMES_LISTED]) + ", …" * (len(feature.levels) > MOST_NAMES_LISTED)
    raise RuleError(f'"{feature.name}" has no level "{unknown.strip()}". Its levels are: {listed}.')


def _read_list(feature: Feature, names: Names, listing: str, separator: re.Pattern[str]) -> list[str]:
    """The only way to cut the listing into levels, or nothing if there is no way."""
    gaps = [(0, 0), *(gap.span() for gap in separator.finditer(listing)), (len(listing), len(listing))]
    widest = 1 + max((len(separator.findall(level)) for level in feature.levels), default=0)
    # For each gap: in how many ways the text before it can be read, and the last level of one of them.
    ways, last = [1] + [0] * (len(gaps) - 1), {}
    for end in range(1, len(gaps)):
        for start in range(max(end - widest, 0), end):
            if ways[start] and (level := names.find(listing[gaps[start][1] : gaps[end][0]])):
                ways[end], last[end] = min(ways[end] + ways[start], 2), (start, level)
    if ways[-1] > 1:
        raise RuleError(
            f'Some levels of "{feature.name}" hold commas, so that list can be read in two ways. '
            "Put each level in quotes."
        )
    levels, end = [], len(gaps) - 1
    while end in last:
        end, level = last[end]
        levels.append(level)
    return levels


def number_readings(typed: str) -> list[Decimal]:
    """What a text can mean as a number, with its digits kept. "1,250" has two readings."""
    text = unicodedata.normalize("NFKC", typed).strip().lower().replace("−", "-").replace("–", "-")
    sign, digits = (text[0], text[1:].lstrip()) if text.startswith(("-", "+")) else ("", text)
    return [
        Decimal(sign + digits.translate(str.maketrans(plain)))
        for pattern, plain in NOTATIONS
        if re.fullmatch(pattern, digits)
    ]


def read_value(feature: Feature, typed: str) -> float:
    """A number or a date, in the feature's own units."""
    text = unwrapped(typed.strip(), QUOTES)
    if feature.kind == "date":
        return _read_date(feature, text)
    readings = number_readings(text.strip("$£€ "))
    if len(readings) > 1:
        first, second = readings[:2]
        raise RuleError(f'"{text}" could be {first.normalize():f} or {second}. Type one of those.')
    if not readings:
        raise RuleError(f'"{feature.name}" is compared with a number, and "{text}" is not one.')
    return float(readings[0])


def _read_date(feature: Feature, text: str) -> float:
    readings: list[object] = [text]
    if not re.match(r"\d{4}-", text):
        with warnings.catch_warnings(action="ignore"):  # pandas warns when only one order makes sense
            readings = [pd.to_datetime(text, dayfirst=order, errors="coerce") for order in (True, False)]
    if re.search(r"\d{4}", text) and all(one == other for one, other in pairwise(readings)):
        with suppress(DataError):
            return float(feature.read(pd.Series(readings)).values[0])
    raise RuleError(f'"{text}" is not clear as a date. Write the year, month and day, as in 2024-12-31.')
