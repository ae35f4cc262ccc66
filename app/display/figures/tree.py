"""A tree, or the part of it that exists at some step, as a Plotly figure."""

from collections import defaultdict
from collections.abc import Callable, Container
from dataclasses import dataclass
from typing import Literal

import numpy as np

from cartcore.criteria import Summary
from cartcore.features import Bools, Ints
from cartcore.rules import Rule
from cartcore.text import counted
from cartcore.tree import Node, Tree

from .. import theme
from ..markup import Child, Part, el, shortened
from ..panel import Mark, Panel
from ..words.vocabulary import Words, path_texts, stop_label
from . import tree_shapes as shapes
from .base import LEADS_TO_STEP, Spec, axis, figure, mark, plain, polygons, rectangle, scatter
from .tree_layout import COLUMN, LEVEL, MARGIN, NODE_HEIGHT, NODE_WIDTH, lay_out

MOST_NODES_DRAWN = 70  # more than fill a screen; the overview leads to the others
MOST_NODES_IN_OVERVIEW = 320
MOST_RULES_IN_HOVER = 8
MOST_AFTER_VERB = 10

Style = Literal["plain", "active", "path", "marked", "waiting"]
OUTLINES: dict[str, Spec] = {
    "plain": {"color": theme.EDGE, "width": 1.5},
    "waiting": {"color": theme.FAINT, "width": 1.5, "dash": "dot"},
    "path": {"color": theme.ACTIVE, "width": 1.5},
    "marked": {"color": theme.WARNING, "width": 3},
    "active": {"color": theme.ACTIVE, "width": 3},
    "ghost": {"color": theme.FAINT, "width": 1.5, "dash": "4px,3px"},
}


@dataclass(frozen=True)
class Look:
    """How one node appears. `title` is one or two lines; `note` is a small line under a one-line title."""

    title: tuple[str, ...] = ()
    note: str = ""
    style: Style = "plain"
    foot: str | None = None  # in place of the rows and the impurity
    go: int | str | None = None  # the step that a click leads to, or an order for the page


