"""The parts that `grow` is written in: open nodes, the frontier, the stop rules, and making a split."""

import heapq
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from . import limits
from .criteria import Summary
from .dataset import Dataset
from .draws import Draws, child_seeds, drawn_features
from .errors import DataError, LimitError, RuleError, SettingsError
from .events import NodeSplit, Stop
from .features import Bools
from .record import Record
from .rules import Rule, Split
from .search import Candidate, Layout, Problem, Search, find_surrogates, score_rule, search_node
from .settings import Settings

# The user's own choices, by path from the root: "" is the root, "yn" its yes child's no child.
# A rule forces that split, and None forces a leaf.
Forced = Mapping[str, Rule | None]


class Searched(Record, frozen=True):
    """Every candidate of a node has been scored. `steps` and `Trace` unfold this into single events."""

    node: int
    search: Search
    choice: Candidate | None
    forced: bool
    decrease: float  # the choice's gain per row, times the node's share of all rows


@dataclass(slots=True)
class OpenNode:
    id: int
    path: str
    span: slice
    summary: Summary

    @property
    def depth(self) -> int:
        return len(self.path)


class Frontier:
    """The nodes that wait for a search, or for their split. Only their order makes growth best-first."""

    def __init__(self, root: OpenNode, best_first: bool) -> None:
        self._heap: list[tuple[float, str, OpenNode, Rule | None]] = []
        self._best_first = best_first
        self.add_to_search(root)

    def add_to_search(self, node: OpenNode) -> None:
        self._add(node, None, np.inf)  # best-first must search every new node before it compares them

    def add_to_split(self, node: OpenNode, searched: Searched) -> None:
        assert searched.choice is not None
        self._add(node, searched.choice.rule, searched.decrease)

    def _add(self, node: OpenNode, rule: Rule | None, decrease: float) -> None:
        priority = -float(f"{decrease:.11g}") if self._best_first else 0  # rounded, so that equals tie
        leftmost_first = node.path.replace("y", "a")
        heapq.heappush(self._heap, (priority, leftmost_first, node, rule))

    def __iter__(self) -> Iterator[tuple[OpenNode, Rule | None]]:
        """Each node in its turn, with the rule chosen for it, if it has been searched."""
        while self._heap:
            yield heapq.heappop(self._heap)[2:]


class Builder:
    """One growing tree. In a forest, `draws` says which features each node may search."""

    def __init__(
        self,
        data: Dataset,
        settings: Settings | None = None,
        forced: Forced | None = None,
        draws: Draws | None = None,
    ) -> None:
        if not isinstance(data, Dataset) or not len(data):
            raise DataError(
                "A tree needs a Dataset with rows. Make one with Dataset.from_frame(frame, target)."
            )
        if not isinstance(settings, Settings | None):
            raise SettingsError(f"Expected Settings(...), not {type(settings).__name__}.")
        if not all(isinstance(rule, Rule | None) for rule in (forced or {}).values()):
            raise RuleError("A forced split must be a Threshold, a Subset or a Blank, or None for a leaf.")
        self.data, self.settings, self.forced = data, settings or Settings(), dict(forced or {})
        self.problem, self.layout = Problem(data, self.settings), Layout(data)
        self.best_first = self.settings.max_leaf_nodes is not None
        self.draws = draws
        self.spans: list[slice] = []
        self.root = self._new_node("", slice(0, len(data)))

    def _new_node(self, path: str, span: slice) -> OpenNode:
        self.spans.append(span)
        return OpenNode(len(self.spans) - 1, path, span, self.problem.summarise(self.layout.order[span]))

    def drawn(self, path: str) -> Bools:
        count = len(self.data.features)
        if not self.draws:
            return np.ones(count, dtype=bool)
        seeds = self.draws.root_seed
        for answer in path:
            seeds = child_seeds(seeds)[:, "yn".index(answer)]
        return np.asarray(drawn_features(seeds, self.draws.features, count)[0])

    def stop_before_search(self, node: OpenNode) -> Stop | None:
        if node.path in self.forced:
            return None if self.forced[node.path] else Stop.FORCED
        if node.summary.pure:
            return Stop.PURE
        if self.settings.max_depth is not None and node.depth >= self.settings.max_depth:
            return Stop.MAX_DEPTH
        if node.summary.rows < self.problem.min_split:
            return Stop.MIN_SAMPLES_SPLIT
        return self.stop_before_split(node)

    def search(self, node: OpenNode) -> Searched:
        """Score every candidate and take the lowest, unless the user has forced another."""
        use = self.drawn(node.path) if self.draws else None
        search = search_node(self.problem, self.layout, node.id, node.span, node.summary, use)
        if rule := self.forced.get(node.path):
            choice = score_rule(self.problem, rule, self.layout.order[node.span], node.summary)
            return Searched(node.id, search, choice, forced=True, decrease=np.inf)
        winner = search.winner()
        if winner is None:
            return Searched(node.id, search, None, forced=False, decrease=0.0)
        choice = search.best_of(winner)
        saved = node.summary.cost - search.costs[winner] if choice.gain else 0.0
        return Searched(node.id, search, choice, forced=False, decrease=saved / self.root.summary.weight)

    def stop_after_search(self, searched: Searched) -> Stop | None:
        if searched.forced:
            return None
        if searched.choice is None:
            return Stop.MIN_SAMPLES_LEAF if searched.search.counts.any() else Stop.IDENTICAL_ROWS
        if self.settings.require_gain and searched.choice.gain <= 0:
            return Stop.NO_GAIN
        rounding = searched.search.tolerance / self.root.summary.weight
        if searched.decrease + rounding < self.settings.min_impurity_decrease:
            return Stop.MIN_IMPURITY_DECREASE
        return None

    def stop_before_split(self, node: OpenNode) -> Stop | None:
        leaves, most = (len(self.spans) + 1) // 2, self.settings.max_leaf_nodes
        return Stop.MAX_LEAF_NODES if most and leaves >= most and node.path not in self.forced else None

    def split(self, node: OpenNode, rule: Rule) -> tuple[NodeSplit, OpenNode, OpenNode]:
        if len(self.spans) + 2 > limits.MAX_NODES:
            raise LimitError(
                f"The tree has passed the limit of {limits.MAX_NODES:,} nodes. "
                "Set max_depth or max_leaf_nodes, or raise min_samples_leaf."
            )
        learns = self.problem.learns_blanks
        split = Split(rule, () if learns else find_surrogates(self.problem, self.layout, node.span, rule))
        goes_left, _ = split.route(self.data.columns, self.layout.order[node.span])
        is_last = node.summary.rows == 2 or node.depth + 1 == self.settings.max_depth
        will_be_searched = bool(self.forced) or not is_last
        middle = self.layout.partition(node.span, goes_left, with_keys=will_be_searched)
        left = self._new_node(node.path + "y", slice(node.span.start, middle))
        right = self._new_node(node.path + "n", slice(middle, node.span.stop))
        sides = left.summary, right.summary
        return NodeSplit(node.id, split, left.id, right.id, sides, node.path in self.forced), left, right
