"""The rows panel while a tree grows, in whichever form suits the data and the feature."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from cartcore.criteria import Summary
from cartcore.features import Bools, Feature, Ints
from cartcore.rules import Rule
from cartcore.search import SubsetScan
from cartcore.text import counted
from cartcore.trace import Trace

from ..figures.levels import LevelBars
from ..figures.points import MOST_POINTS, Box, PointPlot, class_key, thinned
from ..figures.regions import RegionMap, is_mappable
from ..markup import Child, Part
from ..panel import Mark, Panel
from ..words.vocabulary import Words

Sides = tuple[Summary, Summary]


@dataclass(frozen=True)
class RowsView:
    """A figure that stays, and the marks that show any one rule on it."""

    panel: Panel
    marks: Callable[[Rule, Sides, str], list[Mark]]

    def showing(self, rule: Rule, sides: Sides, tone: str = "active") -> Panel:
        return self.panel | {"marks": self.marks(rule, sides, tone)}


class RowsPicture:
    def __init__(self, trace: Trace) -> None:
        self.trace, self.data, self.words = trace, trace.data, Words(trace.tree)
        self.map = RegionMap(self.data, trace.tree) if is_mappable(self.data) else None

    def at_rest(
        self, node: int, feature: Feature, splits: Bools, leaves: Bools, all_rows: bool = False
    ) -> RowsView:
        """While nothing is being tried: the map if there is one, so that the regions are seen to form."""
        if self.map:
            return self._on_map(self.map, 0 if all_rows else node, splits, leaves)
        return self.along(node, feature, splits, leaves)

    def along(self, node: int, feature: Feature, splits: Bools, leaves: Bools) -> RowsView:
        """For trying cuts on `feature`. `splits` and `leaves` mark the nodes that are settled so far."""
        # Residuals need the target on an axis, which a map of two features does not have.
        if self.map and (self.data.classes or len(self.data.features) == 1):
            return self._on_map(self.map, node, splits, leaves)
        rows = self.trace.rows(node)
        if feature.kind == "category":
            return self._by_level(node, feature, rows)
        plot, drawn = PointPlot.of(self.data, feature, rows), thinned(self.data, rows, feature=feature)
        panel: Panel = {"title": _title(len(drawn), len(rows), "row"), "figure": Part(plot.figure(drawn))}
        return RowsView(panel, _point_marks(plot, plot.whole, self.words))

    def _on_map(self, regions: RegionMap, node: int, splits: Bools, leaves: Bools) -> RowsView:
        view = regions.view_of(node)
        drawing = regions.figure(splits, leaves, self.trace.rows(node), view)
        title = "The rows" if len(self.data) <= MOST_POINTS else "A sample of the rows"
        aside = (
            ""
            if view.in_lanes
            else self._key(0)
            if self.data.classes
            else f"colour: {self.data.target}"
            if view.up
            else ""
        )
        return RowsView(
            {"title": title, "aside": aside, "figure": Part(drawing)},
            _point_marks(view, regions.boxes[node], self.words),
        )

    def _by_level(self, node: int, feature: Feature, rows: Ints) -> RowsView:
        searched = self.trace.visits[node].searched
        scan = self.trace.scan(node, self.data.features.index(feature)) if searched else None
        order = scan.levels if isinstance(scan, SubsetScan) else None
        bars = LevelBars(self.trace.problem, self.words, feature, rows, order)
        title = _title(len(bars.names), bars.total, "level")
        return RowsView({"title": title, "aside": self._key(node), "figure": Part(bars.figure())}, bars.marks)

    def _key(self, node: int) -> Child:
        present = np.flatnonzero(self.trace.tree.nodes[node].summary.counts).tolist()
        return Part(class_key(self.data, present)) if present else ""


def _title(drawn: int, total: int, noun: str) -> str:
    return "The rows" if drawn == total else f"The rows ({drawn:,} of {counted(total, noun)} drawn)"


def _point_marks(plot: PointPlot, box: Box, words: Words) -> Callable[[Rule, Sides, str], list[Mark]]:
    def marks(rule: Rule, sides: Sides, tone: str) -> list[Mark]:
        levels = (
            plot.level_marks(rule, sides, box, words.centre)
            if plot.up is None and not plot.data.classes
            else []
        )
        return plot.cut_marks(rule, box, tone) + levels

    return marks
