"""The whole tree as an SVG picture: the very shapes that the page hands to Plotly."""

import html
import re
import textwrap
from collections.abc import Iterator, Mapping
from itertools import groupby

import numpy as np

from cartcore.errors import LimitError
from cartcore.text import counted
from cartcore.tree import Node, Tree

from ..display import theme
from ..display.figures.base import Spec
from ..display.figures.tree import TreePicture
from ..display.figures.tree_layout import NODE_HEIGHT, NODE_WIDTH
from ..display.markup import Element, el, shortened, written

MOST_NODES = 5000
MOST_FOOTNOTES, LONGEST_FOOTNOTE = 30, 300
LEAST_WIDTH, MARGIN = 420, 8
LINE_HEIGHT, CHARACTER_WIDTH = 17, 7.2
# Slide programs know no CSS variables, so each role is written as its colour in the light theme.
_COLOURS = {f"var(--cs-{role})": light for role, (light, _) in theme.ROLES.items()}


def tree_svg(tree: Tree, *captions: str) -> str:
    """The tree over its key, the rules too long for their boxes, and `captions`."""
    if len(tree.nodes) > MOST_NODES:
        raise LimitError(
            f"The tree has {counted(len(tree.nodes), 'node')}, and a picture holds at most {MOST_NODES:,}. "
            "Prune it, or lower the maximum depth."
        )
    picture = TreePicture(tree)
    cut = [node for node in tree.nodes if "…" in "".join(picture.finished_look(node).title)]
    tags = {node.id: str(number) for number, node in enumerate(cut[:MOST_FOOTNOTES], start=1)}
    notes = [f"{tags[node.id]}: {_in_full(picture, node)}" for node in cut[:MOST_FOOTNOTES]]
    drawing = tree_drawing(picture, tags, [*notes, *captions])
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{written(drawing)}\n'


def tree_drawing(picture: TreePicture, tags: Mapping[int, str], notes: list[str]) -> Element:
    """`tags` are small labels on the nodes' corners, and `notes` are lines under the key."""
    tree = picture.tree
    left, right, top, bottom = picture.layout.extent
    width, top = max(right - left, LEAST_WIDTH), top - MARGIN
    left = (left + right - width) / 2
    looks = {node.id: picture.finished_look(node) for node in tree.nodes}
    shapes = [_shape(trace) for trace in picture.traces(looks, np.ones(len(looks), dtype=bool))]
    characters = int((width - 2 * MARGIN) / CHARACTER_WIDTH)
    lines = list(_key(tree, characters))
    lines += [[line] for note in notes for line in textwrap.wrap(note, characters)]
    under = [
        el("text", *line, x=left + MARGIN, y=bottom + LINE_HEIGHT * at) for at, line in enumerate(lines, 1)
    ]
    height = bottom + LINE_HEIGHT * len(lines) + MARGIN - top
    return el(
        "svg",
        el("title", f"A decision tree that predicts {tree.target}"),
        el("rect", x=left, y=top, width=width, height=height, fill=_COLOURS[theme.PAGE]),
        *shapes,
        *(_tag(picture, node, tag) for node, tag in tags.items()),
        el("g", *under, font_size=12, fill=_COLOURS[theme.MUTED]),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"{left} {top} {width} {height}",
        width=width,
        height=height,
        font_family="Arial, Helvetica, sans-serif",
        role="img",
    )


def _in_full(picture: TreePicture, node: Node) -> str:
    text = str(node.split.rule) if node.split else f"Predict {picture.words.prediction(node.summary)}"
    return shortened(text, LONGEST_FOOTNOTE)


def _shape(trace: Spec) -> Element:
    points = list(zip(trace["x"], trace["y"], strict=True))
    if trace["mode"] == "text":
        font = trace["textfont"]
        baseline = 0.35 * font["size"]  # not every program can centre a line of text upright
        texts = (_text(text, x, y + baseline) for text, (x, y) in zip(trace["text"], points, strict=True))
        return el("g", *texts, text_anchor="middle", font_size=font["size"], **_paint("fill", font["color"]))
    runs = (run for is_gap, run in groupby(points, lambda point: point[0] is None) if not is_gap)
    path = "".join("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in run) for run in runs)
    paints = _paint("fill", trace.get("fillcolor", "none")) | _paint("stroke", trace["line"]["color"])
    return el("path", d=path, stroke_width=trace["line"]["width"], **paints)


def _text(for_plotly: str, x: float, y: float) -> Element:
    bold = re.fullmatch("<b>(.*)</b>", for_plotly, re.DOTALL)
    text = html.unescape(bold[1] if bold else for_plotly)
    return el("text", text, x=round(x, 1), y=round(y, 1), font_weight="bold" if bold else "normal")


def _paint(name: str, colour: str) -> dict[str, str]:
    if translucent := re.fullmatch(r"rgba\((.*),(.*)\)", colour):
        return {name: f"rgb({translucent[1]})", f"{name}_opacity": translucent[2]}
    return {name: _COLOURS.get(colour, colour)}


def _tag(picture: TreePicture, node: int, tag: str) -> Element:
    x = float(picture.layout.x[node]) - NODE_WIDTH / 2 + 2
    y = float(picture.layout.y[node]) - NODE_HEIGHT / 2 - 4
    return el("text", tag, x=x, y=y, font_size=12, font_weight="bold", fill=_COLOURS[theme.ACTIVE])


def _key(tree: Tree, characters: int) -> Iterator[list[Element | str]]:
    """Which colour is which class, in lines of about so many characters."""
    if not tree.classes:
        return
    line: list[Element | str] = [f"{shortened(tree.target, 30)}:"]
    used = len(line[0])
    for position, label in enumerate(tree.classes):
        name = shortened(str(label), 40)
        if used + len(name) + 5 > characters:
            yield line
            line, used = [], 0
        line += [el("tspan", "\u2002■ ", fill=theme.class_colour(position)), name]
        used += len(name) + 5
    yield line
