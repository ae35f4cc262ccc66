"""Numbers as people write them: 1,234.5 and 1.234,5, $12, 15%, (3.2), 12 kg."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .cells import Cells, Texts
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
_DRESSED = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<currency>{_CURRENCY})? ?(?P<inner>[-+]?)(?P<open>\()?"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,'’]| (?=[0-9]))*(?:[eE][-+]?[0-9]+)?)(?(open)\))(?P<after>-?)"
    rf"(?P<unit> ?(?:%|{_CURRENCY}|°[CF]?|[kcm]m|[km]g|ml|lbs?|[mg])| [^\W\d_][\w/]{{0,11}})?"
)
_ACCOUNTING_ZERO = re.compile(rf"({_CURRENCY}) *-|- *({_CURRENCY})")
_INFINITY = re.compile(r"([-+]?)(?:inf|infinity|∞)", re.IGNORECASE)
LONGEST_NUMBER = 400
EXACT_BELOW = 2**53  # float64 holds every whole number up to here


class Written(NamedTuple):
    """One cell: how it reads with a decimal point and with a decimal comma, and its unit."""

    point: str | None
    comma: str | None
    unit: str = ""

    @property
    def mark(self) -> str | None:
        """The decimal mark, if only one fits."""
        return None if self.point and self.comma else "." if self.point else ","

    def read(self, mark: str) -> str:
        return (self.point or self.comma if mark == "." else self.comma or self.point) or ""


class Numbers(NamedTuple):
    values: NDArray[Any]  # one for each of the column's texts; NaN where it is no number
    exact: bool  # false if whole numbers were too long to keep every digit
    remarks: list[str]


def parse(text: str) -> Written | None:
    if len(text) > LONGEST_NUMBER:
        return None
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-")
    if zero := _ACCOUNTING_ZERO.fullmatch(text):
        return Written("0", "0", zero[1] or zero[2])
    bracketed = text.startswith("(") and text.endswith(")")
    parts = _DRESSED.fullmatch(text[1:-1] if bracketed else text)
    if parts is None:
        infinity = _INFINITY.fullmatch(text)
        return infinity and Written(infinity[1] + "inf", infinity[1] + "inf")
    after = "" if parts["digits"][-1] in ".," else parts["after"]  # the dash of "12,-" means no cents
    signs = parts["sign"] + parts["inner"] + after + "-" * (bracketed or bool(parts["open"]))
    point, comma = _bare(parts["digits"], "."), _bare(parts["digits"], ",")
    if len(signs) > 1 or not (point or comma):
        return None
    unit = (parts["currency"] or "") + (parts["unit"] or "").strip()
    return Written(point and signs + point, comma and signs + comma, unit)


def _bare(digits: str, mark: str) -> str | None:
    if grouped := _GROUPED[mark].fullmatch(digits):
        digits = digits.replace(grouped[1], "")
    return digits.replace(",", ".") if PLAIN[mark].fullmatch(digits) else None


def mark_shown(texts: Iterable[str]) -> str | None:
    """The decimal mark that most of these cells can only be using."""
    marks = Counter(number.mark for number in map(parse, texts) if number and number.mark)
    return max(marks, key=marks.__getitem__, default=None)


def read_numbers(cells: Cells, usual_mark: str, settled: bool) -> Numbers:
    """A column's own cells decide its decimal mark; `usual_mark` serves where they cannot."""
    texts, used = cells.texts, cells.counts > 0
    plain = (
        used & (texts.str.fullmatch(PLAIN["."].pattern) & ~texts.str.fullmatch(DOUBTFUL.pattern)).to_numpy()
    )
    others = np.flatnonzero(used & ~plain)
    parsed = zip(others.tolist(), map(parse, texts.iloc[others].tolist()), strict=True)
    written = {position: number for position, number in parsed if number}
    unit = _unit(written, cells)
    written = {
        position: number
        for position, number in written.items()
        if _singular(number.unit) in ("", _singular(unit))
    }

    marks = Counter(number.mark for number in written.values())
    marks["."] += int(texts[plain].str.contains(".", regex=False).sum())
    mark = usual_mark if marks["."] == marks[","] else "." if marks["."] > marks[","] else ","
    bare = texts.where(plain)
    bare.iloc[list(written)] = pd.Series([number.read(mark) for number in written.values()], dtype="str")

    remarks = [f"{quoted(unit)} was taken off the numbers"] if unit else []
    if unit == "%" and len(fractions := texts[plain & texts.str.match(r"-?0?\.0*[1-9]").to_numpy()]):
        remarks.append(
            f"{quoted(fractions.iloc[0])} was read as a percentage too; if it is a share, retype it"
        )
    doubtful = next((i for i, number in written.items() if number.read(".") != number.read(",")), None)
    if doubtful is not None:
        shown = settled or marks["."] != marks[","]
        advice = "" if shown else "; if that is wrong, set the decimal mark"
        if not shown or texts.iloc[doubtful] != bare.iloc[doubtful]:
            remarks.append(f"{quoted(texts.iloc[doubtful])} was read as {bare.iloc[doubtful]}{advice}")
    if marks["."] and marks[","]:
        remarks.append("both points and commas were read as decimal marks")
    return Numbers(*_to_array(bare, cells), remarks)


def _unit(written: dict[int, Written], cells: Cells) -> str:
    """The column's one unit. A word on a few cells only, as in "5 million", is not a unit."""
    units: Counter[str] = Counter()
    for position, number in written.items():
        if number.unit:
            units[number.unit] += int(cells.counts[position])
    unit = max(units, key=units.__getitem__, default="")
    rows = sum(count for other, count in units.items() if _singular(other) == _singular(unit))
    return unit if re.fullmatch(_CURRENCY, unit) or 2 * rows > cells.counts.sum() else ""


def _singular(unit: str) -> str:
    return unit.removesuffix("s") if len(unit) > 2 else unit


def _to_array(bare: Texts, cells: Cells) -> tuple[NDArray[Any], bool]:
    values = bare.astype("float64").to_numpy()
    large = bare[np.abs(values) >= EXACT_BELOW]
    if large.empty or not bare.dropna().str.fullmatch(r"[-+]?[0-9]{1,400}").all():
        return values, True
    complete = (cells.codes >= 0).all() and not cells.rows(np.isnan(values)).any()
    if complete and all(abs(int(text)) < 2**63 for text in large):
        return np.array([int(text) for text in bare.fillna("0")]), True
    return values, all(int(text) == float(text) for text in large)
