"""The story of one row: a step for each question that it is asked, and one for the leaf that it reaches."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from cartcore.dataset import Label
from cartcore.features import Feature, Ints
from cartcore.rules import Subset
from cartcore.search import Problem
from cartcore.text import counted, number_text
from cartcore.tree import Node, Tree
from cartcore.walk import Question, walk

from ...display.figures.base import label, mark
from ...display.figures.leaf_strip import Stretches
from ...display.figures.levels import LevelBars
from ...display.figures.points import PointPlot, class_key
from ...display.figures.regions import RegionMap, is_mappable
from ...display.figures.scales import Scale
from ...display.figures.tree import Motion, NodeLook, Style, TreePicture
from ...display.markup import Child, Part, shortened
from ...display.panel import Mark, Panel
from ...player.story import Column, Frame, Slot, Story
from .walk_words import WalkNarrator

TITLE_HEIGHT, LINE_HEIGHT = 2.6, 1.6  # in em
MOST_LEVELS = 14  # the names of more would be too small to read


class TreeWithRows:
    """This is a tree with its training rows: what all walks down it share."""

    def __init__(self, problem: Problem, tree: Tree) -> None:
        self.problem, self.data, self.tree = problem, problem.data, tree
        self.picture, self.stretches = TreePicture(tree), Stretches(tree)
        self.map = RegionMap(self.data, tree) if is_mappable(self.data) else None
        self.is_leaf = ~tree.arrays.is_split
        self._leaves = tree.apply(self.data.columns, len(self.data))

    def rows(self, node: int) -> Ints:
        return np.flatnonzero(self.stretches.below(node)[self._leaves])


class WalkStory(Story):
    """`cells` gives each feature's value as text. Raises CartError if one cannot be read."""

    def __init__(
        self,
        fitted: TreeWithRows,
        cells: Mapping[str, str],
        name: str = "The row",
        actual: Label | None = None,
    ) -> None:
        self.fitted, self.tree, self.walk = fitted, fitted.tree, walk(fitted.tree, cells)
        self.narrator = WalkNarrator(self.tree, self.walk, name, actual)
        prediction = Slot(
            "prediction", "The prediction", TITLE_HEIGHT + LINE_HEIGHT * self.narrator.most_holdings
        )
        self.columns = (
            Column(1.9, (Slot("tree", "The tree"),)),
            Column(1, (Slot("rows", "The training rows here"), prediction)),
        )
        self.nodes = [*(question.node for question in self.walk.questions), self.walk.leaf]
        met = dict.fromkeys(question.rule.feature for question in self.walk.questions)
        values = ", ".join(f"{shortened(each, 24)} {shortened(cells[each] or 'blank', 24)}" for each in met)
        self.title = f"{name}: {values}" if values else name  # a slide has no form beside it to give these
        self._steps = {node: step for step, node in enumerate(self.nodes)}
        self._values = {
            name: float(fitted.data.columns[name].read(pd.Series([text])).values[0])
            for name, text in cells.items()
        }

    def __len__(self) -> int:
        return len(self.nodes)

    def frame(self, step: int) -> Frame:
        node, narrator = self.tree.nodes[self.nodes[step]], self.narrator
        question = self.walk.questions[step] if node.children else None
        prediction = narrator.words.short_prediction(node.summary)
        verdict = f"If it stopped here: {prediction}" if question else f"The prediction: {prediction}"
        shown: dict[str, Panel] = {
            "tree": self._tree(step) | {"title": self.title},
            "rows": self._rows(step, question),
            "prediction": {"title": verdict, "body": narrator.holdings(node.summary)},
        }
        sentence = narrator.asked(question) if question else narrator.arrived()
        return {"sentence": sentence, "panels": shown, "anchor": step}

    def _tree(self, step: int) -> Panel:
        picture = self.fitted.picture

        def look(node: Node) -> NodeLook:
            reached = self._steps.get(node.id)
            style: Style = "plain" if reached is None or reached > step else "path"
            seen = picture.finished_look(node)
            return replace(seen, style="active" if reached == step else style, go=reached)

        return picture.stage(look, self.nodes[step]).panel(motion=Motion("walk", (self.nodes[step],)))

    def _rows(self, step: int, question: Question | None) -> Panel:
        fitted, data, node = self.fitted, self.fitted.data, self.nodes[step]
        rows = fitted.rows(node)
        present = np.flatnonzero(self.tree.nodes[node].summary.counts).tolist()
        key: Child = class_key(data, present) if present else ""
        panel: Panel = {"title": f"{counted(len(rows), 'training row')} here", "aside": key}
        if fitted.map:
            plot, box = fitted.map.view_of(node), fitted.map.boxes[node]
            figure = fitted.map.figure(~fitted.is_leaf, fitted.is_leaf, rows, plot)
            marks = (
                plot.cut_marks(question.rule, box) if question else [mark("outline active", box[:2], box[2:])]
            )
            return panel | {"figure": Part(figure), "marks": marks + self._pin(plot)}
        feature = data.columns[question.rule.feature] if question else self._feature_in_leaf(rows)
        if feature.kind == "category":
            return panel | self._by_level(feature, rows, question)
        plot = self._widened(PointPlot.of(data, feature, rows))
        marks = plot.cut_marks(question.rule, plot.whole) if question else []
        if not data.classes:
            value = self.tree.nodes[node].summary.value
            caption = label(f"{self.narrator.words.centre} {number_text(value)}", "above", "end")
            marks.append(mark("line best", y=(value, value), body=caption))
        figure = plot.figure(plot.drawn_rows(rows))
        return panel | {"figure": Part(figure), "marks": marks + self._pin(plot)}

    def _feature_in_leaf(self, rows: Ints) -> Feature:
        """A leaf asks nothing, so its rows are seen by the last feature on which they still differ."""
        data = self.fitted.data
        asked = [question.rule.feature for question in reversed(self.walk.questions)]
        features = [data.columns[name] for name in [*asked, *self._values]] or data.features
        return next((each for each in features if pd.Series(each.values[rows]).nunique() > 1), features[0])

    def _by_level(self, feature: Feature, rows: Ints, question: Question | None) -> Panel:
        value = self._values.get(feature.name, np.nan)
        order = _levels_to_draw(feature, rows, value, question)
        bars, marks = LevelBars(self.fitted.problem, self.narrator.words, feature, rows, order), []
        if question:
            yes, no = (self.tree.nodes[child].summary for child in self.tree.nodes[question.node].children)
            marks = bars.marks(question.rule, (yes, no))
        level = "(blank)" if np.isnan(value) else feature.text(value)
        if feature.name in self._values and level in bars.names:
            place = bars.names.index(level)
            marks.append(
                mark("outline pin", y=(place - 0.48, place + 0.48), body=label("this row", "top", "end"))
            )
        shown: Panel = {"figure": Part(bars.figure()), "marks": marks}
        if len(order) == MOST_LEVELS < len(feature.levels):
            shown["title"] = f"{counted(len(rows), 'row')}: the commonest levels"
        return shown

    def _widened(self, plot: PointPlot) -> PointPlot:
        """Return the same plot, with room for this row if it lies beyond the training rows."""
        x, value = plot.x, self._values.get(plot.across.name, np.nan)
        if not np.isfinite(value) or x.low < value < x.high:
            return plot
        wider = Scale.of(x.title, np.array([x.low, x.high, value]))
        return replace(plot, x=replace(x, low=wider.low, high=wider.high))

    def _pin(self, plot: PointPlot) -> list[Mark]:
        """This row: a ring where both its coordinates are known, or else a line along the one that is."""
        x = self._along(plot.x, plot.across)
        y = self._along(plot.y, plot.up) if plot.up else None
        side = "before" if x is None or plot.x.share(x) > 0.6 else "after"
        if x is not None and y is not None:
            height = "under" if plot.y.share(y) > 0.8 else "over"
            return [mark("ring pin", (x, x), (y, y), label("this row", height, side))]
        if x is None and y is None:
            return []
        place = ("above", "end") if x is None else ("bottom", side)
        return [mark("line pin", (x, x), (y, y), label("this row", *place))]

    def _along(self, scale: Scale, feature: Feature) -> float | None:
        value = self._values.get(feature.name, np.nan)
        if np.isnan(value):
            return scale.blank if scale.has_blanks and feature.name in self._values else None
        return min(max(value, scale.low), scale.high)


def _levels_to_draw(feature: Feature, rows: Ints, own: float, question: Question | None) -> Ints:
    """Return the row's own level and the commonest others, with those that answer yes first."""
    levels, sizes = np.unique(feature.values[rows], return_counts=True)
    ranked = levels[np.lexsort((-sizes, levels != own))]
    commonest = ranked[~np.isnan(ranked)][:MOST_LEVELS]
    drawn: Ints = np.sort(commonest).astype(np.int64)
    yes = set(question.rule.levels) if question and isinstance(question.rule, Subset) else set()
    return drawn[np.argsort([feature.levels[level] not in yes for level in drawn], kind="stable")]
