"""Gini, entropy and error side by side: their curves for two classes, and their scores for one split."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cartcore.criteria import Summary
from cartcore.errors import CartError
from cartcore.homework.measures import under_every_measure
from cartcore.rules import Rule, Subset
from cartcore.search import Problem
from cartcore.text import number_text

from ...display import theme
from ...display.figures.base import Spec, axis, figure, label, mark, scatter
from ...display.markup import Child, Element, Part, el, shortened_apart
from ...display.panel import Mark, Panel
from ...display.words import arithmetic
from ...display.words.criteria import WORDING
from ...display.words.vocabulary import capitalised, side_levels
from .facts import Facts
from .moment import Moment

CURVE_ROWS = 100
TITLE = "Each measure, for every mix"
# Each measure's role in the theme, and a height at which its name is clear of the lines.
LOOKS = {"gini": ("active", 0.58), "entropy": ("best", 1.07), "misclassification": ("warning", 0.27)}


def share_of(node: Summary) -> float:
    """Return the second class's share of the rows."""
    return node.masses[1] / node.weight


class MixMeasure:
    """This is one criterion, on any mix of the rows of a table with two classes."""

    def __init__(self, problem: Problem, criterion: str) -> None:
        if len(problem.data.classes) != 2:
            raise CartError("This step needs a table with two classes.")
        self.problem = Problem(problem.data, replace(problem.settings, criterion=criterion))
        self.name = capitalised(WORDING[criterion].short)
        self.tone, self.name_height = LOOKS[criterion]
        self._row_of_each_class = [int(np.argmax(problem.data.y == position)) for position in range(2)]

    def of(self, counts: Sequence[int]) -> Summary:
        return self.problem.summarise(np.repeat(self._row_of_each_class, counts))

    def curve(self) -> Spec:
        mixes = [self.of((CURVE_ROWS - count, count)) for count in range(CURVE_ROWS + 1)]
        shares, heights = [share_of(mix) for mix in mixes], [mix.impurity for mix in mixes]
        return scatter(shares, heights, "lines", line={"color": f"var(--cs-{self.tone})", "width": 2.5})

    def worked(self, counts: Sequence[int]) -> tuple[str, Element]:
        return self.name, arithmetic.impurity_formula(self.problem, np.arange(0), self.of(counts))

    def dot(self, counts: Sequence[int]) -> Mark:
        node = self.of(counts)
        return _point(f"dot {self.tone}", share_of(node), node.impurity)


def _point(kind: str, x: float, y: float, caption: Child | None = None) -> Mark:
    return mark(kind, (x, x), (y, y), caption)


def every_measure(problem: Problem) -> list[MixMeasure]:
    return [MixMeasure(problem, criterion) for criterion in LOOKS]


def chart(measures: list[MixMeasure], *more: Spec) -> Part:
    """Return the curves against p, the share of the second class."""
    data, lines = measures[0].problem.data, [measure.curve() for measure in measures]
    top = max(max(line["y"]) for line in lines)
    across = axis(-0.06, 1.06, f"p, the share of “{data.classes[1]}”", dtick=0.25)
    up = axis(-0.05 * top, 1.16 * top, measures[0].name if len(measures) == 1 else "Impurity")
    return Part(figure([*lines, *more], across, up))


def names_of(measures: list[MixMeasure]) -> list[Mark]:
    return [
        _point(each.tone, 0.5, each.name_height, label(each.name, "middle", "centre")) for each in measures
    ]


def curves(moment: Moment) -> Panel:
    measures = every_measure(moment.growth.trace.problem)
    return {"title": TITLE, "figure": chart(measures), "marks": names_of(measures)}


def under_the_curve(moment: Moment) -> Panel:
    """A split's score lies on the straight line between its sides. The gain is the gap up to the curve."""
    facts = Facts(moment)
    measure = MixMeasure(facts.trace.problem, facts.tree.criterion)
    node, sides = facts.node.summary, (facts.yes.summary, facts.no.summary)
    style = {"color": theme.TEXT, "width": 1.5, "dash": "dash"}
    line = scatter([share_of(side) for side in sides], [side.impurity for side in sides], "lines", line=style)
    share = share_of(node)
    marks = [
        mark(f"line {measure.tone}", (share, share), (facts.score, node.impurity)),
        _point("ring", share, facts.score, _beside("after", 1 - share)),
        _point(f"dot {measure.tone}", share, node.impurity, _beside("before", share)),
    ]
    for side, name in zip(sides, _side_names(facts.rule), strict=True):
        marks.append(_point("dot", share_of(side), side.impurity, _side_caption(name, side)))
    title = f"{measure.name}: a gain of {number_text(facts.gain)}"
    return {"title": title, "figure": chart([measure], line), "marks": marks}


def _beside(text: str, share: float) -> Element:
    """Return a caption on the outer side of the curve at this share, or on the inner side at 1 minus it."""
    return el("span.label.to-the-left" if share < 0.5 else "span.label.to-the-right", text)


def _side_names(rule: Rule) -> tuple[str, str]:
    """As elsewhere, a side that is one level goes by that level."""
    if isinstance(rule, Subset) and side_levels(rule):
        yes, no = shortened_apart((rule.levels[0], rule.others[0]), 12)
        return yes, no
    return "yes side", "no side"


def _side_caption(text: str, side: Summary) -> Element:
    """A pure side is in a corner of the chart, where there is room only on the inner side."""
    share = share_of(side)
    return _beside(text, 1 - share if side.impurity == 0 else share)


def scores(moment: Moment) -> Panel:
    """Return the split in question under every measure."""
    facts = Facts(moment)
    problem, rows = facts.trace.problem, facts.trace.rows(moment.node)
    measured = under_every_measure(problem, rows, list(problem.divide(facts.rule, rows)))
    headings = "", "Before", *map(capitalised, _side_names(facts.rule)), "After", "Gain"
    lines = [el("tr", *(el("th", heading) for heading in headings))]
    for criterion, each in measured.items():
        name = capitalised(WORDING[criterion].short)
        *before, after, gain = map(
            number_text, [*(group.impurity for group in (each.node, *each.branches)), each.score, each.gain]
        )
        cells: list[Child] = [name, *before, el("b", after), gain]
        lines.append(el("tr", *(el("td", cell) for cell in cells)))
    return {"title": "Under every measure", "body": el("table.list.rows", el("tbody", *lines))}
