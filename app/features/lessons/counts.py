"""Counts that the student adjusts. The core works out every setting ahead, and a press only picks one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd

from cartcore.criteria import Summary
from cartcore.features import Feature
from cartcore.rules import Threshold
from cartcore.search import Problem, score_rule
from cartcore.text import number_text

from ...display.figures.points import class_glyph
from ...display.markup import Child, Element, Part, el
from ...display.panel import Panel
from ...display.panels import comparison
from ...display.words import arithmetic
from ...display.words.vocabulary import Words
from . import measures
from .measures import MixMeasure
from .moment import Moment

Counts = tuple[int, ...]  # for each of two classes
MOST_OF_A_CLASS = 10


def key_of(counts: Counts) -> str:
    return "-".join(map(str, counts))


class AdjustableCounts(ABC):
    """`start` is what the moment's own rows give. A press changes one count `by` some rows."""

    start: Counts
    most: Counts

    def __init__(self, moment: Moment, by: int) -> None:
        self.trace, self.by = moment.growth.trace, by
        self.data, self.root = self.trace.data, self.trace.tree.nodes[0].summary
        self.rows_of = [np.flatnonzero(self.data.y == position) for position in range(2)]

    @abstractmethod
    def shown(self, counts: Counts) -> tuple[str, dict[str, Panel]]:
        """Return the result in a few words, and the panels."""

    def settings(self) -> Iterator[Counts]:
        return filter(self.allows, product(*(range(0, most + 1, self.by) for most in self.most)))

    def allows(self, counts: Counts) -> bool:
        return any(counts) and all(0 <= count <= most for count, most in zip(counts, self.most, strict=True))

    def _button(self, counts: Counts, position: int, change: int, glyph: str, meaning: str) -> Element:
        changed = tuple(count + change * self.by * (at == position) for at, count in enumerate(counts))
        state = {"data_variant": key_of(changed)} if self.allows(changed) else {"aria_disabled": "true"}
        name = f"{'more' if change > 0 else 'fewer'}-{position}"
        return el(
            "button.button", glyph, type="button", name=name, aria_label=meaning, title=meaning, **state
        )

    def _heap(self, position: int, count: int, *buttons: Child) -> Element:
        tokens = el(
            "div.tokens.many" if max(self.most) > MOST_OF_A_CLASS else "div.tokens",
            *[Part(class_glyph(position))] * count,
            aria_hidden="true",
        )
        name = el("span", f"{self._short_name(position)}: ", el("b", str(count)))
        return el("div", el("div.stepper", name, *buttons), tokens)

    def _short_name(self, position: int) -> str:
        """A class such as 0 or 1 needs its column's name, or it would pass for a count."""
        name = str(self.data.classes[position])
        return name if name[:1].isalpha() else self._name(position)

    def _name(self, position: int) -> str:
        return f"{self.data.target} = {self.data.classes[position]}"


class NodeCounts(AdjustableCounts):
    """Rows of either class are added to one node, or taken from it."""

    def __init__(self, moment: Moment, by: int) -> None:
        super().__init__(moment, by)
        self.start, self.most = self.root.counts, (MOST_OF_A_CLASS,) * 2
        self.measures = self._measures()
        self.chart = measures.chart(self.measures)

    def _measures(self) -> list[MixMeasure]:
        return [MixMeasure(self.trace.problem, self.trace.tree.criterion)]

    def _curves(self, counts: Counts, result: str) -> Panel:
        (measure,) = self.measures
        shift = f"translate:{-100 * counts[1] / sum(counts):.0f}%"  # keeps it inside the chart
        dot = measure.dot(counts)
        dot["body"] = el("span.label.lifted", result, style=shift)
        return {"title": f"{measure.name} for every mix of two classes", "figure": self.chart, "marks": [dot]}

    def shown(self, counts: Counts) -> tuple[str, dict[str, Panel]]:
        heaps = [
            self._heap(
                position,
                count,
                self._button(counts, position, -1, "−", f"Take away a row with {self._name(position)}"),
                self._button(counts, position, 1, "+", f"Add a row with {self._name(position)}"),
            )
            for position, count in enumerate(counts)
        ]
        result = ", ".join(f"{each.name} {number_text(each.of(counts).impurity)}" for each in self.measures)
        worked = arithmetic.sums([measure.worked(counts) for measure in self.measures])
        return result, {
            "left": {"title": "Your node", "aside": result, "body": el("div.trays", el("div.tray", *heaps))},
            "left-low": {"title": "The arithmetic", "body": worked},
            "right": self._curves(counts, result),
        }


class CountsUnderEveryMeasure(NodeCounts):
    def _measures(self) -> list[MixMeasure]:
        return measures.every_measure(self.trace.problem)

    def _curves(self, counts: Counts, result: str) -> Panel:
        marks = [*measures.names_of(self.measures), *(measure.dot(counts) for measure in self.measures)]
        return {"title": measures.TITLE, "figure": self.chart, "marks": marks}


class SplitCounts(AdjustableCounts):
    """The root's rows are moved between the sides of a split. The counts are those of the yes side."""

    def __init__(self, moment: Moment, by: int) -> None:
        super().__init__(moment, by)
        tree = self.trace.tree
        self.start, self.most = tree.nodes[tree.nodes[0].children[0]].summary.counts, self.root.counts
        self.words = Words(tree)

    def allows(self, counts: Counts) -> bool:
        return super().allows(counts) and counts != self.most

    def shown(self, counts: Counts) -> tuple[str, dict[str, Panel]]:
        sides = np.ones(len(self.data))  # a made-up column: 0 on the yes side, 1 on the no side
        for rows, count in zip(self.rows_of, counts, strict=True):
            sides[rows[:count]] = 0
        data = replace(self.data, features=(Feature.from_column("side", pd.Series(sides)),))
        problem, rows = Problem(data, self.trace.settings), np.arange(len(data))
        split = score_rule(problem, Threshold("side", 0.5), rows, self.root)
        lines, summaries = arithmetic.split_lines(problem, split.rule, rows, self.root, split.score)
        compared = comparison.before_and_after(self.words, self.root, split, summaries)
        trays = self._tray(counts, summaries[0], -1), self._tray(counts, summaries[1], 1)
        result = f"Weighted Gini {number_text(split.score)}, gain {number_text(split.gain)}"
        return result, {
            "left": {"title": "Your split", "aside": result, "body": el("div.trays", *trays)},
            "left-low": {"title": "The arithmetic", "body": arithmetic.sums(lines)},
            "right": {"title": "Gini before and after", "body": compared},
        }

    def _tray(self, counts: Counts, side: Summary, change: int) -> Element:
        here, there, glyph = ("Yes", "no", "→") if change < 0 else ("No", "yes", "←")
        heaps = [
            self._heap(
                position,
                count,
                self._button(
                    counts, position, change, glyph, f"Move {self._name(position)} to the {there} side"
                ),
            )
            for position, count in enumerate(side.counts)
        ]
        return el("div.tray", el("b", f"{here} side: Gini {number_text(side.impurity)}"), *heaps)


ADJUSTABLE: dict[str, type[AdjustableCounts]] = {
    "node": NodeCounts,
    "measures": CountsUnderEveryMeasure,
    "split": SplitCounts,
}
