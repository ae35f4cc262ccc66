"""The whole tree as an SVG picture: the drawing that the page shows, with its captions under it."""

from collections.abc import Iterable
from dataclasses import replace

from cartcore.errors import LimitError
from cartcore.text import counted
from cartcore.tree import Node, Tree

from ..display import theme
from ..display.figures.drawing import Drawing, Type
from ..display.figures.lettering import wrapped
from ..display.figures.tree import ZOOM, NodeLook, Stage, TreePicture
from ..display.markup import Element, as_html, el, shortened
from ..display.panel import Room

MOST_NODES = 5000
MOST_FOOTNOTES, LONGEST_FOOTNOTE = 30, 300
LINE_HEIGHT, MARGIN = 17, 8
NOTE = Type(12, theme.MUTED, anchor="start")
LEAF_WIDTH, LEVEL_HEIGHT = 150, 125
SLIDE = Room(1248, 660, {ZOOM: "on"})  # a larger tree takes as much more as it needs


def tree_svg(tree: Tree, *captions: str) -> str:
    """Return the tree over `captions`, and over any rule that is too long for its label."""
    if len(tree.nodes) > MOST_NODES:
        raise LimitError(
            f"The tree has {counted(len(tree.nodes), 'node')}, and a picture holds at most {MOST_NODES:,}. "
            "Prune it, or lower the maximum depth."
        )
    picture = TreePicture(tree, itemised=True)
    stage = _whole(picture, {})
    room = _room_for(stage)
    cut = [at for at, (label, _, _) in stage.drawn(room)[0].labels.items() if label.is_cut][:MOST_FOOTNOTES]
    tags = {node: f"[{number}]" for number, node in enumerate(cut, start=1)}
    notes = [f"{tag} {_in_full(picture, tree.nodes[node])}" for node, tag in tags.items()]
    _, drawing = (_whole(picture, tags) if tags else stage).drawn(room)
    _write_under(drawing, [*notes, *captions])
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{as_html(as_image(drawing, tree))}\n'


def as_image(drawing: Drawing, tree: Tree) -> Element:
    """Slide programs know no CSS variables, so each colour is written as the light theme has it."""
    return drawing.as_svg(
        el("title", f"A decision tree that predicts {tree.target}"),
        el("rect", width=drawing.width, height=drawing.height, fill=theme.light(theme.PAGE)),
        colour=theme.light,
        xmlns="http://www.w3.org/2000/svg",
        width=drawing.width,
        height=drawing.height,
        role="img",
    )


def _whole(picture: TreePicture, tags: dict[int, str]) -> Stage:
    def look(node: Node) -> NodeLook:
        seen = picture.finished_look(node)
        return replace(seen, tag=tags.get(node.id, seen.tag))

    stage = picture.stage(look)
    stage.most_splits = MOST_NODES
    return stage


def _room_for(stage: Stage) -> Room:
    """No larger than the tree needs, so that its type is as large as can be on a slide."""
    width = min(max(LEAF_WIDTH * len(stage.tree.leaves), 480), 1000)
    snug = Room(width, min(LEVEL_HEIGHT * stage.tree.depth + 90, 540))
    return snug if stage.cuts(snug) == 0 else SLIDE


def _in_full(picture: TreePicture, node: Node) -> str:
    text = str(node.split.rule) if node.split else f"Predict {picture.words.prediction(node.summary)}"
    return shortened(text, LONGEST_FOOTNOTE)


def _write_under(drawing: Drawing, notes: Iterable[str]) -> None:
    for note in filter(None, notes):
        for line in wrapped(note, NOTE.size, drawing.width - 2 * MARGIN):
            drawing.write(NOTE, MARGIN, drawing.height + LINE_HEIGHT / 2, line)
            drawing.height += LINE_HEIGHT
    drawing.height += MARGIN
