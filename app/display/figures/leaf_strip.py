"""The rows laid out leaf by leaf, for data with too many features to map. A branch is one stretch of it."""

from collections import defaultdict

import numpy as np

from cartcore.dataset import Dataset
from cartcore.features import Bools, Ints
from cartcore.tree import Tree

from .. import theme
from ..words.vocabulary import Words, path_texts
from .bars import class_segments
from .base import Spec, axis, figure, plain, polygons, rectangle, scatter
from .points import thinned
from .scales import Scale

GOLDEN = 0.6180339887  # stepping by this spreads points evenly
MOST_LEAVES = 300
MOST_DIVIDERS = 120
BAND = (1.04, 1.14)  # where each leaf's predicted class is shown, above the shares


class Stretches:
    """With the rows in the order of the leaves, each node's are those from `start` up to `stop`."""

    def __init__(self, tree: Tree) -> None:
        (order, _), rows = tree.branches, tree.arrays.summaries.rows
        in_leaves = np.where(tree.arrays.is_split, 0, rows)[order]
        self.start = np.empty(len(order), dtype=np.int64)
        self.start[order] = in_leaves.cumsum() - in_leaves
        self.stop = self.start + rows

    def below(self, node: int) -> Bools:
        """Return the node and all its descendants."""
        return np.asarray((self.start >= self.start[node]) & (self.stop <= self.stop[node]))

    def in_order(self, leaves: Bools) -> Ints:
        numbers = np.flatnonzero(leaves)
        return numbers[self.start[numbers].argsort()]


class LeafStrip:
    def __init__(self, data: Dataset, tree: Tree, stretches: Stretches) -> None:
        self.data, self.tree, self.stretches, self.words = data, tree, stretches, Words(tree)
        self.points = [] if data.classes else [self._points()]

    def figure(self, leaves: Bools) -> Spec:
        drawn, size = self._drawn(leaves), len(self.data)
        starts = self.stretches.start[drawn].tolist()
        spans = list(zip(drawn.tolist(), starts, [*starts[1:], size], strict=True))
        across = axis(0, size, "Rows, in the order of their leaves", nticks=6, exponentformat="B")
        if self.data.classes:
            ticks: Spec = {
                "tickvals": [0, 0.5, 1, sum(BAND) / 2],
                "ticktext": ["0%", "50%", "100%", "predicts"],
            }
            up, traces = axis(0, BAND[1], **ticks), self._shares(spans)
            over = [self._dividers(starts, up, theme.PAGE)]
        else:
            up = Scale.of(self.data.target, self.data.y).axis()
            traces, over = [self._dividers(starts, up, theme.BORDER), *self.points], [self._steps(spans)]
        return figure([*traces, *over, self._hover(spans)], across, up, left=60, hovermode="x")

    def _drawn(self, leaves: Bools) -> Ints:
        """Return every leaf or, of too many, those found at even distances along the rows."""
        ordered = self.stretches.in_order(leaves)
        if len(ordered) <= MOST_LEAVES:
            return ordered
        probes = np.linspace(0, len(self.data), MOST_LEAVES, endpoint=False)
        return ordered[np.unique(self.stretches.start[ordered].searchsorted(probes, side="right") - 1)]

    def _points(self) -> Spec:
        rows = thinned(self.data, np.arange(len(self.data)))
        leaves = self.tree.apply(self.data.take(rows).columns, len(rows))
        start, stop = self.stretches.start[leaves], self.stretches.stop[leaves]
        x = np.round(start + (0.1 + 0.8 * (rows * GOLDEN % 1)) * (stop - start), 2)
        marker = {"color": theme.MUTED, "size": 8 if len(rows) <= 60 else 4.5, "opacity": 0.6}
        return scatter(x.tolist(), self.data.y[rows].tolist(), "markers", marker=marker)

    def _shares(self, spans: list[tuple[int, int, int]]) -> list[Spec]:
        blocks = defaultdict(list)
        for leaf, start, stop in spans:
            summary = self.tree.nodes[leaf].summary
            blocks[theme.class_colour(int(summary.value))].append(rectangle(start, stop, *BAND))
            for share in class_segments(summary):
                blocks[share.colour].append(
                    rectangle(start, stop, round(share.start, 3), round(share.stop, 3))
                )
        return [polygons(outlines, theme.translucent(colour, 0.8)) for colour, outlines in blocks.items()]

    def _steps(self, spans: list[tuple[int, int, int]]) -> Spec:
        x = [end for _, start, stop in spans for end in (start, stop)]
        y = [self.tree.nodes[leaf].summary.value for leaf, _, _ in spans for _ in range(2)]
        return scatter(x, y, "lines", line={"color": theme.BEST, "width": 3 if len(spans) <= 40 else 1.5})

    def _dividers(self, starts: list[int], up: Spec, colour: str) -> Spec:
        edges = starts[1:] if len(starts) <= MOST_DIVIDERS else []
        x = [end for edge in edges for end in (edge, edge, None)]
        width = 2 if len(starts) <= 20 else 1
        return scatter(x, [*up["range"], None] * len(edges), "lines", line={"color": colour, "width": width})

    def _hover(self, spans: list[tuple[int, int, int]]) -> Spec:
        summaries = [self.tree.nodes[leaf].summary for leaf, _, _ in spans]
        texts = [
            "".join(f"<b>{plain(text, 44)}</b><br>" for text in path_texts(self.tree, leaf, 2))
            + plain(self.words.contents(summary), 44)
            for (leaf, _, _), summary in zip(spans, summaries, strict=True)
        ]
        x = [(start + stop) / 2 for _, start, stop in spans]
        y = [0.5 if summary.counts else summary.value for summary in summaries]
        return scatter(x, y, "markers", marker={"opacity": 0}, hoverinfo="text", hovertext=texts)
