"""The names, levels, numbers and dates in a split, as people type them."""

import re
from collections.abc import Iterable

from ..errors import ReadError, RuleError
from ..features import Feature
from ..reading.typed import typed_values
from ..spelling import Spellings
from ..text import exact_text

QUOTES = ('""', "''", "``", "“”", "‘’", "„“", "«»", "[]")
BRACKETS = ("{}", "[]", "()")
SEPARATORS = (re.compile(","), re.compile(r"[,;|]|\sor\s", re.IGNORECASE))
MOST_NAMES_LISTED = 20


def find_name(names: Spellings, typed: str) -> str | None:
    """Return the column or the level that was typed, with or without quotes."""
    texts = typed, typed.strip(), unwrapped(typed.strip(), QUOTES)
    found = [(text, matches) for text in texts if (matches := names.matches(text))]
    for text, matches in sorted(found, key=lambda each: each[1] != [each[0]]):  # an exact spelling first
        if len(matches) > 1:
            raise RuleError(f'"{text.strip()}" could be "{matches[0]}" or "{matches[1]}". Type it exactly.')
        return matches[0]
    return None


def unwrapped(text: str, pairs: Iterable[str]) -> str:
    return text[1:-1] if len(text) > 1 and text[0] + text[-1] in pairs else text


def read_levels(feature: Feature, typed: str) -> tuple[str, ...]:
    """Read one level, or a list of them. A level may itself hold commas or braces."""
    if typed.strip() in feature.position_of:
        return (typed.strip(),)
    inner = unwrapped(typed.strip(), BRACKETS)
    for listing in (typed, inner):
        if level := find_name(feature.spellings, listing):
            return (level,)
        for separator in SEPARATORS:
            if levels := _read_list(feature, listing, separator):
                return tuple(sorted(set(levels), key=feature.position_of.__getitem__))
    unknown = next((item for item in inner.split(",") if not find_name(feature.spellings, item)), inner)
    listed = ", ".join(feature.levels[:MOST_NAMES_LISTED])
    if len(feature.levels) > MOST_NAMES_LISTED:
        listed += ", …"
    raise RuleError(f'"{feature.name}" has no level "{unknown.strip()}". Its levels are: {listed}.')


def _read_list(feature: Feature, listing: str, separator: re.Pattern[str]) -> list[str]:
    """Return the only way to cut the listing into levels, or nothing if there is no way."""
    gaps = [(0, 0), *(gap.span() for gap in separator.finditer(listing)), (len(listing), len(listing))]
    widest = 1 + max((len(separator.findall(level)) for level in feature.levels), default=0)
    # For each gap: in how many ways the text before it can be read, and the last level of one of them.
    ways, last = [1] + [0] * (len(gaps) - 1), {}
    for end in range(1, len(gaps)):
        for start in range(max(end - widest, 0), end):
            if ways[start] and (
                level := find_name(feature.spellings, listing[gaps[start][1] : gaps[end][0]])
            ):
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


def read_value(feature: Feature, typed: str) -> float:
    """Return the number or the date that a split compares with, in the feature's own units."""
    text = unwrapped(typed.strip(), QUOTES)
    try:
        values = typed_values(feature, text)
    except ReadError as error:
        raise RuleError(str(error)) from None
    if len(values) > 1 and "," not in text:
        return min(values, key=abs)  # we print rules with a decimal point, and they must read back
    # "1,250" may be 1.25 or 1250. Usually only one of them would divide the rows.
    dividing = [each for each in values if (feature.values <= each).any() and (feature.values >= each).any()]
    if len(values) > 1 and len(dividing) != 1:
        first, second = map(exact_text, sorted(values, key=abs))
        raise RuleError(f'"{text}" could be {first} or {second}. Type one of those.')
    return (dividing or values)[0]
