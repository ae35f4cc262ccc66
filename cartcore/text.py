"""Numbers, dates and thresholds as people read them."""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import ROUND_FLOOR, ROUND_HALF_UP, Context, Decimal

EPOCH = datetime(1970, 1, 1)
DAY = 86_400
SURE_DIGITS = 12  # of a computed figure; the later ones may be noise
IN_WORDS_FROM = 1e7
LARGE_UNITS = ((1e12, "trillion"), (1e9, "billion"), (1e6, "million"))
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def exact_text(value: float) -> str:
    """Return the shortest text that reads back as the same number."""
    return repr(float(value) + 0.0).removesuffix(".0")


def number_text(value: float, digits: int = 4) -> str:
    """Write a figure to read: 0.4966, 3961.82, 0.00002262, 336.1 billion. More `digits` spell it out."""
    shown = rounded(value, digits)
    size = abs(shown)
    if size == 0 or not math.isfinite(size):
        return f"{shown + 0.0:g}"
    if not 1e-7 <= size < 1e15:
        leading, power = f"{shown:.{digits - 1}e}".split("e")
        return f"{float(leading):.{digits}g} × 10{str(int(power)).translate(RAISED)}"
    if size >= IN_WORDS_FROM and digits <= 4:
        unit, word = next(each for each in LARGE_UNITS if size >= each[0])
        return f"{shown / unit:g} {word}"
    return f"{Decimal(exact_text(shown)):{',' if size >= 1e5 else ''}f}"


def rounded(value: float, digits: int = 4) -> float:
    """Round as `number_text` does: to `digits` significant digits, or more where they take no room."""
    value = float(value)
    if value == 0 or not math.isfinite(value):
        return value
    decimals = digits - 1 - math.floor(math.log10(abs(value)))
    if 1 <= abs(value) < (IN_WORDS_FROM if digits <= 4 else 1e15):
        decimals = max(decimals, 2 if abs(value) < 1e5 and digits >= 4 else 0)
    return half_up(value, decimals)


def half_up(value: float, decimals: int = 0) -> float:
    """Round as by hand, which is the rule for every printed figure: 70.625 gives 70.63.

    Python's own rounding takes a half to the even digit, and sees a computed 70.625 as 70.62499999999999.
    """
    if value == 0 or not math.isfinite(value):
        return float(value)
    kept = math.floor(math.log10(abs(value))) + 1 + decimals
    sure = Decimal(f"{value:.{max(SURE_DIGITS, kept + 3)}g}")
    return float(sure.scaleb(decimals).to_integral_value(ROUND_HALF_UP).scaleb(-decimals)) + 0.0


def fixed_text(value: float, decimals: int) -> str:
    """Write a figure with exactly so many decimals."""
    return f"{half_up(value, decimals):.{decimals}f}"


def percent_text(share: float, decimals: int = 0) -> str:
    """Write a share as a percentage. Only all is 100%, and only none is 0%."""
    percent = half_up(100 * share, SURE_DIGITS - 3)
    if not 0 < percent < 100 or 0 < half_up(percent, decimals) < 100:
        return f"{fixed_text(percent, decimals)}%"
    if not decimals:
        return percent_text(share, 1)
    least = 10.0**-decimals
    return f"<{fixed_text(least, decimals)}%" if percent < 50 else f">{fixed_text(100 - least, decimals)}%"


def digits_apart(one: float, other: float) -> int:
    """Say how many digits two figures need for their difference to show, to within a twentieth of it."""
    for digits in range(4, 12):
        if math.isclose(rounded(one, digits) - rounded(other, digits), one - other, rel_tol=0.05):
            return digits
    return 4  # only rounding parts them


def texts_apart(one: float, other: float) -> tuple[str, str]:
    """Return two figures with enough digits to differ: 858.47 billion and 858.21 billion."""
    digits, size = digits_apart(one, other), min(abs(one), abs(other))
    if digits > 4 and IN_WORDS_FROM <= size < 1e15:
        unit, word = next(each for each in LARGE_UNITS if size >= each[0])
        first, second = texts_apart(one / unit, other / unit)
        return f"{first} {word}", f"{second} {word}"
    return number_text(one, digits), number_text(other, digits)


def date_text(seconds: float) -> str:
    """Return a moment, given in seconds since 1970, without the parts that are zero."""
    moment = EPOCH + timedelta(seconds=seconds)
    if seconds % DAY == 0:
        return moment.date().isoformat()
    return moment.isoformat(" ", "minutes" if seconds % 60 == 0 else "auto")


def midpoint(lower: float, upper: float) -> float:
    """Halfway, worked in decimal as by hand: 0.15 for 0.1 and 0.2, not 0.15000000000000002."""
    middle = float((Decimal(repr(lower)) + Decimal(repr(upper))) / 2)
    short = float(f"{middle:.7g}")
    if short != middle and lower < short < upper and short == float(f"{middle:.15g}"):
        return short  # 0.5 for 1/3 and 2/3, whose last digits would make it 0.49999999999999994
    return middle if middle < upper else lower


def threshold_text(threshold: float, lower: float) -> str:
    """Write a short number from `lower` up to the threshold. It divides the rows alike, and goes left."""
    if float(f"{threshold:.7g}") != threshold:
        exact = Decimal(repr(threshold))
        for digits in range(max(5, exact.adjusted() + 2 if exact.adjusted() < 12 else 0), 17):
            short = float(Context(digits, ROUND_FLOOR).plus(exact))
            if lower <= short <= threshold:
                return exact_text(short)
    return exact_text(threshold)


def date_threshold_text(threshold: float, lower: float) -> str:
    """Write a date's threshold shortly: as a whole day, minute or second where one will do."""
    for unit in (DAY, 60, 1):
        if lower % unit == 0:
            return date_text(threshold // unit * unit)
    return date_text(lower)


def counted(count: int, noun: str) -> str:
    """Write a count with its noun, as in "1 row" or "2 rows"."""
    plural = {"leaf": "leaves", "class": "classes"}.get(noun, f"{noun}s")
    return f"{count:,} {noun if count == 1 else plural}"


def listed(names: Sequence[str], last: str) -> str:
    """Join names, as in "a, b and c". `last` is the word before the last name."""
    return f" {last} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
