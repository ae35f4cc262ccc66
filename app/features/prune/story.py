"""The story of weakest-link pruning, from the tree as grown down to its root."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from cartcore.dataset import Dataset
from cartcore.features import Bools
from cartcore.prune import PruningPath, Subtree
from cartcore.text import counted
from cartcore.validate import Validation

from ...display.figures.leaf_strip import Stretches
from ...display.figures.tree import Look, Style
from ...display.markup import Child, Part, el
from ...display.panel import Panel
from ...display.words.arithmetic import WorkedLine, sums
from ...display.words.vocabulary import compact_text
from ...player.story import Column, Frame, Slot, Story
from .error_curve import ErrorCurve
from .errors import Errors
from .moves import DETAILS, JUMPS, Place, PruneMoves
from .round import Round
from .rows import FitPicture
from .sentences import PruneNarrator
from .sums import RiskSums
from .tree import PrunedPicture

LOWER = 12.6  # the height of the lower panels
SIZES_LISTED = 6
MOST_OUTLINES = 30
MOST_LEAVES_IN_BOXES = 10  # between rounds, a larger tree is shown whole, as dots
MOST_TICKS = 60
SMALL_STEPS = 200


class PruneStory(Story):
    """`data` is what the path's tree was grown on. Without a `validation`, only training error is drawn."""

    columns = (
        Column(1.36, (Slot("tree", "The tree"), Slot("arithmetic", "The arithmetic", LOWER))),
        Column(
            0.9, (Slot("rows", "What it predicts"), Slot("branches", "Cost per leaf of each branch", LOWER))
        ),
        Column(1.06, (Slot("errors", "Error by size"), Slot("sizes", "The pruning path", LOWER))),
    )
    details = DETAILS
    jumps = JUMPS

    def __init__(self, data: Dataset, path: PruningPath, validation: Validation | None = None) -> None:
        self.path, self.tree, self.navigation = path, path.tree, PruneMoves(path)
        self.errors, self.sums, self.stretches = (
            Errors(path, validation),
            RiskSums(path),
            Stretches(path.tree),
        )
        self.narrator, self.picture = PruneNarrator(self.errors), PrunedPicture(path)
        self.fit = FitPicture(data, path.tree, self.stretches)
        self.curve = ErrorCurve(self.errors, self.navigation.sizes)
        self._curve: Panel = {"aside": self.curve.key(), "figure": Part(self.curve.figure())}
        # The steps of one round share these.
        self._round: Callable[[int], Round] = lru_cache(4)(lambda at: Round(path[at], self.step_of(at)))
        self._of_size: Callable[[int], dict[str, Panel]] = lru_cache(8)(self._size_panels)

    def __len__(self) -> int:
        return self.navigation.last + 1

    def moves(self, step: int) -> dict[str, int]:
        return self.navigation.of(step)

    def ticks(self) -> Sequence[int]:
        return self.navigation.sizes if len(self.path) <= MOST_TICKS else ()

    @property
    def small(self) -> bool:
        return len(self) <= SMALL_STEPS

    def step_of(self, position: int) -> int:
        """The step that shows this tree of the path."""
        return self.navigation.sizes[position]

    def shown_at(self, step: int) -> Subtree:
        place = self.navigation.place(step)
        return self.path[place.position + (place.stage == "collapse")]

    def frame(self, step: int) -> Frame:
        place = self.navigation.place(step)
        stages = {"size": self._size, "branch": self._branch, "weakest": self._weakest}
        frame = stages.get(place.stage, self._collapse)(self._round(place.position), place)
        return frame | {"anchor": step}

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
        sentence = self.narrator.priced(round_.links, index, weakest, bool(round_.ties(index, weakest)))
        return {"sentence": sentence, "panels": shown}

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
        marked: dict[int, Style] = dict.fromkeys(nodes, "marked")
        shown["tree"] = self._tree(round_, place, after, marked)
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
        """All but the tree. `item` is the tree on screen, and `current` the branch being priced."""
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
        is_leaf = item.is_leaf

        def restyle(node: int, look: Look) -> Look:
            rank, style = int(round_.ranks[node]), tops.get(node, under if within[node] else "plain")
            foot = self._errors_foot(node) if self.sums.counts_errors else None
            if 0 <= rank < place.priced and node not in tops and not is_leaf[node]:
                foot = f"costs {compact_text(round_.links.costs[round_.order[rank]])} per leaf"
            return replace(look, style=style, foot=foot, go=int(round_.steps[node]))

        if tops or item.leaves <= MOST_LEAVES_IN_BOXES:
            panel = self.picture.panel(item, place.position, next(iter(tops), 0), restyle)
        else:
            panel = self.picture.whole(item, round_.steps)
        return panel | {"title": f"The tree: {counted(item.leaves, 'leaf')}"}

    def _errors_foot(self, node: int) -> str:
        rows, wrong = counted(self.tree.nodes[node].summary.rows, "row"), self.sums.amount(node)
        return f"{rows} · {compact_text(wrong)} {'by weight' if self.sums.weighted else 'wrong'}"

    def _size_panels(self, position: int) -> dict[str, Panel]:
        first = max(min(position - SIZES_LISTED // 2, len(self.path) - SIZES_LISTED), 0)
        names = ["Leaves", "α", "cp", "Training"] + ["Cross-validated"] * bool(self.errors.validation)
        rows = [self._size_row(item, position) for item in self.path[first : first + SIZES_LISTED]]
        table = el("table.list.sizes", el("tbody", el("tr", *(el("th", name) for name in names)), *rows))
        return {
            "rows": self.fit.panel(self.path[position]),
            "errors": self._curve | {"marks": self.curve.marks(position)},
            "sizes": {"aside": f"tree {position + 1:,} of {len(self.path):,}", "body": Part(table)},
        }

    def _size_row(self, item: Subtree, current: int) -> Child:
        at, errors = item.position, self.errors
        cells = [
            f"{item.leaves:,}" + " ★" * (at in errors.verdicts),
            *(compact_text(each) for each in (item.alpha, item.cp)),
        ]
        cells += [errors.trained(at), *([errors.validated(at)] if errors.validation else [])]
        tag = ".".join(["tr", *["current"] * (at == current), *["best"] * (at in errors.verdicts)])
        return el(
            tag,
            *(el("td", cell) for cell in cells),
            data_go=self.step_of(at),
            title=errors.verdicts.get(at, ""),
        )
