"""This module reads numbers as people write them: 1,234.5 and 1.234,5, $12, 15%, (3.2), 12 kg, 125K."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..text import exact_text
from .cells import GLANCE, TEXT, Cells, Texts
from .notes import quoted

DOUBTFUL = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")  # 1,234 is about one, or about a thousand
PLAIN = {
    mark: re.compile(rf"[-+]?(?:[0-9]+(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE][-+]?[0-9]+)?")
    for mark in ".,"
}
_GROUPED = {
    mark: re.compile(rf"[1-9][0-9]{{0,2}}([{other} '’])(?:[0-9]{{2,3}}\1)*[0-9]{{3}}(?:[{mark}][0-9]*)?")
    for mark, other in (".,", ",.")
}
_CURRENCY = r"(?:US|[RACS]|HK|NZ)?\$|[€£¥₹₩₽₺₪฿]|USD|EUR|GBP|CHF|JPY|INR|Rs\.?|kr\.?|zł"
# These may touch the number. Any other word needs a space, or 1st and 3b would be numbers.
_UNITS = (
    r"°[CF]?|[kcm]m|[km]g|m?[lL]|lbs?|oz|ft|[mgh]|mph|km/h|cc|hp|kWh?|[kKMGT]B"
    r"|yrs?|years?|months?|weeks?|days?|hrs?|hours?|mins?|secs?|ms"
)
_OUT_OF = r"(?<=\.[0-9]{2}) / [0-9]+"  # a quiz's score, as in 7.00 / 10
_SAME_UNITS = {"yr": "year", "hr": "h", "hour": "h", "Kg": "kg", "KG": "kg", "EUR": "€"}
_ZEROS = {"k": 3, "K": 3, "M": 6, "m": 6, "B": 9, "bn": 9}
_DRESSED = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<currency>{_CURRENCY})? ?(?P<inner>[-+]?)(?P<open>\()?"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,'’]| (?=[0-9]))*(?:[eE][-+]?[0-9]+)?)"
    r"(?P<scale>(?(currency)(?:[kKmMB]|bn)|[kKM])(?![a-zA-Z]))?(?(open)\))(?P<after>-?)"
    rf"(?P<unit> ?(?:%|{_CURRENCY}|{_UNITS})| [^\W\d_][\w/]{{0,11}}|{_OUT_OF})?"
)
_ACCOUNTING_ZERO = re.compile(rf"({_CURRENCY}) *-|- *({_CURRENCY})")
DURATION = re.compile(r"(-?)([0-9]{1,6}):([0-5][0-9]):([0-5][0-9](?:\.[0-9]+)?)")
_INFINITY = re.compile(r"([-+]?)(?:inf|infinity|∞)", re.IGNORECASE)
LONGEST_NUMBER = 400
EXACT_BELOW = 2**53  # float64 holds every whole number up to here


class Number(NamedTuple):
    """This is one cell, as it reads with a decimal point and with a decimal comma, and its unit."""

    point: str | None
    comma: str | None
    unit: str = ""
    scaled: bool = False  # its digits are not its value, as in 125K or 1:30:00

    @property
    def mark(self) -> str | None:
        """Return the decimal mark, if only one fits."""
        if self.point and self.comma:
            return None
        return "." if self.point else ","

    @property
    def is_doubtful(self) -> bool:
        return self.read(".") != self.read(",")

    def read(self, mark: str) -> str:
        """Read the number by this decimal mark if that fits, and otherwise by the other."""
        preferred = self.point if mark == "." else self.comma
        return preferred or self.point or self.comma or ""


class Numbers(NamedTuple):
    values: NDArray[Any]  # one for each of the column's texts; NaN where it is no number
    exact: bool  # false if whole numbers were too long to keep every digit
    remarks: list[str]
    mark: str | None  # the decimal mark; None if no cell has a point or a comma
    unit: str
    shown: str | None  # the mark, if the column's own cells show it
    doubtful: str | None  # a cell that the other mark would read differently


def readings(typed: str) -> list[Decimal]:
    """Return what a typed number can mean, with its digits kept and any unit taken off: "15%" is 15.

    "1,250" has two readings, 1.250 and then 1250. A typed point is always a decimal mark if it can be.
    """
    number = parse(typed.strip())
    if number is None or not re.fullmatch(f"(?:{_CURRENCY})?(?:%|{_UNITS})?", number.unit):
        return []  # an unknown word, as in "5 million", may change the value
    texts = [number.read(","), number.read(".")] if "," in typed else [number.read(".")]
    return [Decimal(text) for text in dict.fromkeys(texts) if not re.search("inf|[eE][-+]?[0-9]{4}", text)]


def is_currency(unit: str) -> bool:
    return re.fullmatch(_CURRENCY, unit) is not None


def parse(text: str) -> Number | None:
    if len(text) > LONGEST_NUMBER:
        return None
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-")
    if zero := _ACCOUNTING_ZERO.fullmatch(text):
        return Number("0", "0", zero[1] or zero[2])
    bracketed = text.startswith("(") and text.endswith(")")
    parts = _DRESSED.fullmatch(text[1:-1] if bracketed else text)
    if parts is None:
        return _duration_or_infinity(text)
    after = "" if parts["digits"][-1] in ".," else parts["after"]  # the dash of "12,-" means no cents
    signs = parts["sign"] + parts["inner"] + after
    if bracketed or parts["open"]:
        signs += "-"
    point, comma = _bare(parts["digits"], "."), _bare(parts["digits"], ",")
    if len(signs) > 1 or not (point or comma):
        return None
    unit = (parts["currency"] or "") + (parts["unit"] or "").strip()
    if scale := parts["scale"]:
        if "e" in parts["digits"].lower():
            return None
        point, comma = (text and f"{Decimal(text).scaleb(_ZEROS[scale]):f}" for text in (point, comma))
    return Number(point and signs + point, comma and signs + comma, unit, bool(scale))


def _duration_or_infinity(text: str) -> Number | None:
    if clock := DURATION.fullmatch(text):
        minutes = clock[1] + exact_text(60 * int(clock[2]) + int(clock[3]) + float(clock[4]) / 60)
        return Number(minutes, minutes, "min", scaled=True)
    infinity = _INFINITY.fullmatch(text)
    return infinity and Number(infinity[1] + "inf", infinity[1] + "inf")


def _bare(digits: str, mark: str) -> str | None:
    if grouped := _GROUPED[mark].fullmatch(digits):
        digits = digits.replace(grouped[1], "")
    return digits.replace(",", ".") if PLAIN[mark].fullmatch(digits) else None


def mark_shown(texts: Iterable[str]) -> str | None:
    """Return the decimal mark that most of these cells can only be using."""
    marks = Counter(number.mark for number in map(parse, texts) if number and number.mark)
    return max(marks, key=marks.__getitem__, default=None)


def read_numbers(cells: Cells, usual_mark: str, settled: bool, unit: str | None = None) -> Numbers:
    """A column's own cells decide its decimal mark and unit; `usual_mark` serves where they cannot."""
    texts, used = cells.texts, cells.counts > 0
    doubtless = ~texts.str.fullmatch(DOUBTFUL.pattern)
    plain = used & (texts.str.fullmatch(PLAIN["."].pattern) & doubtless).to_numpy()
    others = np.flatnonzero(used & ~plain)
    pairs = zip(others.tolist(), map(parse, texts.iloc[others].tolist()), strict=True)
    parsed = {position: number for position, number in pairs if number}
    unit = _unit(parsed, cells) if unit is None else unit
    parsed = {i: number for i, number in parsed.items() if not number.unit or same_unit(number.unit, unit)}

    marks = Counter(number.mark for number in parsed.values())
    marks["."] += int(texts[plain].str.contains(".", regex=False).sum())
    shown = None if marks["."] == marks[","] else max(".,", key=marks.__getitem__)
    mark = shown or usual_mark
    bare = texts.where(plain)
    bare.iloc[list(parsed)] = pd.Series([number.read(mark) for number in parsed.values()], dtype=TEXT)

    remarks = []
    if any(number.unit and number.unit in texts.iloc[i] for i, number in islice(parsed.items(), GLANCE)):
        remarks.append(f"{quoted(unit)} was taken off the numbers")
    if unit == "%" and len(fractions := texts[plain & texts.str.match(r"-?0?\.0*[1-9]").to_numpy()]):
        remarks.append(
            f"{quoted(fractions.iloc[0])} was read as a percentage too; if it is a share, retype it"
        )
    doubtful = next((i for i, number in parsed.items() if number.is_doubtful), None)
    if doubtful is not None:
        advice = "" if settled or shown else "; if that is wrong, set the decimal mark"
        if advice or texts.iloc[doubtful] != bare.iloc[doubtful]:
            remarks.append(f"{quoted(texts.iloc[doubtful])} was read as {bare.iloc[doubtful]}{advice}")
    if marks["."] and marks[","]:
        remarks.append("both points and commas were read as decimal marks")
    if (scaled := next((i for i, number in parsed.items() if number.scaled), None)) is not None:
        remarks.append(f"{quoted(texts.iloc[scaled])} was read as {bare.iloc[scaled]} {unit}".strip())
    has_marks = marks["."] or marks[","] or doubtful is not None
    example = None if doubtful is None else texts.iloc[doubtful]
    return Numbers(*_to_array(bare, cells), remarks, mark if has_marks else None, unit, shown, example)


