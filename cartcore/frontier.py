"""The nodes that wait to be searched, or to be split. The frontier alone decides their order."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

import numpy as np

from .builder import Builder
from .features import Ints
from .runs import in_portions
from .turns import Turns

BATCH_ROWS, BATCH_CELLS = 1 << 17, 1 << 21
AHEAD_CELLS = 1 << 16  # at most this much work is risked at a time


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
    """This gives out one node of each tree at a time, in its turn."""

    def __init__(self, builder: Builder, nodes: Ints | None = None) -> None:
        self._turns = [Turns(builder, tree) for tree in builder.roots.tolist()]
        super().__init__(builder, nodes)

    def add_open(self, nodes: Ints) -> None:
        self._add(nodes, is_chosen=False)

    def add_chosen(self, nodes: Ints) -> None:
        self._add(nodes, is_chosen=True)

    def _add(self, nodes: Ints, is_chosen: bool) -> None:
        for node in nodes.tolist():
            self._turns[self.builder.states.tree.item(node)].add(node, is_chosen)

    def open_nodes(self) -> Iterator[Ints]:
        return self._while_next(is_chosen=False)

    def nodes_to_split(self) -> Iterator[Ints]:
        return self._while_next(is_chosen=True)

    def _while_next(self, is_chosen: bool) -> Iterator[Ints]:
        while due := [turns.take() for turns in self._turns if turns.is_next(is_chosen)]:
            yield np.array(due)


class AheadOfTurn(InBatches):
    """This grows best-first in batches. Along with the node that is due, it splits others that gain much.

    The turns then catch up with that work. A split whose turn never comes is left out of the tree.
    """

    def __init__(self, builder: Builder, nodes: Ints | None = None) -> None:
        builder.is_ahead = True
        roots = builder.roots if nodes is None else nodes
        self._turns = {root: Turns(builder, root) for root in roots.tolist()}
        for root, turns in self._turns.items():
            turns.add(root, is_chosen=False)
        self._waiting = np.empty(0, dtype=np.int64)  # the chosen nodes whose split is not yet in the tree
        super().__init__(builder, nodes)

    def _catch_up(self) -> dict[int, int]:
        """Return the node that is due to be split in each tree that has one."""
        return {tree: node for tree, turns in self._turns.items() if (node := turns.catch_up()) is not None}

    def nodes_to_split(self) -> Iterator[Ints]:
        if self._open:
            return
        due = self._catch_up()
        builder, waiting = self.builder, np.concatenate([self._waiting, *self._chosen])
        is_split = builder.nodes.children[waiting, 0] > 0
        had_turn = builder.states.closed[waiting] > builder.states.opened[waiting]
        self._waiting, self._chosen = waiting[~(is_split & had_turn)], []
        builder.check_size()
        if due:
            yield np.concatenate([self._with_likely(node, tree) for tree, node in due.items()])
            self._catch_up()  # if that has filled a tree, its new nodes need no search
        else:
            yield waiting[~is_split]  # their trees are full, so they become leaves

    def _with_likely(self, due: int, tree: int) -> Ints:
        """Return the node that is due, and the others of its tree that are most likely to get a turn."""
        builder, states, waiting = self.builder, self.builder.states, self._waiting
        others = waiting[(states.tree[waiting] == tree) & (waiting != due)]
        more_splits = builder.most_leaves - builder.leaves[tree] - 1
        others = others[np.argsort(-states.decrease[others])[:more_splits]]
        others = others[builder.nodes.children[others, 0] == 0]
        room = AHEAD_CELLS // len(builder.problem.data.features)
        return np.append(due, others[builder.sizes(others).cumsum() <= room])


def quickest_frontier(builder: Builder, nodes: Ints | None = None) -> Frontier:
    """The order changes nothing unless there is a limit on the leaves."""
    if not builder.best_first:
        return InBatches(builder, nodes)
    return (OneAtATime if builder.can_refuse else AheadOfTurn)(builder, nodes)
