"""Data with one or two numeric features as a map: every cut so far, and what each leaf predicts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cartcore.dataset import Dataset
from cartcore.features import Bools, Feature, Ints
from cartcore.rules import Rule, Threshold
from cartcore.text import number_text
from cartcore.tree import Tree

from .. import theme
from .base import Spec, polygons, rectangle, scatter
from .points import MOST_POINTS, Bounds, PointPlot, thinned
from .scales import Scale

MOST_REGIONS = 400
SMALLEST_UNZOOMED = 0.1


def is_mappable(data: Dataset) -> bool:
    return len(data.features) <= 2 and all(feature.kind != "category" for feature in data.features)


class RegionMap:
    """This maps one or two `features`. A branch that asks about any other is left unshaded."""

    def __init__(
        self, data: Dataset, tree: Tree, features: Sequence[Feature] = (), plot: PointPlot | None = None
    ) -> None:
        self.data, self.tree, features = data, tree, features or data.features
        self.plot = plot or PointPlot.of(data, features[0], slice(None), *features[1:])
        self.names = {feature.name for feature in features}
        self.on_map = np.ones(len(tree.nodes), dtype=bool)
        self.boxes = self._boxes()
        self.depths = tree.arrays.depth
        every = np.arange(len(data))
        self.backdrop = every if self.plot.in_lanes else thinned(data, every)

    def _boxes(self) -> list[Bounds]:
        """Return each node's part of the map. Blanks lie outside it, in their strips."""
        plot = self.plot
        boxes = [(plot.x.low, plot.x.high, plot.y.low, plot.y.high)] * len(self.tree.nodes)
        for node in self.tree.nodes:
            if node.split:
                rule, yes, no = node.split.rule, list(boxes[node.id]), list(boxes[node.id])
                if self.on_map[node.id] and rule.feature in self.names:
                    start = 0 if plot.cuts_upright(rule) else 2
                    yes[start + 1] = no[start] = rule.threshold if isinstance(rule, Threshold) else yes[start]
                else:
                    self.on_map[list(node.children)] = False
                for child, (left, right, low, high) in zip(node.children, (yes, no), strict=True):
                    boxes[child] = left, right, low, high
        return boxes

    def shows(self, node: int, rule: Rule) -> bool:
        return bool(self.on_map[node]) and rule.feature in self.names

    def figure(
        self, splits: Bools, leaves: Bools, rows: Ints | None = None, view: PointPlot | None = None
    ) -> Spec:
        """Draw the cuts of `splits` and the regions of `leaves`. With `rows`, all the others are faded."""
        under, over = self.layers(splits, leaves)
        view = view or self.plot
        if rows is None or len(rows) == len(self.data):
            return view.figure(self.backdrop, None, under, over)
        faded = np.setdiff1d(self.backdrop, rows, assume_unique=True)
        if len(self.backdrop) < len(self.data):
            rows = thinned(self.data, rows, MOST_POINTS // 2)
        return view.figure(rows, faded, under, over)

    def layers(self, splits: Bools, leaves: Bools) -> tuple[list[Spec], list[Spec]]:
        """Return the regions and cuts that go under the points, and whatever goes over them."""
        under, over = self._leaves(self._largest(leaves))
        return [*under, self._cuts(self._largest(splits))], over

    def view_of(self, node: int) -> PointPlot:
        """Return the whole map or, if the node's part is too small to read, the area round it."""
        left, right, low, high = self.boxes[node]
        return replace(self.plot, x=_zoomed(self.plot.x, left, right), y=_zoomed(self.plot.y, low, high))

    def _largest(self, chosen: Bools) -> list[int]:
        numbers = np.flatnonzero(chosen & self.on_map)
        kept: list[int] = numbers[self.depths[numbers].argsort(kind="stable")[:MOST_REGIONS]].tolist()
        return kept

    def _cuts(self, splits: list[int]) -> Spec:
        x: list[float | None] = []
        y: list[float | None] = []
        for number in splits:
            split, (left, right, low, high) = self.tree.nodes[number].split, self.boxes[number]
            if split and isinstance(split.rule, Threshold) and self.shows(number, split.rule):
                at, upright = split.rule.threshold, split.rule.feature == self.plot.across.name
                x += [at, at, None] if upright else [left, right, None]
                y += [low, high, None] if upright else [at, at, None]
        steps = self.plot.up is None and not self.data.classes
        return scatter(x, y, "lines", line={"color": theme.EDGE if steps else theme.MUTED, "width": 1.2})

    def _leaves(self, leaves: list[int]) -> tuple[list[Spec], list[Spec]]:
        """Return the traces that go under the points, and those that go over them."""
        placed = [(self.boxes[number], self.tree.nodes[number].summary.value) for number in leaves]
        if self.plot.up is None and not self.data.classes:
            x = [end for box, _ in placed for end in (box[0], box[1], None)]
            y = [end for _, value in placed for end in (value, value, None)]
            return [], [scatter(x, y, "lines", line={"color": theme.BEST, "width": 3})]
        low, high = float(self.data.y.min()), float(self.data.y.max())
        by_colour = defaultdict(list)
        for box, value in placed:
            share = (value - low) / ((high - low) or 1)
            colour = theme.class_colour(int(value)) if self.data.classes else theme.scale_colour(share)
            by_colour[colour].append(rectangle(*box))
        under = [
            polygons(outlines, theme.translucent(colour, 0.17)) for colour, outlines in by_colour.items()
        ]
        if self.data.classes or len(placed) > 8:
            return under, []
        x, y = [(box[0] + box[1]) / 2 for box, _ in placed], [(box[2] + box[3]) / 2 for box, _ in placed]
        text = [f"<b>{number_text(value)}</b>" for _, value in placed]
        return under, [
            scatter(x, y, "text", text=text, textfont={"size": 15, "color": theme.TEXT, "shadow": "auto"})
        ]


def _zoomed(scale: Scale, start: float, stop: float) -> Scale:
    width = stop - start
    if scale.has_blanks or not 0 < width < SMALLEST_UNZOOMED * (scale.high - scale.low):
        return scale
    return replace(scale, low=start - width / 2, high=stop + width / 2)
