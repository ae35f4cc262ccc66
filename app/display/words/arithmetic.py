"""How a figure comes about, with the real counts in it. Every result shown is the core's own."""

import numpy as np

from cartcore.criteria import Summary
from cartcore.features import Ints
from cartcore.rules import Rule
from cartcore.search import Problem

from ..markup import Child, Element, el
from . import maths
from .criteria import WORDING
from .maths import MINUS, PLUS, TIMES, abridged, ends, fenced, formula, joined, number, ratio, result
from .vocabulary import side_levels

WorkedLine = tuple[str, Element]


def sums(lines: list[WorkedLine]) -> Element:
    return el("div.sums", *(item for name, worked in lines for item in (el("span", name), worked)))


def node_lines(problem: Problem, rows: Ints, node: Summary, name: str, measure: str) -> list[WorkedLine]:
    """Work out a node's own impurity. `name` says what a leaf predicts, for regression."""
    lines = [(measure, impurity_formula(problem, rows, node))]
    if node.counts:
        return lines
    y = problem.data.y[rows]
    if name == "mean":
        values = [fenced(number(value)) if value < 0 else number(value) for value in ends(y, 4)]
        terms = maths.fraction(el("mrow", *joined(abridged(values, len(y)), PLUS)), number(len(y)))
    else:
        terms = el("mtext", f"middle of the {len(y):,} sorted targets")
    return [(name.capitalize(), formula(terms, *result(node.value))), *lines]


def split_lines(
    problem: Problem, rule: Rule, rows: Ints, node: Summary, score: float, flipped: bool = False
) -> tuple[list[WorkedLine], tuple[Summary, Summary]]:
    """Work out each side's impurity, and the score from the two. Return the sides themselves too."""
    left, right = problem.divide(rule, rows)
    names = side_levels(rule)
    if flipped:  # the yes of "x > 2" is the rule's no
        left, right, names = right, left, names and names[::-1]
    yes, no = names or ("Yes side", "No side")
    sides = problem.summarise(left), problem.summarise(right)
    lines = [
        (yes, impurity_formula(problem, left, sides[0])),
        (no, impurity_formula(problem, right, sides[1])),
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


def gain_line(node: Summary, score: float, gain: float) -> WorkedLine:
    return "Gain", formula(*maths.difference(node.impurity, score), *result(gain))


def impurity_formula(problem: Problem, rows: Ints, summary: Summary) -> Element:
    wording = WORDING[problem.criterion.name]
    terms = wording.terms(summary, problem.data.y[rows])
    return formula(*terms, *result(summary.impurity, wording.as_fraction))
