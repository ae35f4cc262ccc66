"""Trees on any table: each tree as a drawing, and what they all make of each row."""

import math
from collections import defaultdict
from dataclasses import replace

import numpy as np

from cartcore.features import Floats
from cartcore.text import counted
from cartcore.tree import Node, Tree

from ...display import theme
from ...display.figures.base import axis, figure, label, mark, scatter
from ...display.figures.lettering import cut
from ...display.figures.points import class_key
from ...display.figures.scales import Scale
from ...display.figures.tree import NodeLook, TreePicture
from ...display.figures.tree.colours import Colours
from ...display.markup import Element, Part, el, shortened
from ...display.panel import Mark, Panel, Room
from ...display.words.vocabulary import compact_text
from .piles import piles
from .run import top_of
from .scene import DRAW_NOTE, THUMBNAIL, Scene, note

SPLITS_IN_THUMBNAIL, NOTE_HEIGHT = 30, 24


class TableScene(Scene):
    def given(self) -> Panel:
        if self.boosting:
            return self.together(0)

        def draw(room: Room) -> Panel:
            count, height = len(self.shown), room.height - NOTE_HEIGHT - 16
            across = math.ceil(math.sqrt(count * room.width / height))
            down, place = math.ceil(count / across), np.arange(float(count))
            size = min(0.5 * min(room.width / across, height / down), 20)
            times = self.times_drawn(1)[self.shown]
            dots = self.drawn_dots((place % across).tolist(), (place // across).tolist(), times, size)
            axes = axis(-1, across, visible=False), axis(down, -1, visible=False)
            return {"figure": Part(figure(dots, *axes, left=12, bottom=4))}

        key = class_key(self.data, range(len(self.data.classes))) if self.data.classes else ""
        title = f"The draw for tree 1: a dot for each {self.row}"
        return {"title": title, "aside": self.sample_note or key, "body": DRAW_NOTE, "draw": draw}

    def start(self) -> Panel:
        assert self.boosting is not None
        data, guess = self.data, float(self.boosting.count(1).expected[0])
        scale = Scale.of(data.target, data.y.astype(np.float64))
        name = f"1 for {shortened(str(data.classes[1]), 14)}, or else 0" if data.classes else data.target
        across, ends = replace(scale, title=name, whole=False).axis(), (scale.low, scale.high)
        caption = label(f"the guess: {compact_text(guess)}", "top", "after")
        return {
            "title": f"Each {self.row}'s target, and the guess",
            "marks": [mark("line dashed active", (guess, guess), body=caption)],
            "draw": lambda room: {
                "figure": Part(piles(data, data.y.astype(np.float64), across, ends, room, 2))
            },
        }

    def member(self, tree: int) -> Panel:
        made = self.run.rounds[tree - 1]

        def draw(room: Room) -> Panel:
            picture = TreePicture(made.top, upright=not room.is_enlarged)

            def look(node: Node) -> NodeLook:
                if node.split or node.stop:
                    return picture.finished_look(node)
                return NodeLook(tag="…", hint="It is split further")

            return picture.stage(look).panel()["draw"](replace(room, options={}))

        title = f"Tree {tree:,}: {counted(made.leaves, 'leaf')}"
        aside = f"{len(made.top.leaves) - 1} splits shown" if made.leaves > len(made.top.leaves) else ""
        if self.boosting:
            title, aside = self.member_title(tree), ""
        return {"title": title, "aside": aside, "draw": draw}

    def together(self, trees: int) -> Panel:
        if self.boosting:
            return self._residuals(trees)
        rows = self.run.rounds[trees - 1].rows
        return self._votes(rows) if self.data.classes else self._against_truth(rows)

    def _votes(self, shares: Floats) -> Panel:
        names, marks = [shortened(str(name), 14) for name in self.data.classes], []
        voted = names[1] if len(names) == 2 else "its own class"
        ticks = {"tickvals": [0, 0.25, 0.5, 0.75, 1], "ticktext": ["0%", "25%", "50%", "75%", "100%"]}
        across = axis(-0.02, 1.04, f"Share of the votes for {voted}", **ticks)
        if len(names) == 2:
            sides = el(
                "span", label(f"says {names[0]}", "top", "before"), label(f"says {names[1]}", "top", "after")
            )
            marks = [mark("line thin dashed active sides", (0.5, 0.5), body=sides)]
        return {
            "title": f"How the trees vote on each {self.row}",
            "body": note(f"Only the trees that did not draw a {self.row} vote on it."),
            "marks": marks,
            "draw": lambda room: {
                "figure": Part(piles(self.data, shares, across, (0, 1), _under_note(room)))
            },
        }

    def _against_truth(self, predicted: Floats) -> Panel:
        data, scale = self.data, Scale.of(f"True {self.data.target}", self.data.y)
        rows = self.shown[~np.isnan(predicted[self.shown])]
        ends = [scale.low, scale.high]
        dots = scatter(
            data.y[rows].tolist(),
            predicted[rows].tolist(),
            "markers",
            marker={"size": 0.9 * self.dot, "color": theme.MUTED, "opacity": 0.6},
            customdata=(data.source_rows[rows] + 1).tolist(),
            hoverinfo="all",
            hovertemplate="Row %{customdata}: %{x:.6~g}, predicted %{y:.4~g}<extra></extra>",
        )
        exact = scatter(ends, ends, "lines", line={"color": theme.ACTIVE, "width": 1.5, "dash": "dash"})
        up = replace(scale, title="Predicted").axis()
        return {
            "title": f"The trees' mean for each {self.row}",
            "aside": self.sample_note,
            "body": note(f"Only the trees that did not draw a {self.row} predict it."),
            "figure": Part(figure([exact, dots], scale.axis(), up, left=56)),
        }

    def _residuals(self, trees: int) -> Panel:
        assert self.boosting is not None
        data, residuals = self.data, self.residuals(trees)
        marks: list[Mark] = [mark("line thin muted", (0, 0))]
        if data.classes:
            second = shortened(str(data.classes[1]), 14)
            reach, reading = 1.0, f"1 for {second} or else 0, minus the chance given to {second}."
        else:
            first = self.boosting.start.errors.training
            now = self.run.rounds[trees - 1].errors.training if trees else first
            reach = float(np.abs(self.residuals(0)).max()) or 1
            reading = f"Shaded: the typical miss, {compact_text(now)}."
            marks.append(mark("shade", (-now, now)))
            if trees:
                reading += " Dashed: at the start."
                marks += [mark("line thin dashed muted", (at, at)) for at in (-first, first)]
        across = Scale("Residual", -1.04 * reach, 1.04 * reach).axis()
        return {
            "title": f"The residuals after {counted(trees, 'tree')}"
            if trees
            else "The residuals at the start",
            "body": note(reading),
            "marks": marks,
            "draw": lambda room: {
                "figure": Part(piles(data, residuals, across, (-reach, reach), _under_note(room), 2))
            },
        }

    def thumbnail(self, tree: int) -> Element:
        top = top_of(self.run.rounds[tree - 1].top, SPLITS_IN_THUMBNAIL)
        asked = (
            f"{cut(split.rule.feature, 13, THUMBNAIL - 8)}?" if (split := top.nodes[0].split) else "no split"
        )
        heading = el(
            "text", asked, x=50, y=16, text_anchor="middle", font_size=13, font_weight=600, fill=theme.TEXT
        )
        return el("svg", heading, *_branches(top), viewBox="0 0 100 100")


def _under_note(room: Room) -> Room:
    return replace(room, height=room.height - NOTE_HEIGHT)


def _branches(tree: Tree) -> list[Element]:
    """Each branch is as thick as its rows, and has the colour of their prediction."""
    in_order, colours, depth = list(tree.preorder()), Colours(tree), tree.depth
    ends = [node.id for node in in_order if not node.children]
    x = {node: 6 + 88 * (place + 0.5) / len(ends) for place, node in enumerate(ends)}
    for node in reversed(in_order):
        if node.children:
            x[node.id] = sum(x[child] for child in node.children) / 2
    paths = defaultdict(list)
    for node in in_order[1:]:
        top, foot = (24 + 70 * level / depth for level in (node.depth - 1, node.depth))
        start, stop, middle = x[node.parent or 0], x[node.id], (top + foot) / 2
        width = max(round(18 * node.summary.rows / in_order[0].summary.rows) / 2, 0.7)
        curve = (
            f"M{start:.0f} {top:.0f}C{start:.0f} {middle:.0f} {stop:.0f} {middle:.0f} {stop:.0f} {foot:.0f}"
        )
        paths[colours.of_value(node.summary.value), width].append(curve)
    return [
        el("path", d="".join(curves), fill="none", stroke=colour, stroke_width=width)
        for (colour, width), curves in paths.items()
    ]
