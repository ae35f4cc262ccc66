"""Any step of the growth, in any order. A trace keeps an index, and rescans one feature when asked."""

import operator
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, overload

import numpy as np

from .builder import Builder, Forced
from .choices import NodesSearched
from .criteria import Summary
from .dataset import Dataset
from .draws import Draws, drawn_features
from .events import Event, NodesSplit
from .features import Bools, Floats, Ints
from .progress import Progress, grow_reporting
from .prune import node_risks, savings
from .rules import Rule
from .search import Problem, Scan
from .settings import Settings
from .unfold import candidate_scored, node_event, split_chosen
from .visits import Visits

SCANS_KEPT = 4
NODE_BYTES, VISIT_BYTES = 500, 1000


class Trace(Sequence[Event]):
    """`trace[n]` is the nth event of `steps()`, from 0. `progress` gets the share of rows in leaves."""

    def __init__(
        self,
        data: Dataset,
        settings: Settings | None = None,
        forced: Forced | None = None,
        progress: Progress | None = None,
        draws: Draws | None = None,
    ) -> None:
        self._follow(Builder(Problem(data, settings), forced, draws=[draws] if draws else []), progress)

    def _follow(self, builder: Builder, progress: Progress | None) -> None:
        self.problem, self.forced = builder.problem, builder.forced
        self.data, self.settings = self.problem.data, self.problem.settings
        self.visits = Visits(
            builder, [each for each in grow_reporting(builder, progress) if isinstance(each, NodesSearched)]
        )
        (self.tree,), self._draws = builder.trees(), next(iter(builder.draws), None)
        self._order, self._states = builder.order, builder.states[builder.numbering()]
        # Cached on the visits, not on self: a cycle would keep an upload alive after its session.
        self.scan: Callable[[int, int], Scan] = lru_cache(SCANS_KEPT)(partial(_scan, self.visits))

    def __reduce__(self) -> tuple[Any, ...]:
        """A trace is pickled as its inputs, since growing again gives the same steps."""
        return Trace, (self.data, self.settings, self.forced, None, self._draws)

    @property
    def added_bytes(self) -> int:
        """This estimates the memory of the nodes and visits that have been made since the trace was."""
        return NODE_BYTES * self.tree.nodes.count_made + VISIT_BYTES * len(self.visits.made)

    def __len__(self) -> int:
        return self.visits.steps

    def __iter__(self) -> Iterator[Event]:
        return (self[step] for step in range(len(self)))

    @overload
    def __getitem__(self, step: int) -> Event: ...
    @overload
    def __getitem__(self, step: slice) -> list[Event]: ...
    def __getitem__(self, step: int | slice) -> Event | list[Event]:
        if isinstance(step, slice):
            return [self[each] for each in range(len(self))[step]]
        step = range(len(self))[operator.index(step)]
        kind, node = self.visits.at(step)
        if kind is not NodesSearched:
            return node_event(kind, self.tree.nodes[node], self.tree.arrays.summaries)
        visit = self.visits[node]
        if step == visit.chosen and visit.searched and visit.searched.choice:
            return split_chosen(visit.searched, visit.searched.choice, partial(self.scan, node))
        column, index = self.candidate_at(node, step)
        return candidate_scored(node, self.scan(node, column)[index])

    def node_at(self, step: int) -> int:
        return self.visits.at(step)[1]

    def feature_starts(self, node: int) -> Ints:
        """Return the step of each feature's first candidate at a node, and last the step after them all."""
        return np.concatenate([self.visits.opened[node, None] + 1, self.visits.counts[node]]).cumsum()

    def candidate_at(self, node: int, step: int) -> tuple[int, int]:
        """Return the column being scanned at one of a node's candidate steps, and the place in its scan."""
        starts = self.feature_starts(node)
        column = int(starts.searchsorted(step, side="right")) - 1
        return column, step - int(starts[column])

    def impurity_after_each_split(self) -> tuple[list[int], Floats]:
        """Return the split nodes in the order made, and the tree's impurity at the start and after each."""
        made = self.visits.nodes_of(NodesSplit)
        root, risks = self.tree.nodes[0].summary, node_risks(self.tree, "impurity")
        at_the_end = risks[~self.tree.arrays.is_split].sum()
        # Added up from the end, so that pure leaves give exactly 0.
        after = np.append(at_the_end, savings(self.tree, risks)[made[::-1]]).cumsum()[::-1]
        after *= root.weight / self.problem.criterion.rows_per_score(root)
        after[0] = root.impurity
        return made.tolist(), after

    def rows(self, node: int) -> Ints:
        start = self._states.start.item(node)
        return np.sort(self._order[start : start + self.tree.arrays.summaries.rows.item(node)])

    def drawn(self, node: int) -> Bools:
        """Mark the features that a node may search. Outside a forest, these are all of them."""
        count = len(self.data.features)
        drawn = drawn_features(
            self._states.seed[node, None], self._draws.features if self._draws else count, count
        )
        return np.asarray(drawn[0])

    def sides(self, rule: Rule, rows: Ints) -> tuple[Summary, Summary]:
        """Return the two children that a candidate would make of a node's `rows`."""
        left, right = self.problem.divide(rule, rows)
        return self.problem.summarise(left), self.problem.summarise(right)


def _scan(visits: Visits, node: int, column: int) -> Scan:
    searched = visits[node].searched
    if searched is None:
        raise LookupError(f"Node {node} was not searched.")
    return searched.search.scan(column)
