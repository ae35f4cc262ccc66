"""MathML, which browsers set without a library or a network."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from numpy.typing import NDArray

from cartcore.text import digits_apart, number_text, percent_text, rounded

from ..markup import Child, Element, el

LARGEST_DENOMINATOR = 200
PLUS, MINUS, TIMES, EQUALS, ABOUT = (el("mo", sign) for sign in "+−·=≈")
DOTS = el("mi", "⋯")


class _Rounded(list[Any]):
    """This is the element of a number that is not shown in full."""


def formula(*items: Child) -> Element:
    """An equals sign that follows a rounded figure becomes ≈, so that what is shown is always true."""
    shown: list[Child] = []
    is_exact = True
    for item in items:
        shown.append(ABOUT if item == EQUALS and not is_exact else item)
        is_exact = item in (EQUALS, ABOUT) or (is_exact and not _has_rounding(item))
    return el("math", *shown)


def _has_rounding(item: object) -> bool:
    return isinstance(item, _Rounded) or (isinstance(item, list) and any(map(_has_rounding, item)))


def number(value: float, digits: int = 4) -> Element:
    element = el("mn", number_text(value, digits).replace("-", "−"))
    return element if math.isclose(rounded(value, digits), value, rel_tol=1e-12) else _Rounded(element)


def difference(one: float, other: float) -> list[Child]:
    """Write one figure minus another, with enough digits for the two to differ."""
    digits = digits_apart(one, other)
    return [number(one, digits), MINUS, number(other, digits)]


def fraction(top: Child, bottom: Child) -> Element:
    return el("mfrac", top, bottom)


def ratio(top: float, bottom: float) -> Element:
    """Write a fraction without reducing it, so that its counts can be found in the picture."""
    return fraction(number(top), number(bottom))


def squared(base: Child) -> Element:
    return el("msup", base, el("mn", "2"))


def fenced(*items: Child, fences: str = "()") -> Element:
    opening, closing = (el("mo", fence, stretchy="false", lspace=0, rspace=0) for fence in fences)
    return el("mrow", opening, *items, closing)


def joined(terms: Sequence[Child], sign: Child) -> list[Child]:
    return [item for term in terms for item in (sign, term)][1:]


def ends(items: Sequence[Any] | NDArray[Any], most: int) -> list[Any]:
    """Return all the items if they are few, or else the first ones and the last."""
    return list(items) if len(items) <= most else [*items[: most - 2], items[-1]]


def abridged(terms: Sequence[Child], of: int) -> Sequence[Child]:
    """Put dots among the terms made from `ends`, where some are left out."""
    return terms if len(terms) == of else [*terms[:-1], DOTS, terms[-1]]


@lru_cache(4096)
def small_fraction(value: float) -> Fraction | None:
    """Return the fraction that a computed figure is, if it is a small one and not a whole number."""
    found = Fraction(value).limit_denominator(LARGEST_DENOMINATOR)
    return found if found.denominator > 1 and abs(found - value) < 1e-13 else None


def exact(value: float) -> Element:
    found = small_fraction(value)
    return ratio(found.numerator, found.denominator) if found else number(value)


def result(value: float, as_fraction: bool = False) -> list[Child]:
    """End a formula, as in "= 4/7 ≈ 0.5714" or "= 0.5"."""
    shown = number(value)
    decimal: list[Child] = [ABOUT if _has_rounding(shown) else EQUALS, shown]
    return [EQUALS, exact(value), *decimal] if as_fraction and small_fraction(value) else decimal


def percentage(share: float) -> list[Child]:
    """End a formula with a share, as in "= 50.0%" or "≈ 66.7%"."""
    return [EQUALS if abs(share - round(share, 3)) < 1e-12 else ABOUT, el("mn", percent_text(share, 1))]
