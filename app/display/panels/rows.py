"""The rows panel while a tree grows, in whichever form suits the data and the feature."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cartcore.criteria import Summary
from cartcore.features import Bools, Feature, Ints
from cartcore.rules import Rule
from cartcore.search import SubsetScan
from cartcore.text import counted
from cartcore.trace import Trace

from ..figures.base import Spec
from ..figures.levels import LevelBars
from ..figures.points import Bounds, PointPlot, class_key
from ..figures.regions import RegionMap, is_mappable
from ..markup import Child, Part, el, shortened
from ..panel import Mark, Panel
from ..words.vocabulary import Words

Sides = tuple[Summary, Summary]
MOVE_POINTS = "points"  # a command for the page
# It shows only in a player that is `movable`, so never in a lesson or a file.
MOVE_BUTTON = el(
    "button.switch.primary.move-points",
    "Move points",
    type="button",
    title="Drag, add or erase points, and watch the tree change",
    data_go=MOVE_POINTS,
)


@dataclass(frozen=True)
class RowsView:
    """A view is a figure that stays, with the marks that show any one rule on it."""

    title: str
    figure: Spec
    picture: PointPlot | LevelBars
    words: Words
    key: Child = ""
    box: Bounds | None = None  # the node's part of a map

    @cached_property
    def panel(self) -> Panel:
        panel: Panel = {"title": self.title, "aside": self.key, "figure": Part(self.figure)}
        return panel | {"tools": MOVE_BUTTON} if self.box else panel

    @cached_property
    def over_curve(self) -> Part:
        """Return the figure without its x axis, which the curve under it has."""
        layout = self.figure["layout"]
        bare = layout["xaxis"] | {"showticklabels": False, "ticks": "", "title": {"text": ""}}
        return Part(self.figure | {"layout": layout | {"xaxis": bare, "margin": layout["margin"] | {"b": 1}}})

    def marks(self, rule: Rule, sides: Sides, tone: str = "active") -> list[Mark]:
        if isinstance(self.picture, LevelBars):
            return self.picture.marks(rule, sides, tone)
        box = self.box or self.picture.whole
        marks = self.picture.cut_marks(rule, box, tone)
        if self.picture.up is None and not self.picture.data.classes:
            marks += self.picture.level_marks(rule, sides, box, self.words.centre)
        return marks

    def showing(self, rule: Rule, sides: Sides, tone: str = "active") -> Panel:
        return {**self.panel, "marks": self.marks(rule, sides, tone)}


class RowsPicture:
    """This draws a node's rows. In its methods, `splits` and `leaves` are the nodes settled so far."""

    def __init__(self, trace: Trace) -> None:
        self.trace, self.data, self.words = trace, trace.data, Words(trace.tree)
        self.map = RegionMap(self.data, trace.tree) if is_mappable(self.data) else None

    def at_rest(self, node: int, feature: Feature, splits: Bools, leaves: Bools) -> RowsView:
        """Show the rows while nothing is tried: on the map if there is one, to see regions form."""
        if self.map:
            return self.on_map(self.map, node, splits, leaves)
        return self.along(node, feature, splits, leaves)

    def along(self, node: int, feature: Feature, splits: Bools, leaves: Bools) -> RowsView:
        """Show the rows so that cuts on `feature` can be tried."""
        # Residuals need the target on an axis, which a map of two features does not have.
        if self.map and (self.data.classes or len(self.data.features) == 1):
            return self.on_map(self.map, node, splits, leaves)
        rows = self.trace.rows(node)
        if feature.kind == "category":
            return self._by_level(node, feature, rows)
        plot = PointPlot.of(self.data, feature, rows)
        drawn = plot.drawn_rows(rows)
        title = _title(len(drawn), len(rows), "row") + f" along {shortened(feature.name, 16)}"
        return RowsView(title, plot.figure(drawn), plot, self.words)

    def on_map(self, regions: RegionMap, node: int, splits: Bools, leaves: Bools) -> RowsView:
        view = regions.view_of(node)
        drawing = regions.figure(splits, leaves, self.trace.rows(node), view)
        title = "The rows" if len(regions.backdrop) == len(self.data) else "A sample of the rows"
        key: Child = ""
        if view.up:
            key = self._key(0) if self.data.classes else f"colour: {self.data.target}"
        return RowsView(title, drawing, view, self.words, key, regions.boxes[node])

    def map_of(self, features: Sequence[Feature]) -> RegionMap:
        return RegionMap(self.data, self.trace.tree, features)

    def _by_level(self, node: int, feature: Feature, rows: Ints) -> RowsView:
        searched = self.trace.visits[node].searched
        scan = self.trace.scan(node, self.data.features.index(feature)) if searched else None
        order = scan.levels if isinstance(scan, SubsetScan) else None
        bars = LevelBars(self.trace.problem, self.words, feature, rows, order)
        title = _title(len(rows), len(rows), "row")
        if len(bars.names) < bars.total:
            title = _title(len(bars.names), bars.total, "level")
        return RowsView(title, bars.figure(), bars, self.words, self._key(node))

    def _key(self, node: int) -> Child:
        present = np.flatnonzero(self.trace.tree.nodes[node].summary.counts).tolist()
        return Part(class_key(self.data, present)) if present else ""


def _title(drawn: int, total: int, noun: str) -> str:
    if drawn < total:
        return f"{drawn:,} of the {counted(total, noun)}"
    return f"These {counted(total, noun)}" if total > 1 else f"This {noun}"
