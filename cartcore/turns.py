"""Whose turn it is in one tree: the leftmost node's, as in a book.

With a limit on the leaves, growth is best-first: every open node is searched, and then the one that gains
most is split. So a node has one turn to be opened and, if it chooses a split, another to be closed.
"""

import heapq
import math
from bisect import bisect_left

from .builder import Builder
from .events import Stop
from .nodes import STOP_CODES
from .ties import RELATIVE_TOLERANCE, tied


class Turns:
    def __init__(self, builder: Builder, tree: int) -> None:
        self._builder, self._tree, self._taken = builder, tree, 0
        self._heap: list[tuple[float, int, bool, int]] = []
        self._decreases: list[float] = []  # those seen so far, in order

    def add(self, node: int, is_chosen: bool) -> None:
        states, priority = self._builder.states, 0.0
        if self._builder.best_first:
            priority = self._first_seen(states.decrease.item(node)) if is_chosen else math.inf
        start = states.start.item(node)  # rows lie from left to right
        heapq.heappush(self._heap, (-priority, start, is_chosen, node))

    def is_next(self, is_chosen: bool) -> bool:
        return bool(self._heap) and self._heap[0][2] == is_chosen

    def take(self) -> int:
        """Return the next node, and note its turn."""
        *_, is_chosen, node = heapq.heappop(self._heap)
        self._builder.states.closed[node] = self._taken = self._taken + 1
        if not is_chosen:
            self._builder.states.opened[node] = self._taken
        return node

    def catch_up(self) -> int | None:
        """Take the turns whose work has been done ahead. Return the node that must be split next, if any."""
        builder, nodes, states = self._builder, self._builder.nodes, self._builder.states
        while self._heap:
            *_, is_chosen, node = self._heap[0]
            if builder.leaves.item(self._tree) == builder.most_leaves:
                if states.is_searched[node]:  # whatever was done to it came too late
                    nodes.stop[node], states.is_searched[node] = STOP_CODES[Stop.MAX_LEAF_NODES], is_chosen
                self.take()
            elif not is_chosen:
                if not nodes.stop.item(node) and not states.is_searched.item(node):
                    break
                if not nodes.stop.item(self.take()):
                    self.add(node, is_chosen=True)
            elif nodes.children.item(node, 0):
                builder.leaves[self._tree] += 1
                for child in nodes.children[self.take()].tolist():
                    self.add(child, is_chosen=False)
            else:
                return node
        return None

    def _first_seen(self, decrease: float) -> float:
        """Return an earlier decrease that ties with this one, so that rounding cannot decide between them."""
        if math.isfinite(decrease):
            at = bisect_left(self._decreases, decrease)
            for other in self._decreases[max(at - 1, 0) : at + 1]:
                if tied(decrease, other, RELATIVE_TOLERANCE * decrease):
                    return other
            self._decreases.insert(at, decrease)
        return decrease