class TreePicture:
    def __init__(self, tree: Tree, roomy: Container[int] = ()) -> None:
        self.tree, self.words = tree, Words(tree)
        self.layout, self.bars = lay_out(tree, roomy), shapes.Bars(tree)
        # Long class names need the whole line to be told apart.
        self._verb = "" if any(len(str(name)) > MOST_AFTER_VERB for name in tree.classes) else "Predict "

    def split_look(self, node: Node, rule: Rule) -> Look:
        lines = shapes.rule_lines(rule)
        if node.forced and len(lines) == 1:
            return Look(lines, "your choice")
        return Look(
            (f"✎ {shortened(lines[0], shapes.TITLE_CHARACTERS - 2)}", *lines[1:]) if node.forced else lines
        )

    def leaf_look(self, node: Node, note: str | None = None) -> Look:
        title = shortened(self._verb + self.words.prediction(node.summary), shapes.TITLE_CHARACTERS + 1)
        return Look((title,), (stop_label(node.stop) if node.stop else "") if note is None else note)

    def finished_look(self, node: Node) -> Look:
        return self.split_look(node, node.split.rule) if node.split else self.leaf_look(node)

    def panel(self, shown: Bools, look: Callable[[Node], Look], focus: int, ghosts: bool = False) -> Panel:
        """The `shown` nodes, followed from `focus`. With `ghosts`, that node has two dashed children."""
        x, y = self.layout.x, self.layout.y
        existing = np.flatnonzero(shown)
        distance = np.maximum(np.abs(x[existing] - x[focus]), 2 * np.abs(y[existing] - y[focus]))
        near = np.sort(existing[distance.argsort(kind="stable")[:MOST_NODES_DRAWN]])
        looks = {number: look(self.tree.nodes[number]) for number in near.tolist()}
        traces = [*self.traces(looks, shown, focus if ghosts else None), self._hover(looks)]
        hidden = axis(0, 1, visible=False, fixedrange=False)
        drawn = x[existing].min(), x[existing].max(), y[existing].min(), y[existing].max()
        camera = {
            "extent": self.layout.extent,
            "focus": (x[focus], y[focus]),
            "family": 2 * (LEVEL + MARGIN) + NODE_HEIGHT,  # the height of a parent, a node and its children
            "drawn": drawn,
        }
        margin = {"l": 0, "r": 0, "t": 0, "b": 0}
        drawing = figure(traces, hidden, hidden, margin=margin, meta={"camera": camera}, hoverdistance=45)
        path = " › ".join(shortened(text, 30) for text in path_texts(self.tree, focus))
        more = "… › " if self.tree.nodes[focus].depth > 3 else ""
        aside = el("span.path", el("bdi", more + path))
        inset = Part(self._overview(existing, look, focus))
        marks = self._stand_ins(focus, shown)
        return {"figure": Part(drawing), "aside": aside, "inset": inset, "marks": marks}

    def _stand_ins(self, parent: int, shown: Bools) -> list[Mark]:
        """A card for each child, which the player shows at the panel's edge if the child is out of view."""
        marks: list[Mark] = []
        places = zip(("← yes side", "no side →"), self._ghost_centres(parent), strict=True)
        for child, (title, (x, y)) in zip(self.tree.nodes[parent].children, places, strict=False):
            home, summary = self._centre(child)[0], self.tree.nodes[child].summary
            if shown[child] and home != x:
                mean = self.words.bar_text(summary)
                middle = el("small", mean) if mean else bar(self.bars.of(summary))
                body = el("div", title, middle, self._foot(summary))
                down = y - NODE_HEIGHT / 2, y + NODE_HEIGHT / 2
                marks.append(mark("node stand-in", (home, x), down, body) | {"width": NODE_WIDTH})
        return marks

    def traces(self, looks: dict[int, Look], shown: Bools, ghostly: int | None = None) -> list[Spec]:
        """The drawing itself, as lines, polygons and texts. The SVG export writes these too."""
        return [*self._edges(looks, shown, ghostly), *self._boxes(looks, ghostly), *self._texts(looks)]

    def _centre(self, node: int) -> shapes.Point:
        return float(self.layout.x[node]), float(self.layout.y[node])

    def _ghost_centres(self, node: int) -> list[shapes.Point]:
        x, y = self._centre(node)
        return [(x - COLUMN / 2, y + LEVEL), (x + COLUMN / 2, y + LEVEL)]

    def _edges(self, looks: dict[int, Look], shown: Bools, ghostly: int | None) -> list[Spec]:
        nodes = self.tree.nodes
        lines: dict[tuple[float, str, str], list[shapes.Point | tuple[None, None]]] = defaultdict(list)
        parents = [number for number in looks if nodes[number].children and shown[nodes[number].children[0]]]
        for child in sorted({*looks, *(child for parent in parents for child in nodes[parent].children)}):
            if (parent := nodes[child].parent) is not None:
                width = shapes.edge_width(nodes[child].summary.rows, nodes[0].summary.rows)
                lit = parent in looks and looks[parent].style == "path" and child in looks
                colour = theme.ACTIVE if lit and looks[child].style in ("path", "active") else theme.EDGE
                lines[width, colour, "solid"] += [
                    *shapes.edge(self._centre(parent), self._centre(child)),
                    (None, None),
                ]
        if ghostly is not None:
            parents.append(ghostly)
            for centre in self._ghost_centres(ghostly):
                lines[2, theme.FAINT, "4px,3px"] += [
                    *shapes.edge(self._centre(ghostly), centre),
                    (None, None),
                ]
        traces = [
            scatter(
                [x for x, _ in points],
                [y for _, y in points],
                "lines",
                line={"width": width, "color": colour, "dash": dash},
            )
            for (width, colour, dash), points in lines.items()
        ]
        answers = [
            self._answer(parent, yes, parent != ghostly) for parent in parents for yes in (True, False)
        ]
        return [*traces, _text(answers, 12, theme.MUTED)]

    def _answer(self, parent: int, yes: bool, real: bool) -> tuple[float, float, str]:
        """An edge's label. Where the child may be out of view, it also says how many rows go there."""
        (x, y), word = shapes.answer_place(self._centre(parent), yes), "yes" if yes else "no"
        child = self.tree.nodes[self.tree.nodes[parent].children[not yes]] if real else None
        if child is None or abs(self.layout.x[child.id] - self.layout.x[parent]) < 2.5 * COLUMN:
            return x, y, word
        return x + (-40 if yes else 40), y + 16, f"{word}: {counted(child.summary.rows, 'row')}"

    def _boxes(self, looks: dict[int, Look], ghostly: int | None) -> list[Spec]:
        boxes: dict[str, list[list[shapes.Point]]] = defaultdict(list)
        bars = defaultdict(list)
        for number, look in looks.items():
            x, y = self._centre(number)
            boxes[look.style].append(shapes.outline(x, y))
            for segment in self.bars.of(self.tree.nodes[number].summary):
                left, right = (
                    round(x + (end - 0.5) * shapes.BAR_WIDTH, 1) for end in (segment.start, segment.stop)
                )
                bars[segment.colour].append(rectangle(left, right, y + shapes.BAR_TOP, y + shapes.BAR_BOTTOM))
        if ghostly is not None:
            boxes["ghost"] = [shapes.outline(*centre) for centre in self._ghost_centres(ghostly)]
        gap = {"width": 0.6, "color": theme.PAGE}
        traces = [polygons(outlines, theme.PAGE, OUTLINES[style]) for style, outlines in boxes.items()]
        return traces + [polygons(outlines, colour, gap) for colour, outlines in bars.items()]

    def _texts(self, looks: dict[int, Look]) -> list[Spec]:
        titles: dict[float, list[tuple[float, float, str]]] = defaultdict(list)
        small: dict[float, list[tuple[float, float, str]]] = defaultdict(list)
        on_bars = []
        for number, look in looks.items():
            x, y = self._centre(number)
            top = y + shapes.TITLE_Y - (len(look.title) + bool(look.note) - 1) * shapes.LINE_HEIGHT / 2
            for at, line in enumerate(look.title):
                size = shapes.title_size(line)
                titles[size].append((x, top + at * shapes.LINE_HEIGHT, f"<b>{plain(line)}</b>"))
            if look.note:
                small[11.5].append((x, top + len(look.title) * shapes.LINE_HEIGHT, plain(look.note)))
            foot = self.words.node_foot(self.tree.nodes[number].summary) if look.foot is None else look.foot
            small[shapes.foot_size(foot)].append((x, y + shapes.FOOT_Y, plain(foot)))
            if written := self.words.bar_text(self.tree.nodes[number].summary):
                on_bars.append((x, y + (shapes.BAR_TOP + shapes.BAR_BOTTOM) / 2, written))
        return [
            *(_text(lines, size, theme.TEXT) for size, lines in titles.items()),
            *(_text(lines, size, theme.MUTED) for size, lines in small.items()),
            _text(on_bars, 11.5, theme.TEXT),
        ]

    def _hover(self, looks: dict[int, Look]) -> Spec:
        numbers = list(looks)
        leads = all(look.go is not None for look in looks.values())
        return scatter(
            self.layout.x[numbers].tolist(),
            self.layout.y[numbers].tolist(),
            "markers",
            marker={"size": NODE_HEIGHT, "opacity": 0},
            hoverinfo="text",
            hovertext=[self._hover_text(self.tree.nodes[number]) for number in numbers],
            customdata=[look.go for look in looks.values()],
            meta=LEADS_TO_STEP if leads else "",
        )

    def _hover_text(self, node: Node) -> str:
        path = path_texts(self.tree, node.id, MOST_RULES_IN_HOVER)
        lines = [f"<b>{plain(text, 52)}</b>" for text in path or ["The root: all rows"]]
        if node.depth > len(path):
            lines.insert(0, f"{counted(node.depth - len(path), 'earlier rule')}, then")
        return "<br>".join([*lines, plain(self.words.contents(node.summary), 52)])

    def _overview(self, existing: Ints, look: Callable[[Node], Look], focus: int) -> Child:
        left, right, top, bottom = self.layout.extent
        if len(existing) > MOST_NODES_IN_OVERVIEW:
            existing = existing[self.layout.y[existing].argsort(kind="stable")[:MOST_NODES_IN_OVERVIEW]]
        nodes = [self.tree.nodes[number] for number in existing.tolist()]

        def at(number: int) -> str:
            return f"{self.layout.x[number]:.0f} {self.layout.y[number]:.0f}"

        edges = "".join(f"M{at(node.parent)}L{at(node.id)}" for node in nodes if node.parent is not None)
        leads = ((node.id, look(node).go) for node in nodes)
        dots = [el("path", d=f"M{at(number)}h0", data_go=step) for number, step in leads if step is not None]
        box = f"{left} {top} {right - left} {bottom - top}"
        parts = el("path", d=edges), *dots, el("path.active", d=f"M{at(focus)}h0"), el("rect.view")
        return el("svg.overview", *parts, viewBox=box, preserveAspectRatio="none", aria_hidden="true")

    def trial_marks(self, node: int, rule: Rule, sides: tuple[Summary, Summary], tone: str) -> list[Mark]:
        """The rule being tried, over a node drawn without a title, and its two would-be children."""
        marks = [self._title_mark(self._centre(node), tone, *shapes.rule_lines(rule, " ?"))]
        for (x, y), side in zip(self._ghost_centres(node), sides, strict=True):
            across = x - shapes.BAR_WIDTH / 2, x + shapes.BAR_WIDTH / 2
            foot = self._foot(side)
            marks += [
                self._title_mark((x, y), "muted", "would be"),
                mark("node", across, (y + shapes.BAR_TOP, y + shapes.BAR_BOTTOM), bar(self.bars.of(side))),
                mark(
                    "node on-bar",
                    across,
                    (y + shapes.BAR_TOP, y + shapes.BAR_BOTTOM),
                    self.words.bar_text(side),
                ),
                mark("node", across, (y + shapes.FOOT_Y, y + shapes.FOOT_Y), foot),
            ]
        return marks

    def _foot(self, summary: Summary) -> Child:
        text = self.words.node_foot(summary)
        return el("small", text, style=f"font-size:{shapes.foot_size(text) / 13:.2f}em")

    def _title_mark(self, centre: shapes.Point, colour: str, *lines: str) -> Mark:
        x, y = centre[0], centre[1] + shapes.TITLE_Y
        body = el("span", *(el("div", line) for line in lines))
        return mark(f"node {colour}", (x - NODE_WIDTH / 2, x + NODE_WIDTH / 2), (y, y), body)


def bar(segments: list[shapes.Segment], grow: float = 1) -> Child:
    pieces = (
        el("i", style=f"flex:{100 * (each.stop - each.start):.1f};background:{each.colour}")
        for each in segments
    )
    return el("div.bar", *pieces, style=f"flex-grow:{100 * grow:.1f}")


def _text(items: list[tuple[float, float, str]], size: float, colour: str) -> Spec:
    x, y, text = ([item[part] for item in items] for part in range(3))
    return scatter(x, y, "text", text=text, textfont={"size": size, "color": colour})
