"""How each criterion is named, explained and written out. A new criterion needs one entry here."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from cartcore.criteria import Summary
from cartcore.features import Floats

from ..markup import Child, el
from . import maths
from .maths import DOTS, MINUS, PLUS, abridged, ends, fenced, joined, number, ratio, squared

MOST_SHARES = 3  # written as fractions; more are gathered over one denominator
MOST_TERMS = 5
MOST_RESIDUALS = 3
LONG_RESULT = 1e7


@dataclass(frozen=True)
class Wording:
    label: str  # in the menu
    short: str  # in a node's box; in a sentence, use the core's `title`
    score: str  # the children's figure
    centre: str  # what a leaf predicts
    method: str  # for the handouts
    terms: Callable[[Summary, Floats], list[Child]]  # the impurity's formula, from a node and its targets
    as_fraction: bool = False  # whether the impurity of whole counts is a fraction


def _masses(node: Summary) -> list[float]:
    return [mass for mass in node.masses if mass]


def _gini(node: Summary, _: Floats) -> list[Child]:
    masses, weight = _masses(node), node.weight
    if len(masses) <= MOST_SHARES:
        shares = [squared(el("mrow", el("mo", "("), ratio(mass, weight), el("mo", ")"))) for mass in masses]
        return joined([number(1), *shares], MINUS)
    squares = abridged([squared(number(mass)) for mass in ends(masses, MOST_TERMS)], len(masses))
    return [number(1), MINUS, maths.fraction(el("mrow", *joined(squares, PLUS)), squared(number(weight)))]


def _entropy(node: Summary, _: Floats) -> list[Child]:
    masses, log = _masses(node), el("msub", el("mi", "log"), el("mn", "2"))
    shares = [ratio(mass, node.weight) for mass in ends(masses, MOST_SHARES)]
    terms = [el("mrow", share, log, share) for share in shares]
    return [MINUS, *joined(abridged(terms, len(masses)), MINUS)]


def _misclassification(node: Summary, _: Floats) -> list[Child]:
    return [number(1), MINUS, ratio(max(node.masses), node.weight)]


def _distances(node: Summary, y: Floats, term: Callable[..., Child]) -> list[Child]:
    sign, centre = PLUS if node.value < 0 else MINUS, number(abs(node.value))
    terms = [term(number(value), sign, centre) for value in ends(y, MOST_RESIDUALS)]
    if node.impurity >= LONG_RESULT and len(terms) > 1:  # there is room only for the first term
        return [terms[0], PLUS, DOTS]
    return joined(abridged(terms, len(y)), PLUS)


WORDING = {
    "gini": Wording(
        label="Gini",
        short="Gini",
        score="weighted Gini",
        centre="class",
        method="Gini is 1 minus the sum of the squared class shares. "
        "A split's score is its two sides' Gini, weighted by their shares of the rows.",
        terms=_gini,
        as_fraction=True,
    ),
    "entropy": Wording(
        label="Entropy",
        short="entropy",
        score="weighted entropy",
        centre="class",
        method="Entropy is minus the sum of p log₂ p over the class shares p. "
        "A split's score is its two sides' entropy, weighted by their shares of the rows.",
        terms=_entropy,
    ),
    "misclassification": Wording(
        label="Misclassification",
        short="error",
        score="weighted error",
        centre="class",
        method="Misclassification error is 1 minus the largest class share. "
        "A split's score is its two sides' error, weighted by their shares of the rows.",
        terms=_misclassification,
        as_fraction=True,
    ),
    "squared_error": Wording(
        label="RSS",
        short="RSS",
        score="total RSS",
        centre="mean",
        method="RSS is the sum of the squared distances from the mean. "
        "A split's score is the sum of its two sides' RSS.",
        terms=partial(_distances, term=lambda *gap: squared(fenced(*gap))),
    ),
    "absolute_error": Wording(
        label="Absolute deviation",
        short="dev.",
        score="total deviation",
        centre="median",
        method="Absolute deviation is the sum of the distances from the median. "
        "A split's score is the sum of its two sides' deviations.",
        terms=partial(_distances, term=partial(fenced, fences="||")),
    ),
}
