"""The names, levels, numbers and dates in a split, as people type them."""

import re
import unicodedata
import warnings
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise

import pandas as pd

from ..errors import DataError, RuleError
from ..features import Feature
from ..reading.numbers import parse, readings, same_unit
from ..text import exact_text

QUOTES = ('""', "''", "``", "“”", "‘’", "„“", "«»", "[]")
BRACKETS = ("{}", "[]", "()")
SEPARATORS = (re.compile(","), re.compile(r"[,;|]|\sor\s", re.IGNORECASE))
MOST_NAMES_LISTED = 20

# A level may be typed as any word that means the same: "a1 = True" for a column of T and F.
SYNONYMS = (("true", "t", "yes", "y", "1"), ("false", "f", "no", "n", "0"))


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
    if level := _synonym(feature, inner):
        return (level,)
    unknown = next((item for item in inner.split(",") if not names.find(item)), inner)
    listed = ", ".join(feature.levels[:MOST_NAMES_LISTED])
    if len(feature.levels) > MOST_NAMES_LISTED:
        listed += ", …"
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


def _synonym(feature: Feature, typed: str) -> str | None:
    """Only in a column of two levels, one that means yes and one that means no."""
    found = [[level for level in feature.levels if level.casefold() in words] for words in SYNONYMS]
    if len(feature.levels) == 2 and all(found):
        for words, levels in zip(SYNONYMS, found, strict=True):
            if unwrapped(typed.strip(), QUOTES).casefold() in words:
                return levels[0]
    return None


def read_value(feature: Feature, typed: str) -> float:
    """A number or a date, in the feature's own units."""
    text = unwrapped(typed.strip(), QUOTES)
    if feature.kind == "date":
        return _read_date(feature, text)
    numbers = [float(each) for each in readings(text)]
    if not numbers:
        raise RuleError(f'"{feature.name}" is compared with a number, and "{text}" is not one.')
    _require_unit(feature, text)
    if len(numbers) == 1:
        return numbers[0]
    # "1,250" may be 1.25 or 1250. Usually only one of them would divide the rows.
    dividing = [each for each in numbers if (feature.values <= each).any() and (feature.values >= each).any()]
    if len(dividing) != 1:
        first, second = map(exact_text, numbers)
        raise RuleError(f'"{text}" could be {first} or {second}. Type one of those.')
    return dividing[0]


def _require_unit(feature: Feature, text: str) -> None:
    number, own = parse(text.strip()), feature.written.unit
    if number and number.unit and own and not same_unit(number.unit, own):
        raise RuleError(f'"{feature.name}" is in {own}, and "{text}" is not. Convert it first.')


def _read_date(feature: Feature, text: str) -> float:
    dates: list[object] = [text]
    if not re.match(r"\d{4}-", text):
        with warnings.catch_warnings(action="ignore"):  # pandas warns when only one order makes sense
            dates = [pd.to_datetime(text, dayfirst=order, errors="coerce") for order in (True, False)]
    if re.search(r"\d{4}", text) and all(one == other for one, other in pairwise(dates)):
        with suppress(DataError):
            return float(feature.read(pd.Series(dates)).values[0])
    raise RuleError(f'"{text}" is not clear as a date. Write the year, month and day, as in 2024-12-31.')
