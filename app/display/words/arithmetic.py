"""How a figure comes about, with the real counts in it. Every result shown is the core's own."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cartcore.criteria import Summary
from cartcore.features import Ints
from cartcore.rules import Rule
from cartcore.search import Problem

from ..markup import Child, Element, el
from . import maths
from .maths import DOTS, MINUS, PLUS, TIMES, fenced, formula, joined, number, ratio, result, squared

WorkedLine = tuple[str, Element]
MOST_SHARES = 3  # written as fractions; more are gathered over one denominator
MOST_TERMS = 5
MOST_RESIDUALS = 3


def sums(lines: list[WorkedLine]) -> Element:
    return el("div.sums", *(item for name, worked in lines for item in (el("span", name), worked)))


def node_lines(problem: Problem, rows: Ints, node: Summary, name: str, measure: str) -> list[WorkedLine]:
    """A node's own impurity. `name` says what a leaf predicts, for regression."""
    lines = [(measure, impurity_formula(problem, rows, node))]
    if node.counts:
        return lines
    y = problem.data.y[rows]
    if name == "mean":
        values = [fenced(number(value)) if value < 0 else number(value) for value in _ends(y, 4)]
        terms = maths.fraction(el("mrow", *joined(_some(values, len(y)), PLUS)), number(len(y)))
    else:
        terms = el("mtext", f"middle of the {len(y):,} sorted targets")
    return [(name.capitalize(), formula(terms, *result(node.value))), *lines]


def split_lines(
    problem: Problem, rule: Rule, rows: Ints, node: Summary, score: float, flipped: bool = False
) -> tuple[list[WorkedLine], tuple[Summary, Summary]]:
    """Each side's impurity and how the two make the score; and the sides themselves."""
    left, right = problem.divide(rule, rows)[:: -1 if flipped else 1]  # the yes of "x > 2" is the rule's no
    sides = problem.summarise(left), problem.summarise(right)
    lines = [
        ("Yes side", impurity_formula(problem, left, sides[0])),
        ("No side", impurity_formula(problem, right, sides[1])),
    ]
    if node.counts:
        weight = sides[0].weight + sides[1].weight
        terms: list[Child] = [
            el("mrow", ratio(side.weight, weight), TIMES, maths.exact(side.impurity)) for side in sides
        ]
    else:
        terms = [number(side.impurity) for side in sides]
    if len(left) + len(right) == len(rows):
        total = formula(*joined(terms, PLUS), *result(score, as_fraction=bool(node.counts)))
        return [*lines, ("Weighted" if node.counts else "Total", total)], sides
    # With surrogates, a split is credited with what it gains on the rows that have a value.
    known = problem.summarise(np.concatenate([left, right]))
    share = [ratio(known.weight, node.weight)] if node.counts else []
    gained = fenced(*joined([number(known.impurity), *terms], MINUS))
    return [*lines, ("Score", formula(number(node.impurity), MINUS, *share, gained, *result(score)))], sides


def impurity_formula(problem: Problem, rows: Ints, summary: Summary) -> Element:
    name = problem.criterion.name
    masses = [mass for mass in summary.masses if mass]
    if name == "gini":
        return formula(*_gini(masses, summary.weight), *result(summary.impurity, as_fraction=True))
    if name == "entropy":
        return formula(*_entropy(masses, summary.weight), *result(summary.impurity))
    centre = number(abs(summary.value))
    gaps = [
        (number(value), PLUS if summary.value < 0 else MINUS, centre)
        for value in problem.data.y[_ends(rows, MOST_RESIDUALS)]
    ]
    terms: list[Child] = [
        squared(fenced(*gap)) if name == "squared_error" else fenced(*gap, fences="||") for gap in gaps
    ]
    # Beside a result of many digits there is room to read only the first term.
    shown = [terms[0], DOTS] if summary.impurity >= 1e7 and len(terms) > 1 else _some(terms, len(rows))
    return formula(*joined(shown, PLUS), *result(summary.impurity))


def _gini(masses: list[float], weight: float) -> list[Child]:
    if len(masses) <= MOST_SHARES:
        shares = [squared(el("mrow", el("mo", "("), ratio(mass, weight), el("mo", ")"))) for mass in masses]
        return joined([number(1), *shares], MINUS)
    squares = _some([squared(number(mass)) for mass in _ends(masses, MOST_TERMS)], len(masses))
    return [number(1), MINUS, maths.fraction(el("mrow", *joined(squares, PLUS)), squared(number(weight)))]


def _entropy(masses: list[float], weight: float) -> list[Child]:
    log = el("msub", el("mi", "log"), el("mn", "2"))
    terms: list[Child] = [
        el("mrow", ratio(mass, weight), log, ratio(mass, weight)) for mass in _ends(masses, MOST_SHARES)
    ]
    return [MINUS, *joined(_some(terms, len(masses)), MINUS)]


def _ends(items: Sequence[Any] | NDArray[Any], most: int) -> list[Any]:
    """All the items if they are few, or else the first ones and the last."""
    return list(items) if len(items) <= most else [*items[: most - 2], items[-1]]


def _some(terms: Sequence[Child], of: int) -> Sequence[Child]:
    return terms if len(terms) == of else [*terms[:-1], DOTS, terms[-1]]
