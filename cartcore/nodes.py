"""A tree's nodes. They are kept as arrays, and a `Node` is made only when someone asks for it."""

import operator
from collections.abc import Iterator, Sequence
from typing import overload

import numpy as np

from .arrays import Arrays
from .criteria import Summary, SummaryArrays
from .events import Stop
from .features import Bools, Feature, Ints
from .record import Record
from .rule_arrays import RuleArrays
from .rules import Split
from .settings import Settings

STOPS = (None, *Stop)  # an array holds a stop as its position here
STOP_CODES = {stop: code for code, stop in enumerate(STOPS)}


class Node(Record, frozen=True):
    """A node has either a `split` and `children` (yes, no), or the reason to `stop`."""

    id: int
    parent: int | None
    depth: int
    summary: Summary
    split: Split | None = None
    children: tuple[int, ...] = ()
    stop: Stop | None = None
    forced: bool = False

    def as_leaf(self, stop: Stop | None = None) -> "Node":
        return Node(self.id, self.parent, self.depth, self.summary, stop=stop)


class NodeArrays(Arrays, frozen=True):
    """A parent comes before its children. A root is its own parent, and a leaf's children are both 0."""

    parent: Ints
    depth: Ints
    children: Ints  # [node, yes or no]
    stop: Ints
    forced: Bools
    summaries: SummaryArrays
    rules: RuleArrays

    @classmethod
    def without_splits(cls, parent: Ints, depth: Ints, summaries: SummaryArrays) -> "NodeArrays":
        size = len(parent)
        blank = np.zeros((size, 2), np.int32), np.zeros(size, np.int8), np.zeros(size, bool)
        return cls(parent.astype(np.int32), depth.astype(np.int32), *blank, summaries, RuleArrays.empty(size))

    @classmethod
    def of(cls, nodes: Sequence[Node], features: Sequence[Feature]) -> "NodeArrays":
        parent, depth = np.array([(node.parent or 0, node.depth) for node in nodes]).T
        arrays = cls.without_splits(parent, depth, SummaryArrays.of([node.summary for node in nodes]))
        for at, node in enumerate(nodes):
            arrays.stop[at], arrays.forced[at] = STOP_CODES[node.stop], node.forced
            if node.split and node.children:
                arrays.children[at] = node.children
                arrays.rules.give(at, node.split, features)
        return arrays

    @property
    def is_split(self) -> Bools:
        return self.children[:, 0] > 0

    def renumbered(self, kept: Ints, new_ids: Ints) -> "NodeArrays":
        """Return the nodes `kept`, with their new ids. A node with its children left out loses its split."""
        number = np.zeros(len(self), dtype=np.int32)
        number[kept] = new_ids
        taken = self[kept]
        return taken.replace(parent=number.take(taken.parent), children=number.take(taken.children))

    def node(self, at: int, features: Sequence[Feature], settings: Settings) -> Node:
        place = at, self.parent.item(at) if at else None, self.depth.item(at), self.summaries.summary(at)
        if yes := self.children.item(at, 0):
            split = self.rules.split(at, features, settings)
            return Node(*place, split, (yes, self.children.item(at, 1)), None, self.forced.item(at))
        return Node(*place, None, (), STOPS[self.stop.item(at)], self.forced.item(at))


class NodeList(Sequence[Node]):
    """This reads like a tuple of all the nodes, and makes each one when it is first read."""

    def __init__(self, arrays: NodeArrays, features: Sequence[Feature], settings: Settings) -> None:
        self._arrays, self._features, self._settings = arrays, features, settings
        self.made: list[Node | None] = [None] * len(arrays)
        self.count_made = 0

    def __len__(self) -> int:
        return len(self.made)

    @overload
    def __getitem__(self, at: int) -> Node: ...
    @overload
    def __getitem__(self, at: slice) -> tuple[Node, ...]: ...
    def __getitem__(self, at: int | slice) -> Node | tuple[Node, ...]:
        if isinstance(at, slice):
            return tuple(map(self.__getitem__, range(len(self))[at]))
        return self.made[at] or self._make(operator.index(at) % len(self.made))

    def __iter__(self) -> Iterator[Node]:
        return (node or self._make(at) for at, node in enumerate(self.made))

    def _make(self, at: int) -> Node:
        node = self.made[at] = self._arrays.node(at, self._features, self._settings)
        self.count_made += 1
        return node

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))
