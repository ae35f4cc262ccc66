"""This module reads dates in their usual spellings. Each is rewritten year first, and pandas parses that."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..text import DAY
from .cells import TEXT, Cells, Texts
from .notes import quoted

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DAY, _YEAR, _ORDINAL = "([12][0-9]|3[01]|0?[1-9])", "([0-9]{4}|[0-9]{2})", "(?:st|nd|rd|th)?"
_WEEKDAY = r"(?:(?i:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?"
_PADDED_DAY = "([12][0-9]|3[01]|0[1-9])"
_ZONE = r"(?:Z| ?UTC| ?[-+][0-9]{2}(?::?[0-9]{2})?)"
_TIME = rf"((?:T|,? +)[0-9]{{1,2}}:[0-9]{{2}}(?::[0-9]{{2}}(?:\.[0-9]+)?)?(?: ?[AaPp][Mm])?{_ZONE}?)?"
ISO = r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[T ][0-9]{2}:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]{1,6})?)?)?"
# With points, a short year needs dd.mm.yy in full, or version numbers would pass.
_EITHER_ORDER = (
    rf"{_DAY}[-/]{_DAY}[-/]{_YEAR}{_TIME}",
    rf"{_DAY}\.{_DAY}\.([0-9]{{4}}){_TIME}",
    rf"{_PADDED_DAY}\.{_PADDED_DAY}\.([0-9]{{2}}){_TIME}",
)
_FIXED_ORDER = {
    rf"([0-9]{{4}})[-/.]{_DAY}[-/.]{_DAY}{_TIME}": r"\1-\2-\3\4",
    rf"{_WEEKDAY}{_DAY}{_ORDINAL}\.?[- ]?({_MONTH})[-,.]? ?{_YEAR}{_TIME}": r"\3-\2-\1\4",
    rf"{_WEEKDAY}({_MONTH})\.? {_DAY}{_ORDINAL},? ([0-9]{{4}}){_TIME}": r"\3-\1-\2\4",
    rf"({_MONTH})[- ]([0-9]{{4}})": r"\2-\1-1",
    r"((?:19|20)[0-9]{2})[-/](0[1-9]|1[0-2])": r"\1-\2-1",
}
# These pass for numbers, so they are met only in a column marked as dates, or among other dates.
_ALL_DIGITS = {r"([12][0-9]{3})([0-9]{2})([0-9]{2})": r"\1-\2-\3", r"((?:1[5-9]|20)[0-9]{2})": r"\1-1-1"}
_SERIAL_DAY = r"[1-7][0-9]{4}(?:\.[0-9]+)?"
SERIAL_ORIGIN = np.datetime64("1899-12-30", "us")  # spreadsheets count days from here
_ANY_DATE = re.compile("|".join([*_EITHER_ORDER, *_FIXED_ORDER]))
_TWO_NUMBERS = re.compile(r"([0-9]{1,2})[-/.]([0-9]{1,2})[-/.]")


class Dates(NamedTuple):
    values: NDArray[np.datetime64]  # one for each of the column's texts; NaT where it is no date
    day_first: bool | None  # None where the question did not arise
    remarks: list[str]
    shown: bool | None = None  # the order, if the column's own cells show it
    doubtful: str | None = None  # a cell that the other order would read as another date


def is_date(text: str) -> bool:
    return _ANY_DATE.fullmatch(text) is not None


def order_shown(texts: Iterable[str]) -> bool | None:
    """Say whether the day comes first, if a number above 12 shows it."""
    pairs = [found for text in texts if (found := _TWO_NUMBERS.match(text)) and is_date(text)]
    lead = sum((int(pair[1]) > 12) - (int(pair[2]) > 12) for pair in pairs)
    return lead > 0 if lead else None


def read_dates(cells: Cells, usual_order: bool | None) -> Dates:
    """A column's own cells decide whether the day comes first; `usual_order` serves where they cannot."""
    texts = cells.texts
    ready = texts.str.fullmatch(ISO).to_numpy()
    values = _parse(texts.where(ready, ""))
    others = texts[~ready & (cells.counts > 0)]
    if others.empty:
        return Dates(values, None, [])

    two_ways = others[others.str.fullmatch("|".join(_EITHER_ORDER))]
    shown = order_shown(two_ways.str.replace(r"[T, ].*", "", regex=True).unique())
    day_first = next(order for order in (shown, usual_order, True) if order is not None)
    values[others.index] = _parse_any(others, day_first)
    remarks = []
    if len(serials := others[others.str.fullmatch(_SERIAL_DAY)]):
        seconds = np.round(serials.astype("float64").to_numpy() * DAY).astype("timedelta64[s]")
        values[serials.index] = SERIAL_ORIGIN + seconds
        remarks.append(f"numbers such as {serials.iloc[0]} were read as a spreadsheet's count of days")
    doubtful = next(filter(_reads_both_ways, two_ways), None)
    if len(two_ways):
        example = quoted(doubtful or two_ways.iloc[0])
        remarks.append(f"dates such as {example} were read {order_name(day_first)}")
        if doubtful and shown is None and usual_order is None:
            remarks[-1] += ", but they are ambiguous; if that is wrong, set the date order"
    if others.str.contains(rf":[0-9.]+{_ZONE}$").any():
        remarks.append("times with a zone were converted to UTC")
    return Dates(values, day_first if len(two_ways) else None, remarks, shown, doubtful)


def order_name(day_first: bool) -> str:
    return "day first" if day_first else "month first"


def _reads_both_ways(text: str) -> bool:
    first, second = map(int, re.split("[-/.]", text)[:2])
    return first != second and max(first, second) <= 12


def _parse_any(texts: Texts, day_first: bool) -> NDArray[np.datetime64]:
    rewrites = dict.fromkeys(_EITHER_ORDER, r"\3-\2-\1\4" if day_first else r"\3-\1-\2\4") | _FIXED_ORDER
    iso = pd.Series("", texts.index, dtype=TEXT)
    for pattern, rewrite in (rewrites | _ALL_DIGITS).items():
        if (fits := texts.str.fullmatch(pattern)).any():
            iso[fits] = texts[fits].str.replace(f"^{pattern}$", rewrite, regex=True)
    if iso.str.contains("-[A-Za-z]").any():
        for number, month in enumerate(MONTHS, start=1):
            iso = iso.str.replace(f"(?i)-{month}[a-z]*-", f"-{number}-", regex=True)
    # Two-digit years run from 1969 to 2068, as in POSIX.
    iso = iso.str.replace("^(69|[7-9][0-9])-", r"19\1-", regex=True)
    iso = iso.str.replace("^([0-9]{2})-", r"20\1-", regex=True)
    afternoon = iso.str.contains(" (?:0?[0-9]|1[0-2]):.*[Pp][Mm]").to_numpy()
    iso = iso.str.replace(" 12(:.*[AaPp][Mm])", r" 00\1", regex=True)
    iso = iso.str.replace(" ?[AaPp][Mm]| ?UTC|,", "", regex=True).str.replace(" +", " ", regex=True)
    moments = _parse(iso.str.replace(r"(\.[0-9]{6})[0-9]+", r"\1", regex=True))
    moments[afternoon] += np.timedelta64(12, "h")
    return moments


def _parse(iso: Texts) -> NDArray[np.datetime64]:
    moments = pd.to_datetime(iso, format="ISO8601", errors="coerce", utc=True, cache=False)
    return moments.dt.tz_localize(None).to_numpy("datetime64[us]", copy=True)
