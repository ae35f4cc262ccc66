"""MathML, which browsers set without a library or a network."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from numpy.typing import NDArray

from cartcore.text import number_text

from ..markup import Child, Element, el

LARGEST_DENOMINATOR = 200
PLUS, MINUS, TIMES, EQUALS, ABOUT = (el("mo", sign) for sign in "+−·=≈")
DOTS = el("mi", "⋯")


def formula(*items: Child) -> Element:
    return el("math", *items)


def number(value: float) -> Element:
    return el("mn", number_text(value).replace("-", "−"))


def fraction(top: Child, bottom: Child) -> Element:
    return el("mfrac", top, bottom)


def ratio(top: float, bottom: float) -> Element:
    """The counts as they are, not reduced, so that they can be found in the picture."""
    return fraction(number(top), number(bottom))


def squared(base: Child) -> Element:
    return el("msup", base, el("mn", "2"))


def fenced(*items: Child, fences: str = "()") -> Element:
    opening, closing = (el("mo", fence, stretchy="false", lspace=0, rspace=0) for fence in fences)
    return el("mrow", opening, *items, closing)


def joined(terms: Sequence[Child], sign: Child) -> list[Child]:
    return [item for term in terms for item in (sign, term)][1:]


def ends(items: Sequence[Any] | NDArray[Any], most: int) -> list[Any]:
    """All the items if they are few, or else the first ones and the last."""
    return list(items) if len(items) <= most else [*items[: most - 2], items[-1]]


def abridged(terms: Sequence[Child], of: int) -> Sequence[Child]:
    """The terms made from `ends`, with dots where some are left out."""
    return terms if len(terms) == of else [*terms[:-1], DOTS, terms[-1]]


@lru_cache(4096)
def small_fraction(value: float) -> Fraction | None:
    """The fraction that a computed figure is, if it is a small one and not a whole number."""
    found = Fraction(value).limit_denominator(LARGEST_DENOMINATOR)
    return found if found.denominator > 1 and abs(found - value) < 1e-13 else None


def exact(value: float) -> Element:
    found = small_fraction(value)
    return ratio(found.numerator, found.denominator) if found else number(value)


def result(value: float, as_fraction: bool = False) -> list[Child]:
    """ "= 4/7 ≈ 0.5714", or "= 0.5"."""
    exactly = abs(float(number_text(value).replace(",", "")) - value) <= 1e-12 * abs(value)
    decimal: list[Child] = [EQUALS if exactly else ABOUT, number(value)]
    return [EQUALS, exact(value), *decimal] if as_fraction and small_fraction(value) else decimal


def percentage(share: float) -> list[Child]:
    """ "= 50.0%", or "≈ 66.7%"."""
    return [EQUALS if abs(share - round(share, 3)) < 1e-12 else ABOUT, el("mn", f"{share:.1%}")]
