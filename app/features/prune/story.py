"""The story of weakest-link pruning, from the tree as grown down to its root."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from cartcore.dataset import Dataset
from cartcore.features import Bools, Floats
from cartcore.folds import LOSSES
from cartcore.prune import PruningPath, Subtree
from cartcore.text import counted
from cartcore.tree import Node
from cartcore.validate import Validation, held_out_errors

from ...display.figures.leaf_strip import Stretches
from ...display.figures.tree import Motion, NodeLook, Style, TreePicture
from ...display.markup import Child, Part, el
from ...display.panel import Panel
from ...display.words.arithmetic import WorkedLine, sums
from ...display.words.vocabulary import compact_text
from ...player.screen import Screen
from ...player.story import Column, Frame, Slot, Stops, Story, first_view
from ...session.growth import Growth
from .error_curve import ErrorCurve
from .errors import Errors
from .moves import BRANCH, DETAILS, JUMPS, SIZE, WEAKEST_LINK, Place, PruneMoves
from .round import Round
from .rows import FitPicture
from .sentences import PruneNarrator
from .sums import RiskSums

SIZES_LISTED = 6
MOST_OUTLINES = 30
SMALL_STEPS = 200

TREE, ERRORS, ROWS = (
    Slot("tree", "The tree"),
    Slot("errors", "Error by size"),
    Slot("rows", "What it predicts"),
)
ARITHMETIC, BRANCHES = (
    Slot("arithmetic", "The arithmetic", 11),
    Slot("branches", "Cost per leaf of each branch"),
)
VIEWS = {
    BRANCH: (Column(790, (TREE, ARITHMETIC)), Column(450, (ERRORS, BRANCHES))),
    WEAKEST_LINK: (Column(790, (TREE,)), Column(450, (ERRORS, BRANCHES))),
    SIZE: (Column(790, (TREE,)), Column(450, (ERRORS, ROWS))),
}


class PruneStory(Story):
    """`data` is what the path's tree was grown on. Without a `validation`, only training error is drawn."""

    columns = VIEWS[BRANCH]
    details = DETAILS
    jumps = JUMPS

    def __init__(
        self,
        data: Dataset,
        path: PruningPath,
        validation: Validation | None = None,
        held_out: Floats | None = None,
        loss: str = LOSSES[0],
    ) -> None:
        self.path, self.tree, self.navigation = path, path.tree, PruneMoves(path)
        self.first_detail = first_view(self.navigation.stops)
        self.errors, self.sums = Errors(path, validation, held_out, loss), RiskSums(path)
        self.narrator, self.picture = PruneNarrator(self.errors), TreePicture(path.tree, steady=True)
        self.stretches = Stretches(path.tree)
        self.fit = FitPicture(data, path.tree, self.stretches)
        self.curve = ErrorCurve(self.errors, self.navigation.sizes)
        self._curve: Panel = {"aside": self.curve.key(), "figure": Part(self.curve.figure())}
        # The steps of one round share these.
        self._round: Callable[[int], Round] = lru_cache(4)(lambda at: Round(path[at], self.step_of(at)))
        self._of_size: Callable[[int], dict[str, Panel]] = lru_cache(8)(self._size_panels)

    @classmethod
    def of(cls, growth: Growth, path: PruningPath, validation: Validation | None, loss: str) -> "PruneStory":
        held_out = held_out_errors(path, growth.data, growth.held_out, loss) if growth.held_out else None
        return cls(growth.data, path, validation, held_out, loss)

    def __len__(self) -> int:
        return self.navigation.last + 1

    def stops(self, detail: int) -> Stops:
        return self.navigation.stops[detail]

    def moves(self, step: int, detail: int = 0) -> dict[str, int]:
        return super().moves(step, detail) | self.navigation.jumps(step, detail)

    def ticks(self) -> Sequence[int]:
        return self.navigation.sizes

    @property
    def small(self) -> bool:
        return len(self) <= SMALL_STEPS

    def step_of(self, position: int) -> int:
        """Return the step that shows this tree of the path."""
        return self.navigation.sizes[position]

    def shown_at(self, step: int) -> Subtree:
        place = self.navigation.place(step)
        return self.path[place.position + (place.stage == "collapse")]

    def frame(self, step: int) -> Frame:
        place = self.navigation.place(step)
        stages = {"size": self._size, "branch": self._branch, "weakest": self._weakest}
        frame = stages.get(place.stage, self._collapse)(self._round(place.position), place)
        return frame | {"anchor": step}

    def on_screen(self, step: int, detail: int, screen: Screen) -> Frame:
        frame, place = self.frame(step), self.navigation.place(step)
        # Between rounds no branch has a price yet, so the rows stand in their place.
        columns = VIEWS[detail]
        if place.stage == "size":
            columns = columns[0], VIEWS[SIZE][1]
        if detail == SIZE and place.stage == "size" and place.position:
            lost = self.path[place.position - 1]
            frame["panels"]["tree"] = self._collapsing(self.path[place.position], lost)
        return frame | {"columns": columns}

    def _size(self, round_: Round, place: Place) -> Frame:
        item = round_.item
        lines = self.sums.size(item, self.stretches.in_order(item.is_leaf), self.errors)
        shown = self._panels(round_, place, item, lines)
        shown["tree"] = self._tree(round_, place, item, {})
        return {"sentence": self.narrator.size(item), "panels": shown}

    def _branch(self, round_: Round, place: Place) -> Frame:
        index, weakest = int(round_.order[place.priced - 1]), round_.ranking(place.priced)[0]
        node = int(round_.links.nodes[index])
        shown = self._panels(round_, place, round_.item, self._worked(round_, index), [node], "active", index)
        shown["tree"] = self._tree(round_, place, round_.item, {node: "active"}, "path")
        return {"sentence": self.narrator.priced(round_.links, index, weakest), "panels": shown}

    def _weakest(self, round_: Round, place: Place) -> Frame:
        nodes, lines = round_.links.nodes[round_.weakest], self._worked(round_, int(round_.weakest[0]))
        shown = self._panels(round_, place, round_.item, lines, nodes.tolist(), "warning")
        marked: dict[int, Style] = dict.fromkeys(nodes.tolist(), "marked")
        shown["tree"] = self._tree(round_, place, round_.item, marked, "waiting")
        return {
            "sentence": self.narrator.weakest(nodes, self.path[place.position + 1].alpha),
            "panels": shown,
        }

    def _collapse(self, round_: Round, place: Place) -> Frame:
        before, after = round_.item, self.path[place.position + 1]
        nodes = round_.links.nodes[round_.weakest].tolist()
        shown = self._panels(round_, place, after, self.sums.collapse(before, after), nodes, "warning")
        shown["tree"] = self._collapsing(after, before)
        return {"sentence": self.narrator.collapsed(before, after), "panels": shown}

    def _worked(self, round_: Round, index: int) -> list[WorkedLine]:
        leaves = round_.item.is_leaf & self.stretches.below(int(round_.links.nodes[index]))
        return self.sums.branch(round_.links, index, self.stretches.in_order(leaves))

    def _panels(
        self,
        round_: Round,
        place: Place,
        item: Subtree,
        lines: list[WorkedLine],
        outlined: Sequence[int] = (),
        tone: str = "",
        current: int | None = None,
    ) -> dict[str, Panel]:
        """Return all but the tree. `item` is the tree on screen, and `current` the branch being priced."""
        shown = self._of_size(item.position)
        outlines = [self.fit.outline(node, tone) for node in outlined[:MOST_OUTLINES]]
        return shown | {
            "rows": shown["rows"] | {"marks": outlines},
            "arithmetic": {"aside": self.sums.meaning, "body": sums(lines)},
            "branches": round_.table(place.priced, current, self.narrator.branch_name),
        }

    def _tree(
        self, round_: Round, place: Place, item: Subtree, tops: dict[int, Style], under: Style = "plain"
    ) -> Panel:
        """`tops` gives the branches to pick out, and `under` the style of the nodes within them."""
        within: Bools = np.zeros(len(self.tree.nodes), dtype=bool)
        for top in list(tops)[:MOST_OUTLINES]:
            within |= self.stretches.below(top)

        def look(node: Node) -> NodeLook:
            seen, rank = self._look(item, node), int(round_.ranks[node.id])
            if 0 <= rank < place.priced:
                seen = replace(
                    seen, note=f"costs {compact_text(round_.links.costs[round_.order[rank]])} per leaf"
                )
            style = tops.get(node.id, under if within[node.id] else "plain")
            return replace(seen, style=style, go=int(round_.steps[node.id]))

        panel = self.picture.stage(look, next(iter(tops), 0), shown=item.alive).panel()
        return panel | {"title": f"The tree: {counted(item.leaves, 'leaf')}"}

    def _collapsing(self, after: Subtree, before: Subtree) -> Panel:
        """The rows run up into their new leaves, and a trace of the lost branches stays."""
        nodes, alive = tuple(after.collapsed.tolist()), after.alive

        def look(node: Node) -> NodeLook:
            if not alive[node.id]:
                return NodeLook(style="gone")
            return replace(self._look(after, node), style="marked" if node.id in nodes else "plain")

        stage = self.picture.stage(look, nodes[0], shown=before.alive)
        panel = stage.panel(motion=Motion("collapse", nodes[:MOST_OUTLINES]))
        return panel | {"title": f"The tree: {counted(after.leaves, 'leaf')}"}

    def _look(self, item: Subtree, node: Node) -> NodeLook:
        seen = self.picture.finished_look(node)
        if node.children and item.is_leaf[node.id]:
            seen = NodeLook(is_leaf=True, hint="A leaf: pruned")
        return replace(seen, note=self._errors_foot(node.id)) if self.sums.counts_errors else seen

    def _errors_foot(self, node: int) -> str:
        rows, wrong = counted(self.tree.nodes[node].summary.rows, "row"), self.sums.amount(node)
        return f"{rows} · {compact_text(wrong)} {'by weight' if self.sums.weighted else 'wrong'}"

    def _size_panels(self, position: int) -> dict[str, Panel]:
        first = max(min(position - SIZES_LISTED // 2, len(self.path) - SIZES_LISTED), 0)
        names = ["Leaves", "α", "cp", "Training", *(["Cross-validated"] if self.errors.validation else [])]
        rows = [self._size_row(item, position) for item in self.path[first : first + SIZES_LISTED]]
        table = el("table.list.sizes", el("tbody", el("tr", *(el("th", name) for name in names)), *rows))
        return {
            "rows": self.fit.panel(self.path[position]),
            "errors": self._curve | {"marks": self.curve.marks(position)},
            "sizes": {
                "title": "The pruning path",
                "aside": f"tree {position + 1:,} of {len(self.path):,}",
                "body": Part(table),
            },
        }

    def _size_row(self, item: Subtree, current: int) -> Child:
        at, errors = item.position, self.errors
        cells = [
            f"{item.leaves:,}" + (" ★" if at in errors.verdicts else ""),
            *(compact_text(each) for each in (item.alpha, item.cp)),
        ]
        cells += [errors.trained(at), *([errors.validated(at)] if errors.validation else [])]
        tag = "tr" + (".current" if at == current else "") + (".best" if at in errors.verdicts else "")
        return el(
            tag,
            *(el("td", cell) for cell in cells),
            data_go=self.step_of(at),
            title=errors.verdicts.get(at, ""),
        )
