"""The rows of a small table on squared paper, with or without the regions that a tree makes of it."""

import math

import numpy as np

from cartcore.dataset import Dataset
from cartcore.features import Floats
from cartcore.text import number_text
from cartcore.tree import Tree

from ..display import theme
from ..display.figures.drawing import Box, Drawing, Paint, Type, box_path
from ..display.figures.regions import RegionMap
from ..display.figures.scales import Scale
from ..display.figures.tree.colours import Colours
from ..display.markup import Element, el, shortened

MOST_ROWS, MOST_WHOLE_LINES = 30, 15
LEFT, TOP, RIGHT, FOOT = 34, 20, 6, 34  # the margins, in pixels
RULING = Paint(1, line=theme.EDGE, line_width=0.7)
FRAME = Paint(2, line=theme.MUTED, line_width=1)
CUT = Paint(2, line=theme.TEXT, line_width=1.6)
UNDER_NUMBER = Paint(3, fill=theme.PAGE, line=theme.FAINT, line_width=0.7)
SIZE = 12


def fits_a_grid(data: Dataset) -> bool:
    plain = all(feature.kind == "number" and not np.isnan(feature.values).any() for feature in data.features)
    return len(data.features) == 2 and plain and len(data) <= MOST_ROWS


def partition_grid(data: Dataset, tree: Tree, size: float, solved: bool = False) -> Element:
    """Unless it is `solved`, nothing of the tree shows."""
    regions, drawing = RegionMap(data, tree), Drawing(size, size)
    across, up = regions.plot.x, regions.plot.y
    paper = Box(LEFT, TOP, size - RIGHT, size - FOOT)

    def place(x: float, y: float) -> tuple[float, float]:
        return (
            round(paper.left + across.share(x) * (paper.right - paper.left), 1),
            round(paper.bottom - up.share(y) * (paper.bottom - paper.top), 1),
        )

    for value, text in _lines(across, data.features[0].values if solved else None).items():
        x, _ = place(value, up.low)
        drawing.paint(RULING, f"M{x},{paper.top}V{paper.bottom}")
        drawing.write(Type(SIZE, theme.MUTED), x, paper.bottom + 10, text)
    for value, text in _lines(up, data.features[1].values if solved else None).items():
        _, y = place(across.low, value)
        drawing.paint(RULING, f"M{paper.left},{y}H{paper.right}")
        drawing.write(Type(SIZE, theme.MUTED, anchor="end"), paper.left - 4, y, text)
    drawing.paint(FRAME, box_path(paper))
    drawing.write(Type(SIZE, theme.TEXT, True), paper.x, size - 8, shortened(across.title, 30))
    drawing.write(Type(SIZE, theme.TEXT, True, "start"), 4, 8, shortened(up.title, 30))
    if solved:
        colours = Colours(tree)
        for leaf in tree.leaves:
            left, right, low, high = regions.boxes[leaf.id]
            outline = box_path(Box(*place(left, high), *place(right, low)))
            drawing.paint(Paint(0, colours.of_value(leaf.summary.value), 0.16), outline)
            drawing.paint(CUT, outline)
    for x, y, target in zip(*(feature.values for feature in data.features), data.y.tolist(), strict=True):
        if data.classes:
            drawing.write(Type(SIZE + 6, theme.class_colour(target)), *place(x, y), theme.class_glyph(target))
        else:
            text = number_text(target, 3)
            drawing.paint(UNDER_NUMBER, box_path(Box.around(*place(x, y), 7 * len(text) + 4, 14), 4))
            drawing.write(Type(SIZE - 1, theme.TEXT, True), *place(x, y), text)
    title = el("title", f"The rows, by {across.title} and {up.title}")
    return drawing.as_svg(title, colour=theme.light, width=size, height=size, role="img")


def _lines(scale: Scale, only_at: Floats | None) -> dict[float, str]:
    """Say where to rule the paper, and each line's label."""
    if only_at is not None:
        return {value: number_text(value) for value in sorted(set(only_at.tolist()))}
    if scale.whole and scale.high - scale.low <= MOST_WHOLE_LINES:
        return {value: str(value) for value in range(math.ceil(scale.low), math.floor(scale.high) + 1)}
    return scale.ticks()
