"""What a model answers all over the map, and how that differs from what it answered before."""

from dataclasses import dataclass, replace

import numpy as np

from cartcore.features import Feature, Floats
from cartcore.rules import Threshold
from cartcore.tree import Tree

from ...display import theme
from ...display.figures.base import Spec, scatter
from ...display.figures.points import PointPlot
from ...display.figures.scales import Scale

DASHED = {"color": theme.TEXT, "width": 1.6, "dash": "5px,4px"}


@dataclass(frozen=True)
class Surface:
    """The map is cut into cells at `across` and `up`. With one feature there is one line of cells."""

    across: Floats
    up: Floats
    answers: Floats  # for each cell, from the lowest line upwards

    @classmethod
    def of_tree(cls, tree: Tree, plot: PointPlot) -> "Surface":
        """The cells end at the tree's own thresholds, so areas and boundaries are exact."""
        rules = [node.split.rule for node in tree.nodes if node.split]

        def edges(feature: Feature | None, scale: Scale) -> Floats:
            name = feature and feature.name
            cuts = [rule.threshold for rule in rules if isinstance(rule, Threshold) and rule.feature == name]
            return np.unique(np.clip([scale.low, *cuts, scale.high], scale.low, scale.high))

        across, up = edges(plot.across, plot.x), edges(plot.up, plot.y)
        places = np.meshgrid(_middles(across), _middles(up))
        columns = {
            feature.name: replace(feature, values=values.ravel())
            for feature, values in zip(plot.data.features, places, strict=False)
        }
        return cls(across, up, tree.answers(columns, places[0].size).reshape(places[0].shape))

    def change_from(self, earlier: "Surface", are_classes: bool) -> float:
        """Return the share of the map that has another class, or else the mean change of the number."""
        across, up = np.union1d(self.across, earlier.across), np.union1d(self.up, earlier.up)
        now, before = (each._on(across, up) for each in (self, earlier))
        areas = np.outer(np.diff(up) / np.ptp(up), np.diff(across) / np.ptp(across))
        return float((areas * (now != before if are_classes else np.abs(now - before))).sum())

    def _on(self, across: Floats, up: Floats) -> Floats:
        lines, columns = (
            np.clip(edges.searchsorted(finer[:-1], "right") - 1, 0, len(edges) - 2)
            for edges, finer in ((self.up, up), (self.across, across))
        )
        return self.answers[np.ix_(lines, columns)]

    def boundary(self) -> Spec:
        """Draw a dashed line wherever the answer changes."""
        x: list[float | None] = []
        y: list[float | None] = []
        for answers, cuts, along, fixed, running in (
            (self.answers.T, self.across, self.up, x, y),
            (self.answers, self.up, self.across, y, x),
        ):
            # Neighbouring pieces are joined, or each would start its dashes afresh.
            differs = np.pad(answers[1:] != answers[:-1], ((0, 0), (1, 1)))
            for (cut, start), (_, stop) in np.argwhere(np.diff(differs)).reshape(-1, 2, 2).tolist():
                fixed += [float(cuts[cut + 1]), float(cuts[cut + 1]), None]
                running += [float(along[start]), float(along[stop]), None]
        return scatter(x, y, "lines", line=DASHED)

    def steps(self, line: Spec = DASHED) -> Spec:
        """Draw the answers along one feature."""
        heights = self.answers[0].tolist()
        return scatter(self.across.tolist(), [*heights, heights[-1]], "lines", line=line | {"shape": "hv"})


def _middles(edges: Floats) -> Floats:
    return edges[:-1] / 2 + edges[1:] / 2
