"""The board on the Forest page: many trees beside one, on the same points."""

import numpy as np

from cartcore.features import Ints

from ...display import theme
from ...display.figures.base import Spec
from ...display.markup import Element, Part, el
from ...display.panel import Panel
from ...player.story import Column, Frame, Slot
from ...session.growth import split_rows
from ...session.hand import Hand
from ...session.points import Board, Points
from ..forest.grid import Grid, with_picture
from ..forest.plan import METHODS, Plan
from . import sentences
from .models import OneTree, Rules, points_figure
from .story import PointsStory
from .surface import Surface
from .tools import METHOD, command

MAP_SIDE = 100  # coarser than the Forest page's own map, since it is made again at each move of the hand
HEAVY = {"color": theme.ACTIVE, "width": 3}


class ManyTrees:
    """Raises CartError if the points give no such trees."""

    def __init__(self, board: Board, points: Points, plan: Plan) -> None:
        data = board.dataset(points)
        self.plot = plot = board.plot(data)
        self.training, held_out = split_rows(data, plan.choices.holdout, plan.choices.holdout_seed)
        ensemble = plan.ensemble(self.training, held_out)
        self.grid = grid = Grid(ensemble, plot, MAP_SIDE)
        for tree in ensemble.first_trees(plan.trees):
            grid.count(tree)
        answers = grid.predictions.reshape(-1, len(grid.across))[::-1]
        across = np.linspace(plot.x.low, plot.x.high, answers.shape[1] + 1)
        self.surface = Surface(across, np.linspace(plot.y.low, plot.y.high, len(answers) + 1), answers)

    def figure(self, rows: Ints, over: list[Spec]) -> Spec:
        if not self.plot.up:
            return points_figure(self.plot, rows, self.training, over, [self.surface.steps(HEAVY)])
        figure = points_figure(self.plot, rows, self.training, over, [])
        return figure | {"layout": with_picture(figure["layout"], self.plot, self.grid.together())}


class ManyTreesStory(PointsStory):
    columns = (Column(1, (Slot("rows", "All the trees"),)), Column(1, (Slot("tree", "One tree"),)))

    def __init__(self, board: Board, points: Points, hand: Hand, rules: Rules, plan: Plan) -> None:
        super().__init__(board, points, hand, rules)
        self.plan = plan

    def frame(self, step: int) -> Frame:
        plan = self.plan
        one, one_before = self.one_tree()
        if one is None:
            return self.hint()
        many, before = self.grown("many", plan, lambda points: ManyTrees(self.board, points, plan))
        beside: Panel = {
            "title": "One tree, on the same points",
            "aside": el(
                "span.invitation", command("◂ See its questions", "Grow", "Move these points on Grow")
            ),
            "body": self._methods(),
            "figure": Part(one.figure(np.arange(len(self.points)), self._dashes(one_before))),
        }
        if many is None:
            frame = self.hint()
            frame["panels"]["tree"] = beside
            return frame
        # A mean over two features changes everywhere, so it has no boundary.
        has_dashes = before is not None and not self.board.extremes
        figure = many.figure(self.shown, self.traces(before.surface if before and has_dashes else None))
        rows = self.rows(figure, has_dashes) | {"title": METHODS[plan.method]}
        amounts = None
        if before and one_before:
            are_classes = bool(self.board.classes)
            amounts = (
                many.surface.change_from(before.surface, are_classes),
                one.surface.change_from(one_before.surface, are_classes),
            )
        sentence = sentences.about_many(plan, self.board, self.change, amounts)
        if plan.choices.holdout:
            sentence = el("span", sentence, el("span.muted", " Faint points are held out."))
        return {"sentence": sentence, "panels": {"rows": rows, "tree": beside}}

    def _dashes(self, before: OneTree | None) -> list[Spec]:
        return self.traces(before.surface if before else None)

    def _methods(self) -> Element:
        buttons = (
            el(
                "button.button",
                name,
                type="button",
                data_go=f"{METHOD} {method}",
                aria_pressed=str(method == self.plan.method).lower(),
            )
            for method, name in METHODS.items()
        )
        return el(
            "div.point-tools",
            el("span.muted", "The many trees:"),
            *buttons,
            role="group",
            aria_label="Method",
        )
