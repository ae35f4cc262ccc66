"""The board as a story of one step, which is made again whenever the hand moves."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import numpy as np

from cartcore.errors import CartError
from cartcore.tree import Node

from ...display import theme
from ...display.figures.base import Spec, scatter
from ...display.figures.points import class_glyph
from ...display.figures.tree import NodeLook, TreePicture
from ...display.markup import Child, Part, el
from ...display.panel import Panel
from ...display.panels.prose import note
from ...player.screen import Columns
from ...player.story import Column, Frame, Slot, Story
from ...session.hand import Change, Hand
from ...session.points import MOVE, Board, Points, position_of
from . import sentences
from .models import OneTree, Rules, points_figure
from .surface import Surface
from .tools import DONE, SAVE, WHY, command, pad, toolbar

T = TypeVar("T")


class PointsStory(Story):
    """`points` are those of the table, without any gesture that is still under way."""

    columns: Columns = (Column(1, (Slot("rows", "The rows"),)), Column(1, (Slot("tree", "The tree"),)))
    plays = has_controls = False

    def __init__(self, board: Board, points: Points, hand: Hand, rules: Rules) -> None:
        self.rules, self.kept, self.pad = rules, hand.grown, pad(board, points, hand)
        self.tools, self.is_table = toolbar(board), board.waiting is None
        self.change = hand.last if hand.last and hand.last.after == points else None
        self.problem = ""  # why nothing grows, unless a class is missing
        self.in_hand = None  # the script draws this point, so that it never lags behind the pointer
        if hand.held:
            board, moved = board.after(hand.held, points)
            self.change = Change(hand.held, points, moved) if moved != points else None
            if hand.held.verb == MOVE and hand.held.places:
                self.in_hand = position_of(hand.held.places[0], points)
            points = moved
        self.board, self.points = board, points
        self.shown = np.array([at for at in range(len(points)) if at != self.in_hand], dtype=np.int64)

    def __len__(self) -> int:
        return 1

    def frame(self, step: int) -> Frame:
        now, before = self.one_tree()
        if now is None:
            return self.hint()
        picture = TreePicture(now.tree)

        def look(node: Node) -> NodeLook:
            return replace(picture.finished_look(node), go=f"{WHY} {node.id}")

        offers = el(
            "span.invitation",
            el("span", "Click a question to see why"),
            command("Grow a forest on these ▸", "Forest", "See how much steadier many trees are"),
        )
        rows = self.rows(
            now.figure(self.shown, self.traces(before.surface if before else None)), before is not None
        )
        tree = picture.stage(look if self.is_table else None).panel() | {
            "aside": offers if self.is_table else ""
        }
        return {
            "sentence": sentences.about_tree(now, before, self.change),
            "panels": {"rows": rows, "tree": tree},
        }

    def one_tree(self) -> tuple[OneTree | None, OneTree | None]:
        return self.grown("tree", self.rules, lambda points: OneTree(self.board, points, self.rules))

    def grown(self, name: str, how: object, grow: Callable[[Points], T]) -> tuple[T | None, T | None]:
        """Return what grows on the points now, and on those from before the change, where anything does."""

        def attempt(when: str, points: Points) -> T | None:
            def make() -> T | str:
                if not points or (self.board.classes and len({point.outcome for point in points}) < 2):
                    return ""
                try:
                    return grow(points)
                except CartError as error:  # as when there are too few to hold any out
                    return str(error)

            made = self.kept.get(f"{name} {when}", (self.board, points, how), make)
            if isinstance(made, str) and when == "now":
                self.problem = made
            return None if isinstance(made, str) else made

        return attempt("now", self.points), attempt("before", self.change.before) if self.change else None

    def hint(self) -> Frame:
        data = self.board.dataset(self.points)
        figure = points_figure(self.board.plot(data), self.shown, data, [], [])
        needs = "points of two classes" if self.board.classes else "some points"
        tree: Panel = {"body": note(f"The tree will grow here, once there are {needs}.")}
        panels = {"rows": self.rows(figure, False), "tree": tree}
        return {
            "sentence": el("span", self.problem) if self.problem else sentences.hint(self.board, self.points),
            "panels": panels,
        }

    def traces(self, before: Surface | None) -> list[Spec]:
        """Draw the earlier boundary, and the way that a point has come."""
        traces = []
        if before:
            traces.append(before.boundary() if len(self.board.features) == 2 else before.steps())
        if self.change and self.change.gesture.verb == MOVE and self.in_hand is None:
            x, y = map(list, zip(*self.change.gesture.places, strict=True))
            ghost = {
                "size": [9, 0],
                "color": theme.PAGE,
                "opacity": 1,
                "line": {"color": theme.MUTED, "width": 1},
            }
            traces.append(
                scatter(x, y, "lines+markers", line={"color": theme.ACTIVE, "width": 2}, marker=ghost)
            )
        return traces

    def rows(self, figure: Spec, has_dashes: bool) -> Panel:
        save: Child = command("Save CSV", SAVE, "Save these points as a file") if self.is_table else ""
        # Only a saved picture shows the key.
        key = (el("span.key", class_glyph(at), name) for at, name in enumerate(self.board.classes))
        return {
            "aside": "Dashed: before" if has_dashes else "",
            "tools": el("span", save, command("Done", DONE, "Go back to the steps", is_primary=True)),
            "body": el("div", self.tools, el("div.legend", *key)),
            "figure": Part(figure),
            "pad": self.pad,
        }
