"""The whole shape of a tree that is too wide to read, with the branches that it has lost drawn faintly."""

import numpy as np

from cartcore.features import Bools, Ints
from cartcore.tree import Node

from ...display import theme
from ...display.figures.base import LEADS_TO_STEP, Spec, axis, figure, plain, scatter
from ...display.figures.tree import TreePicture
from ...display.figures.tree_layout import LEVEL

MOST_NODES = 400  # of those that remain, and again of those that are lost


class Skeleton:
    def __init__(self, picture: TreePicture) -> None:
        self.picture, self.tree = picture, picture.tree
        # A parent has more rows than its children, so any head of this order is a tree.
        self.by_size = np.argsort([-node.summary.rows for node in self.tree.nodes], kind="stable")

    def figure(self, alive: Bools, is_leaf: Bools, steps: Ints) -> Spec:
        """`steps` says where a click on each node leads."""
        kept, ever = self.by_size[alive[self.by_size]][:MOST_NODES], self.by_size[:MOST_NODES]
        x, y = (along[np.union1d(kept, ever)] for along in (self.picture.layout.x, self.picture.layout.y))
        traces = [
            self._edges(ever, theme.BORDER),
            self._edges(kept, theme.FAINT),
            self._dots(kept, is_leaf, steps),
        ]
        pad = float(x.max() - x.min()) / 30
        across = axis(x.min() - pad, x.max() + pad, visible=False)
        down = axis(y.max() + LEVEL / 2, -LEVEL / 2, visible=False)
        return figure(traces, across, down, left=12, bottom=4)

    def _edges(self, nodes: Ints, colour: str) -> Spec:
        layout = self.picture.layout
        pairs = [[self.tree.nodes[node].parent, node] for node in nodes.tolist() if node]
        x, y = (
            [end for pair in pairs for end in (*along[pair].tolist(), None)] for along in (layout.x, layout.y)
        )
        return scatter(x, y, "lines", line={"color": colour, "width": 1.3})

    def _dots(self, numbers: Ints, is_leaf: Bools, steps: Ints) -> Spec:
        nodes, size = [self.tree.nodes[node] for node in numbers.tolist()], 9 if len(numbers) <= 120 else 5.5
        return scatter(
            self.picture.layout.x[numbers].tolist(),
            self.picture.layout.y[numbers].tolist(),
            "markers",
            marker={
                "size": size,
                "color": [self._colour(node) if is_leaf[node.id] else theme.PAGE for node in nodes],
                "line": {"color": theme.FAINT, "width": 1},
            },
            hoverinfo="text",
            hovertext=[self._hover(node, bool(is_leaf[node.id])) for node in nodes],
            customdata=steps[numbers].tolist(),
            meta=LEADS_TO_STEP,
        )

    def _colour(self, node: Node) -> str:
        value = node.summary.value
        if self.tree.classes:
            return theme.class_colour(int(value))
        return theme.scale_colour(self.picture.bars.share(value))

    def _hover(self, node: Node, is_leaf: bool) -> str:
        words = self.picture.words
        title = node.split.rule if node.split and not is_leaf else f"Predict {words.prediction(node.summary)}"
        return f"<b>{plain(title, 50)}</b><br>{plain(words.contents(node.summary), 50)}"
