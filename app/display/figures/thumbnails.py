"""Small pictures of real trees and tables, for links that lead to them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from cartcore.dataset import Dataset
from cartcore.tree import Node, Tree

from .. import theme
from ..markup import Element
from ..panel import Room
from .drawing import Box, Drawing, Paint, Type, box_path
from .regions import RegionMap
from .tree import TreePicture
from .tree.ribbons import RIBBON_LAYER

WIDTH, HEIGHT = 140, 130
TREE_ROOM = Room(4 * WIDTH, 4 * HEIGHT)  # the tree is drawn at its usual size, and then scaled down
OUTLINE = Paint(1, theme.PAGE, line=theme.EDGE, line_width=1)
DOTS_IN_LINE, DOT_SPACING = 4, 13
SHOWN_ROWS = 6


def tree_thumbnail(tree: Tree) -> Element:
    """Draw the tree's ribbons. Its labels would be too small to read."""
    scene, _ = TreePicture(tree).stage().drawn(TREE_ROOM)
    whole = scene.drawing()  # without the legend
    ribbons = {paint: paths for paint, paths in whole.paths.items() if paint.layer == RIBBON_LAYER}
    return _as_svg(Drawing(whole.width, whole.height, ribbons))


def split_thumbnail(tree: Tree) -> Element:
    """Draw the rows of a very small table as dots, before and after the tree's first question."""
    drawing, root = Drawing(WIDTH, HEIGHT), tree.nodes[0]
    assert root.split
    _pile(drawing, root, WIDTH / 2, 24)
    drawing.write(Type(14, theme.TEXT, bold=True), WIDTH / 2, 62, f"{root.split.rule}?")
    for child, x in zip(root.children, (WIDTH / 4, 3 * WIDTH / 4), strict=True):
        drawing.paint(Paint(0, line=theme.FAINT, line_width=1.5), f"M{(x + WIDTH / 2) / 2},74L{x},96")
        _pile(drawing, tree.nodes[child], x, 110)
    return _as_svg(drawing)


def map_thumbnail(data: Dataset, trees: Sequence[Tree]) -> Element:
    """Draw two features' points over the leaves of the trees. The colours blend where the trees disagree."""
    drawing, maps = Drawing(WIDTH, HEIGHT), [RegionMap(data, tree) for tree in trees]
    across, up = maps[0].plot.x, maps[0].plot.y

    def place(x: float, y: float) -> tuple[float, float]:
        return WIDTH * across.share(x), HEIGHT * (1 - up.share(y))

    for layer, regions in enumerate(maps):
        for leaf in regions.tree.leaves:
            left, right, low, high = regions.boxes[leaf.id]
            shade = Paint(layer, theme.class_colour(int(leaf.summary.value)), 0.25 / len(maps) ** 0.8)
            drawing.paint(shade, box_path(Box(*place(left, high), *place(right, low))))
    for x, y, position in np.column_stack([*(each.values for each in data.features), data.y]).tolist():
        drawing.paint(Paint(len(maps), theme.class_colour(int(position))), _dot(*place(x, y), 4.4))
    return _as_svg(drawing)


def table_thumbnail(frame: pd.DataFrame) -> Element:
    """Draw the first rows of a few narrow columns. The last column is marked as the target."""
    drawing, width, height = Drawing(WIDTH, HEIGHT), WIDTH / frame.shape[1], HEIGHT / (SHOWN_ROWS + 1)
    drawing.paint(Paint(0, theme.WASH), box_path(Box(WIDTH - width, 0, WIDTH, HEIGHT)))
    for line, cells in enumerate([frame.columns, *frame.head(SHOWN_ROWS).to_numpy()]):
        if line:
            drawing.paint(Paint(1, line=theme.EDGE, line_width=0.7), f"M0,{line * height:.1f}H{WIDTH}")
        type_ = Type(10.5, theme.MUTED if line else theme.TEXT, bold=not line)
        for column, cell in enumerate(cells):
            drawing.write(type_, (column + 0.5) * width, (line + 0.5) * height, str(cell))
    return _as_svg(drawing)


def _pile(drawing: Drawing, node: Node, x: float, y: float) -> None:
    classes = [position for position, count in enumerate(node.summary.counts) for _ in range(count)]
    lines = [classes[start : start + DOTS_IN_LINE] for start in range(0, len(classes), DOTS_IN_LINE)]
    drawing.paint(
        OUTLINE, box_path(Box.around(x, y, DOTS_IN_LINE * DOT_SPACING + 8, len(lines) * DOT_SPACING + 8), 6)
    )
    for down, line in enumerate(lines):
        for across, position in enumerate(line):
            left, top = across - (len(line) - 1) / 2, down - (len(lines) - 1) / 2
            dot = _dot(x + left * DOT_SPACING, y + top * DOT_SPACING, 10)
            drawing.paint(Paint(2, theme.class_colour(position)), dot)


def _dot(x: float, y: float, size: float) -> str:
    return f"M{x:.1f},{y - size / 2:.1f}a{size / 2},{size / 2} 0 1 0 0.01,0Z"


def _as_svg(drawing: Drawing) -> Element:
    return drawing.as_svg(aria_hidden="true", preserveAspectRatio="xMidYMid")
