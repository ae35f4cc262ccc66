"""One split in the units of a textbook, of scikit-learn and of rpart."""

import math
from dataclasses import dataclass

from ..rules import Subset, Threshold
from ..text import IMPURITY_NAMES, number_text
from .scoring import Scored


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


def in_other_tools(scored: Scored) -> tuple[ToolView, ToolView, ToolView]:
    return _textbook(scored), _scikit_learn(scored), _rpart(scored)


def _textbook(scored: Scored) -> ToolView:
    name, classes = IMPURITY_NAMES[scored.criterion], bool(scored.node.counts)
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
    )


def _scikit_learn(scored: Scored) -> ToolView:
    per_row = "" if scored.node.counts else f": {IMPURITY_NAMES[scored.criterion]} ÷ rows"
    boxes = (
        (scored.node, "in the box that holds the rule, yet it is the node before the split"),
        *((side.summary, f"in the box of the side {side.text}") for side in (scored.yes, scored.no)),
    )
    figures = []
    for summary, meaning in boxes:
        value = summary.cost / summary.weight
        figures.append(Figure(value, f"{scored.criterion} = {round(value, 3)}", meaning + per_row))
    note = "It never prints a split's score or gain, and it breaks ties at random."
    if isinstance(scored.rule, Subset):
        note += " It has no categories: coded as numbers, the levels may not offer this split."
    return ToolView("scikit-learn", tuple(figures), note)


def _rpart(scored: Scored) -> ToolView:
    if scored.criterion == "absolute_error":
        return ToolView("rpart", (), "It has no method for absolute deviation.")
    rows = "rows" if scored.node.weight == scored.node.rows else "weighted rows"
    if scored.criterion == "gini":
        value, meaning = scored.node.weight * scored.gain, f"{rows} × gain"
    elif scored.criterion == "entropy":
        value = scored.node.weight * scored.gain * math.log(2)
        meaning = f"{rows} × gain × ln 2, since it uses the natural logarithm"
    else:
        value = scored.gain / scored.node.cost if scored.node.cost else 0.0
        meaning = "gain ÷ RSS before: the share of the RSS that the split removes"
    note = "The highest improve wins."
    if isinstance(scored.rule, Threshold):
        note += " It writes < and >= where we write ≤ and >, and may swap the two sides."
    return ToolView("rpart", (Figure(value, f"improve={number_text(value)}", meaning),), note)
