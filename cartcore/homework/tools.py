"""One split in the units of a textbook, of scikit-learn and of rpart."""

import math
from dataclasses import dataclass, replace

import numpy as np

from ..criteria import Summary
from ..rules import Blank, Subset, Threshold
from ..search import Problem, score_rule
from ..text import counted, number_text
from .measures import Measured, measure
from .scoring import Scored

SCIKIT_LEARN_VERSION, RPART_VERSION = "1.9", "4.1"  # the ones that these figures were compared with


@dataclass(frozen=True, slots=True)
class Figure:
    value: float
    printed: str  # as that tool labels it
    meaning: str


@dataclass(frozen=True, slots=True)
class ToolView:
    tool: str
    figures: tuple[Figure, ...]  # the one that people ask about comes first
    note: str
    measured: Measured | None = None  # the split as that tool scores it


def in_other_tools(scored: Scored) -> tuple[ToolView, ToolView, ToolView]:
    return _textbook(scored), _scikit_learn(scored), _rpart(scored)


def _textbook(scored: Scored) -> ToolView:
    name, classes = scored.problem.criterion.title, bool(scored.node.counts)
    after = "each side weighted by its share of the rows" if classes else "the two sides added"
    figures = (
        (f"weighted {name}" if classes else f"{name} after", scored.score, f"after the split: {after}"),
        ("gain", scored.gain, "before minus after"),
        (f"{name} before", scored.node.impurity, "the node itself, before the split"),
    )
    return ToolView(
        "Textbook",
        tuple(Figure(value, f"{label} = {number_text(value)}", meaning) for label, value, meaning in figures),
        "The lowest score wins, which is also the highest gain.",
        measure(scored.problem, scored.rows, [scored.yes.rows, scored.no.rows]),
    )


def _with_blanks(scored: Scored, missing: str) -> Problem:
    return Problem(scored.problem.data, replace(scored.problem.settings, missing=missing))


def _scikit_learn(scored: Scored) -> ToolView:
    """It sends the blanks to the side where they fit best, and has no surrogates."""
    if scored.criterion == "misclassification":
        return ToolView("scikit-learn", (), "It does not grow trees on misclassification error.")
    problem = _with_blanks(scored, "learned")
    rule = score_rule(problem, scored.rule, scored.rows, scored.node).rule
    left, right = problem.divide(rule, scored.rows)
    measured = measure(problem, scored.rows, [right, left] if scored.question.flipped else [left, right])
    question = replace(scored.question, rule=rule)
    per_row = "" if scored.node.counts else f": {problem.criterion.title} ÷ rows"

    def box(summary: Summary, meaning: str) -> Figure:
        value = summary.cost / summary.weight
        return Figure(value, f"{scored.criterion} = {round(value, 3)}", meaning + per_row)

    yes, no = measured.branches
    figures = (
        box(scored.node, "in the box that holds the rule, yet it is the node before the split"),
        box(yes, f"in the box of the side {question.text(True)}"),
        box(no, f"in the box of the side {question.text(False)}"),
    )
    note = "It never prints a split's score or gain, and it breaks ties at random."
    if isinstance(rule, Subset):
        note += (
            f" Version {SCIKIT_LEARN_VERSION} has no categories: "
            "coded as numbers, the levels may not offer this split."
        )
    return ToolView("scikit-learn", figures, note, measured)


def _rpart(scored: Scored) -> ToolView:
    """It scores a split on the rows that have a value."""
    if scored.criterion not in ("gini", "entropy", "squared_error"):
        return ToolView("rpart", (), f"It does not grow trees on {scored.problem.criterion.title}.")
    if isinstance(scored.rule, Blank):
        return ToolView("rpart", (), "It never splits the blanks from the other rows.")
    problem = _with_blanks(scored, "surrogate")
    sides = list(problem.divide(scored.rule, scored.rows))
    if not all(len(side) for side in sides):
        return ToolView("rpart", (), "It leaves the blanks out, and one side is then empty.")
    measured = measure(problem, np.concatenate(sides), sides)
    rows = "weighted rows" if problem.criterion.weighted else "rows"
    if scored.criterion == "gini":
        value, meaning = measured.node.weight * measured.gain, f"{rows} × gain"
    elif scored.criterion == "entropy":
        value = measured.node.weight * measured.gain * math.log(2)
        meaning = f"{rows} × gain × ln 2, since it uses the natural logarithm"
    else:
        value = measured.gain / scored.node.cost if scored.node.cost else 0.0
        meaning = "gain ÷ RSS before: the share of the RSS that the split removes"
    note = "The highest improve wins."
    if blanks := scored.node.rows - measured.node.rows:
        note += f" It leaves out the {counted(blanks, 'blank')} when it works out the gain."
    if isinstance(scored.rule, Threshold):
        note += " It writes < and >= where we write ≤ and >, and may swap the two sides."
    return ToolView("rpart", (Figure(value, f"improve={number_text(value)}", meaning),), note, measured)
