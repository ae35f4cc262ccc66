"""The pictures of one growth that neighbouring steps share."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

import numpy as np

from cartcore.events import NodesSplit
from cartcore.features import Bools, Feature, Ints
from cartcore.rules import Rule
from cartcore.trace import Trace
from cartcore.tree import Node

from ...cache import Cache
from ...display.figures.base import figure
from ...display.figures.curve import Curve
from ...display.figures.points import PointPlot
from ...display.figures.scales import Scale
from ...display.figures.tree import NodeLook, Stage, TreePicture
from ...display.markup import Part
from ...display.panels.ranking import RankingTable
from ...display.panels.rows import RowsPicture, RowsView
from ...display.panels.search import SearchView
from ...display.words.model import narrator_of
from .moves import FEATURE
from .trust import Trust

# A class shares a small table's pieces, and each student may be at another node. A large table's are heavy.
PIECES_KEPT, PIECES_OF_SMALL_TABLE, SMALL_TABLE_ROWS = 96, 400, 2000


class GrowthPictures:
    """`glosses` says in a few words what some of the columns mean."""

    def __init__(self, trace: Trace, glosses: Mapping[str, str]) -> None:
        self.trace, self.tree, self.glosses = trace, trace.tree, glosses
        searched = set(np.flatnonzero(trace.visits.is_searched).tolist())
        self.picture = TreePicture(self.tree, searched, lambda node: trace.data.y[trace.rows(node)])
        self.rows, self.narrator, self.words = RowsPicture(trace), narrator_of(trace), self.picture.words
        self._closed, self._is_leaf = trace.visits.closed, ~self.tree.arrays.is_split
        self._born = np.append(0, self._closed[self.tree.arrays.parent[1:]])
        self.pieces = Cache(PIECES_OF_SMALL_TABLE if len(trace.data) <= SMALL_TABLE_ROWS else PIECES_KEPT)
        self._trusts = Cache(PIECES_KEPT)

    def gloss(self, rule: Rule) -> str:
        return self.glosses.get(rule.feature, "")

    def asks_first(self, node: int) -> bool:
        """Say whether this is the first split on its feature."""
        return node in self._first_askers

    @cached_property
    def _first_askers(self) -> set[int]:
        splits = self.trace.visits.nodes_of(NodesSplit)
        return set(splits[np.unique(self.tree.arrays.rules.column[splits], return_index=True)[1]].tolist())

    def rows_of(self, node: int) -> Ints:
        return self.pieces.get(("rows", node), lambda: self.trace.rows(node))

    def settled(self, step: int) -> tuple[Bools, Bools]:
        """Return the splits and the leaves made by this step."""
        closed = self._closed <= step
        return closed & ~self._is_leaf, closed & self._is_leaf

    def search(self, node: int) -> SearchView | None:
        searched = self.trace.visits[node].searched
        if searched is None:
            return None
        return self.pieces.get(("search", node), lambda: SearchView(self.trace, searched.search))

    def ranking(self, search: SearchView) -> RankingTable:
        return self.pieces.get(("ranking", search.search.node), lambda: RankingTable(search))

    def trust(self, search: SearchView) -> Trust:
        return self._trusts.get(search.search.node, lambda: Trust(search.search))

    def stage(self, active: int | None, step: int, trying: bool = False, dots: bool = False) -> Stage:
        """Return the tree at a step. All the steps of one search share a stage."""
        # `look` is kept in the cache. If it referred to `self`, that cycle would keep the table in memory.
        visits, picture = self.trace.visits, self.picture

        def look(node: Node) -> NodeLook:
            visit = visits[node.id]
            if visit.closed <= step:
                seen, explained = picture.finished_look(node), visit.chosen or visit.closed
            else:
                seen, explained = NodeLook(), visit.opened
                if node.id != active and visit.searched and visit.searched.choice and visit.opened < step:
                    seen = NodeLook(visit.searched.choice.rule, style="waiting", hint="It waits for its turn")
            style = "active" if node.id == active else seen.style
            return replace(seen, style=style, go=f"{explained}@{FEATURE}")

        def make() -> Stage:
            return self.picture.stage(look, active or 0, shown=self._born <= step, trying=trying, dots=dots)

        return self.pieces.get(("stage", active, None if trying else step, dots), make)

    def faint_tree(self) -> Stage:
        """Draw the first screen's root, over a faint trace of the tree that is to come."""
        root = NodeLook(style="active", tag="Which question first?")
        return self.picture.stage(lambda node: NodeLook(style="gone") if node.id else root)

    def rows_view(self, node: int, feature: Feature, step: int, in_search: bool) -> RowsView:
        splits, leaves = self.settled(step)
        view = self.rows.along if in_search else self.rows.at_rest
        is_plane = bool(self.rows.map and self.trace.data.classes)  # one picture for both features
        key = "view", node, "" if is_plane else feature.name, in_search, int(splits.sum() + leaves.sum())
        return self.pieces.get(key, lambda: view(node, feature, splits, leaves))

    def strip(
        self, search: SearchView, column: int, plot: PointPlot | None, left: int
    ) -> tuple[Curve | None, Part]:
        """Return a feature's curve on its axis of `plot`. A feature with no candidate has only the axis."""
        upright = plot is not None and plot.up is self.trace.data.features[column]
        along = None
        if plot is not None:
            along = plot.y if upright else plot.x

        def make() -> tuple[Curve | None, Part]:
            if column in search.columns:
                curve = search.curve(column, along, upright)
                return curve, Part(curve.figure(left))
            assert along is not None
            hidden = Scale("", 0, 1).axis(visible=False)
            return None, Part(figure([], hidden if upright else along.axis(), hidden, left=left))

        return self.pieces.get(("strip", search.search.node, column, along), make)

    def handle(self, curve: Curve, blanks_left: bool) -> Part:
        return self.pieces.get(("handle", curve.first_step, blanks_left), lambda: curve.handle(blanks_left))