def as_typed(number: float, decimal: str, unit: str) -> str:
    """Write a number as a column with this mark and unit does."""
    digits = exact_text(number).replace(".", decimal)
    if is_currency(unit):
        return unit + digits
    return digits + unit if unit in ("", "%") else f"{digits} {unit}"


def _unit(parsed: dict[int, Number], cells: Cells) -> str:
    """Return the column's one unit. A word on a few cells only, as in "5 million", is not a unit."""
    units: Counter[str] = Counter()
    for position, number in parsed.items():
        if number.unit:
            units[number.unit] += int(cells.counts[position])
    unit = max(units, key=units.__getitem__, default="")
    rows = sum(count for other, count in units.items() if same_unit(other, unit))
    return unit if is_currency(unit) or 2 * rows > cells.counts.sum() else ""


def same_unit(one: str, other: str) -> bool:
    return _plain_unit(one) == _plain_unit(other)


def _plain_unit(unit: str) -> str:
    singular = unit.removesuffix("s") if len(unit) > 2 else unit
    return _SAME_UNITS.get(singular, singular)


def _to_array(bare: Texts, cells: Cells) -> tuple[NDArray[Any], bool]:
    values = bare.astype("float64").to_numpy()
    large = bare[np.abs(values) >= EXACT_BELOW]
    if large.empty or not bare.dropna().str.fullmatch(r"[-+]?[0-9]{1,400}").all():
        return values, True
    complete = (cells.codes >= 0).all() and not cells.rows(np.isnan(values)).any()
    if complete and all(abs(int(text)) < 2**63 for text in large):
        return np.array([int(text) for text in bare.fillna("0")]), True
    return values, all(int(text) == float(text) for text in large)
