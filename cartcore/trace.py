"""Any step of the growth, in any order. A trace keeps an index, and rescans one feature when asked."""

import operator
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, overload

import numpy as np

from .builder import Builder, Forced, Searched
from .criteria import Summary
from .dataset import Dataset
from .draws import Draws
from .events import Event, LeafMade, NodeOpened, NodeSplit
from .features import Bools, Floats, Ints
from .progress import Progress, grow_reporting
from .prune import node_risks, savings
from .rules import Rule
from .search import Scan
from .settings import Settings
from .tree import Tree
from .unfold import candidate_scored, split_chosen

SCANS_KEPT = 4


@dataclass(slots=True)
class Visit:
    """The steps at which things happen to one node. Its candidates follow `opened` directly."""

    opened: int
    searched: Searched | None = None
    chosen: int | None = None
    closed: int = 0  # split, or made a leaf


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
        self._follow(Builder(data, settings, forced, draws), progress)

    def _follow(self, builder: Builder, progress: Progress | None) -> None:
        self._builder = builder
        self.data, self.settings, self.problem = builder.data, builder.settings, builder.problem
        self.forced = builder.forced
        self.visits: dict[int, Visit] = {}
        self._events: list[NodeOpened | Searched | NodeSplit | LeafMade] = []
        self._starts = [0]
        for event in grow_reporting(builder, progress):
            self._record(event)
        self.tree = Tree.from_events(builder, self._events)
        # Cached on the visits, not on self: a cycle would keep an upload alive after its session.
        self.scan: Callable[[int, int], Scan] = lru_cache(SCANS_KEPT)(partial(_scan, self.visits))

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickled as its inputs, since growing again gives the same steps."""
        return Trace, (self.data, self.settings, self.forced, None, self._builder.draws)

    def _record(self, event: NodeOpened | Searched | NodeSplit | LeafMade) -> None:
        step, length = self._starts[-1], 1
        if isinstance(event, NodeOpened):
            self.visits[event.node] = Visit(step)
        elif isinstance(event, Searched):
            length = int(event.search.counts.sum()) + (event.choice is not None)
            visit = self.visits[event.node]
            visit.searched, visit.chosen = event, step + length - 1 if event.choice else None
        else:
            self.visits[event.node].closed = step
        self._events.append(event)
        self._starts.append(step + length)

    def __len__(self) -> int:
        return self._starts[-1]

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
        event = self._events[bisect_right(self._starts, step) - 1]
        if not isinstance(event, Searched):
            return event
        if event.choice and step == self.visits[event.node].chosen:
            return split_chosen(event, event.choice, partial(self.scan, event.node))
        column, index = self.candidate_at(event.node, step)
        return candidate_scored(event.node, self.scan(event.node, column)[index])

    def node_at(self, step: int) -> int:
        return self._events[bisect_right(self._starts, step) - 1].node

    def feature_starts(self, node: int) -> Ints:
        """The step of each feature's first candidate at a node, and last the step after them all."""
        visit = self.visits[node]
        counts = (
            visit.searched.search.counts if visit.searched else np.zeros(len(self.data.features), np.int64)
        )
        return np.cumsum(np.append(visit.opened + 1, counts))

    def candidate_at(self, node: int, step: int) -> tuple[int, int]:
        """The column being scanned at one of a node's candidate steps, and the place in its scan."""
        starts = self.feature_starts(node)
        column = int(starts.searchsorted(step, side="right")) - 1
        return column, step - int(starts[column])

    def impurity_after_each_split(self) -> tuple[list[int], Floats]:
        """The split nodes in the order made; and the whole tree's impurity at the start and after each."""
        made = [event.node for event in self._events if isinstance(event, NodeSplit)]
        root, risks = self.tree.nodes[0].summary, node_risks(self.tree, "impurity")
        at_the_end = risks[[leaf.id for leaf in self.tree.leaves]].sum()
        # Added up from the end, so that pure leaves give exactly 0.
        after = np.cumsum([at_the_end, *savings(self.tree, risks)[made[::-1]]])[::-1]
        after *= root.weight / self.problem.criterion.rows_per_score(root)
        after[0] = root.impurity
        return made, after

    def rows(self, node: int) -> Ints:
        return self._builder.layout.rows(self._builder.spans[node])

    def drawn(self, node: int) -> Bools:
        """Mark the features that a node may search. Outside a forest, these are all of them."""
        return self._builder.drawn(self.tree.path_code(node))

    def sides(self, rule: Rule, rows: Ints) -> tuple[Summary, Summary]:
        """The two children that a candidate would make of a node's `rows`."""
        left, right = self.problem.divide(rule, rows)
        return self.problem.summarise(left), self.problem.summarise(right)


def _scan(visits: dict[int, Visit], node: int, column: int) -> Scan:
    searched = visits[node].searched
    if searched is None:
        raise LookupError(f"Node {node} was not searched.")
    return searched.search.scan(column)
