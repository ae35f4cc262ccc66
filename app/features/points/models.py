"""What the core grows on the points, in the form that the board draws."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cartcore.dataset import Dataset
from cartcore.errors import CartError
from cartcore.features import Ints
from cartcore.grow import fit
from cartcore.settings import Settings
from cartcore.tree import Tree

from ...display.figures.base import Spec
from ...display.figures.points import PointPlot
from ...display.figures.regions import RegionMap
from ...session.growth import forced_rules, split_rows
from ...session.points import Board, Points
from .surface import Surface

TOP_MARGIN = 9  # for the label of a tick at the very end of the axis


@dataclass(frozen=True)
class Rules:
    """These say how one tree grows, on whichever points there are."""

    settings: Settings
    forced: tuple[tuple[str, str], ...] = ()
    holdout: float = 0.0
    holdout_seed: int = 0


class OneTree:
    """Raises CartError if the points give no tree."""

    def __init__(self, board: Board, points: Points, rules: Rules) -> None:
        data = board.dataset(points)
        self.plot: PointPlot = board.plot(data)
        self.training = split_rows(data, rules.holdout, rules.holdout_seed)[0]
        self.tree = _fit(self.training, rules)

    @cached_property
    def surface(self) -> Surface:
        return Surface.of_tree(self.tree, self.plot)

    def figure(self, rows: Ints, over: list[Spec]) -> Spec:
        is_split = self.tree.arrays.is_split
        under, above = RegionMap(self.plot.data, self.tree, plot=self.plot).layers(is_split, ~is_split)
        return points_figure(self.plot, rows, self.training, [*under, *over], above)


def points_figure(
    plot: PointPlot, rows: Ints, training: Dataset, under: list[Spec], over: list[Spec]
) -> Spec:
    """Draw some of the points. Those that are held out are faint."""
    is_used = np.isin(rows, training.source_rows)
    figure = plot.figure(rows[is_used], rows[~is_used], under, over)
    figure["layout"]["margin"]["t"] = TOP_MARGIN
    return figure


def _fit(data: Dataset, rules: Rules) -> Tree:
    with suppress(CartError):  # during a drag, a split of the user's own may no longer divide its rows
        if rules.forced:
            return fit(data, rules.settings, forced_rules(data, rules.forced))
    return fit(data, rules.settings)
