"""The nodes that wait to be searched, or to be split. The frontier alone decides their order."""

import heapq
import math
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from .builder import Builder
from .features import Ints
from .runs import in_portions
from .ties import RELATIVE_TOLERANCE, tied

BATCH_ROWS, BATCH_CELLS = 1 << 16, 1 << 21


class Frontier(ABC):
    def __init__(self, builder: Builder, nodes: Ints | None = None) -> None:
        """It starts with these nodes open, or else with the roots."""
        self.builder = builder
        self.add_open(builder.roots if nodes is None else nodes)

    @abstractmethod
    def add_open(self, nodes: Ints) -> None: ...

    @abstractmethod
    def add_chosen(self, nodes: Ints) -> None:
        """Add nodes whose split has been chosen, but not yet made."""

    @abstractmethod
    def open_nodes(self) -> Iterator[Ints]:
        """Yield the next nodes to search, until none is left."""

    @abstractmethod
    def nodes_to_split(self) -> Iterator[Ints]:
        """Yield the chosen nodes whose turn has come."""


class InBatches(Frontier):
    """This gives out as many nodes at once as fit in the processor's cache, which is by far the quickest."""

    def __init__(self, builder: Builder, nodes: Ints | None = None) -> None:
        self._open: list[Ints] = []
        self._chosen: list[Ints] = []
        self._most_rows = min(BATCH_ROWS, BATCH_CELLS // len(builder.problem.data.features))
        super().__init__(builder, nodes)

    def add_open(self, nodes: Ints) -> None:
        self._open += in_portions(nodes, self.builder.sizes(nodes), self._most_rows)

    def add_chosen(self, nodes: Ints) -> None:
        self._chosen += [nodes] if len(nodes) else []

    def open_nodes(self) -> Iterator[Ints]:
        while self._open:
            nodes = self._open.pop()
            while self._open and self.builder.sizes(nodes).sum() < self._most_rows / 2:
                nodes = np.concatenate([self._open.pop(), nodes])
            yield nodes

    def nodes_to_split(self) -> Iterator[Ints]:
        while self._chosen:
            yield self._chosen.pop()


class OneAtATime(Frontier):
    """This gives out one node of each tree at a time: the leftmost, as in a book.

    With a limit on the leaves, growth is best-first: every open node is searched, and then the one that gains
    most is split.
    """

    def __init__(self, builder: Builder, nodes: Ints | None = None) -> None:
        self._heaps: dict[int, list[tuple[float, int, bool, int]]] = defaultdict(list)  # one for each tree
        self._decreases: dict[int, list[float]] = defaultdict(list)  # those seen so far, in order
        super().__init__(builder, nodes)

    def add_open(self, nodes: Ints) -> None:
        for node in nodes.tolist():
            self._add(node, math.inf, is_chosen=False)

    def add_chosen(self, nodes: Ints) -> None:
        for node in nodes.tolist():
            self._add(node, self.builder.states.decrease.item(node), is_chosen=True)

    def _add(self, node: int, decrease: float, is_chosen: bool) -> None:
        tree, start = self.builder.states.tree.item(node), self.builder.states.start.item(node)
        priority = _first_seen(decrease, self._decreases[tree]) if self.builder.best_first else 0
        heapq.heappush(self._heaps[tree], (-priority, start, is_chosen, node))  # rows lie from left to right

    def open_nodes(self) -> Iterator[Ints]:
        return self._while_next(is_chosen=False)

    def nodes_to_split(self) -> Iterator[Ints]:
        return self._while_next(is_chosen=True)

    def _while_next(self, is_chosen: bool) -> Iterator[Ints]:
        while due := [heap for heap in self._heaps.values() if heap and heap[0][2] == is_chosen]:
            yield np.array([heapq.heappop(heap)[3] for heap in due])


def _first_seen(decrease: float, seen: list[float]) -> float:
    """Return an earlier decrease that ties with this one, so that rounding cannot decide between them."""
    if math.isfinite(decrease):
        at = bisect_left(seen, decrease)
        for other in seen[max(at - 1, 0) : at + 1]:
            if tied(decrease, other, RELATIVE_TOLERANCE * decrease):
                return other
        seen.insert(at, decrease)
    return decrease


def quickest_frontier(builder: Builder, nodes: Ints | None = None) -> Frontier:
    """The order changes nothing unless there is a limit on the leaves."""
    return (OneAtATime if builder.best_first else InBatches)(builder, nodes)
