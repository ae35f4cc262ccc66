"""The story of feature importance: a step for each split, gathered by feature, the most important first."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

import numpy as np

from cartcore.forest import importance
from cartcore.text import counted, number_text, percent_text
from cartcore.tree import Node, Tree

from ...display.figures.tree import NodeLook, TreePicture
from ...display.markup import Child, Element, el, shortened
from ...display.panel import Panel
from ...display.panels import prose
from ...display.words.arithmetic import sums
from ...display.words.sentences import rule_text
from ...display.words.vocabulary import short_rule
from ...player.story import Column, Frame, Slot, Story
from ..forest.importance import Reliance
from .importance_words import decrease_lines, importance_table

LOWER = 10.4  # the height of the lower panels
SPLITS_LISTED = 5
SMALL_STEPS = 200
LONGEST_RULE = 50


class ImportanceStory(Story):
    """Without a `forest`, only the tree's own figures are shown."""

    columns = (
        Column(0.9, (Slot("table", "Importance"), Slot("splits", "Its splits", LOWER))),
        Column(1, (Slot("tree", "The tree"), Slot("arithmetic", "The arithmetic", LOWER))),
    )
    jumps = ("feature",)

    def __init__(self, tree: Tree, forest: Reliance | None = None, about_forest: str = "") -> None:
        self.about_forest = about_forest
        self.tree, self.forest, self.importance = tree, forest, importance(tree)
        self.picture = TreePicture(tree)
        self.words = self.picture.words
        rivals = forest.decreases if forest else np.zeros(len(tree.features))
        self.order: list[int] = np.lexsort((-rivals, -self.importance.decreases)).tolist()
        splits = [self.importance.splits[column] for column in self.order]
        self.starts = [0, *accumulate(max(len(made), 1) for made in splits)]
        self._steps = {
            node: start + place
            for start, made in zip(self.starts, splits, strict=False)
            for place, (node, _) in enumerate(made)
        }

    def __len__(self) -> int:
        return self.starts[-1]

    @property
    def small(self) -> bool:
        return len(self) <= SMALL_STEPS

    def ticks(self) -> Sequence[int]:
        return self.starts[:-1]

    def moves(self, step: int, detail: int = 0) -> dict[str, int]:
        rank = bisect_right(self.starts, step) - 1
        back = self.starts[rank if step > self.starts[rank] else max(rank - 1, 0)]
        return super().moves(step) | {
            "next-feature": min(self.starts[rank + 1], len(self) - 1),
            "back-feature": back,
        }

    def frame(self, step: int) -> Frame:
        rank = bisect_right(self.starts, step) - 1
        column, place = self.order[rank], step - self.starts[rank]
        made = self.importance.splits[column]
        worked = (
            sums(decrease_lines(self.tree, self.importance, column, place))
            if made
            else prose.note("No split, so no decrease.")
        )
        shown: dict[str, Panel] = {
            "table": importance_table(
                self.words, self.importance, self.forest, self.about_forest, self.order, self.starts, rank
            ),
            "splits": self._splits(column, place),
            "tree": self._tree(column, made[place][0] if made else None),
            "arithmetic": {"body": worked},
        }
        return {"sentence": self._sentence(column, place), "panels": shown, "anchor": step}

    def _sentence(self, column: int, place: int) -> Element:
        name, made = el("b", shortened(self.importance.features[column], 40)), self.importance.splits[column]
        told: list[Child] = ["This tree never asks about ", name, ", so it earns nothing here."]
        if made:
            share, measure = self.importance.shares[column], self.words.measure
            split = self.tree.nodes[made[place][0]].split
            assert split is not None
            told = [
                rule_text(split.rule, "active"),
                f" lowers the tree's {measure} by {number_text(made[place][1])}",
            ]
            told += [
                ". " if self.tree.classes else " per row. ",
                f"With {counted(len(made), 'split')}, ",
                name,
            ]
            told.append(f" earns {percent_text(share, 1)} of the whole decrease.")
        if forest := self.forest:
            earned = percent_text(forest.shares[column], 1)
            told.append(f" In a forest of {counted(forest.trees, 'tree')} it earns {earned}.")
        return el("span", *told)

    def _splits(self, column: int, place: int) -> Panel:
        made, name = self.importance.splits[column], shortened(self.importance.features[column], 30)
        first = max(min(place - SPLITS_LISTED // 2, len(made) - SPLITS_LISTED), 0)
        rows: list[Child] = []
        for number, (at, decrease) in enumerate(made[first : first + SPLITS_LISTED], start=first):
            node = self.tree.nodes[at]
            assert node.split is not None
            where = f"depth {node.depth:,}, {counted(node.summary.rows, 'row')}"
            tones = ["current"] if number == place else []
            rows.append(
                prose.ranking_row(
                    short_rule(node.split.rule, LONGEST_RULE), where, decrease, self._steps[at], *tones
                )
            )
        return {
            "title": f"The splits on {name}, and their decreases",
            "aside": f"{place + 1:,} of {len(made):,}" if made else "",
            "body": prose.ranking(rows) if made else prose.note("None."),
        }

    def _tree(self, column: int, current: int | None) -> Panel:
        name = self.importance.features[column]

        def look(node: Node) -> NodeLook:
            seen = replace(self.picture.finished_look(node), go=self._steps.get(node.id))
            if node.split and node.split.rule.feature == name:
                return replace(seen, style="active" if node.id == current else "path")
            return seen

        return self.picture.stage(look, current or 0).panel()
