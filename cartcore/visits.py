"""The index of a trace: at which steps each node is opened, searched and closed."""

import operator
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from .builder import Builder
from .choices import NodesSearched, Searched
from .events import BatchEvent, LeavesMade, NodesOpened, NodesSplit
from .features import Bools, Ints
from .runs import stable_order

KINDS: tuple[type[BatchEvent], ...] = (NodesOpened, NodesSearched, NodesSplit, LeavesMade)


@dataclass(frozen=True)
class Visit:
    """These are the steps at which things happen to one node. Its candidates follow `opened` directly."""

    node: int
    opened: int
    chosen: int | None
    closed: int  # split, or made a leaf
    _among: tuple[NodesSearched, int] | None = field(repr=False, compare=False)

    @cached_property
    def searched(self) -> Searched | None:
        return self._among[0].searched(self._among[1], self.node) if self._among else None


class Visits(Mapping[int, Visit]):
    """This gives each node's visit, in the order of opening. For a large tree, the arrays are far quicker.

    `opened`, `chosen` and `closed` have a step for each node, and `chosen` is 0 where nothing was chosen.
    `counts[node, column]` is the number of candidates.
    """

    def __init__(self, builder: Builder, choices: list[NodesSearched]) -> None:
        kept, self._choices = builder.numbering(), choices
        places = np.zeros((builder.size, 2), dtype=np.int32)  # which choices have a node, and where
        counts = np.zeros((builder.size, len(builder.problem.data.features)), dtype=np.int32)
        is_found = np.zeros(builder.size, dtype=bool)
        for number, each in enumerate(choices):
            places[each.nodes, 0], places[each.nodes, 1] = number, np.arange(len(each.nodes))
            counts[each.nodes], is_found[each.nodes] = each.searches.counts, each.is_found
        self.is_searched: Bools = builder.states.is_searched[kept]
        self._places, self.counts = places[kept], counts[kept]
        self.counts[~self.is_searched], has_choice = 0, is_found[kept] & self.is_searched
        # Each node is opened, searched and closed. A search that did not happen takes no step.
        opened, closed = (turns[kept] for turns in builder.turns())
        in_order = stable_order(np.column_stack([opened, opened, closed]).ravel())
        self._nodes, kinds = np.divmod(in_order, 3)
        is_leaf = builder.nodes.stop[kept] > 0
        kinds[(kinds == KINDS.index(NodesSplit)) & is_leaf[self._nodes]] = KINDS.index(LeavesMade)
        self._kinds = kinds.astype(np.int8)
        search_steps = self.counts.sum(axis=1, dtype=np.int64) + has_choice
        self._ends = np.where(kinds == KINDS.index(NodesSearched), search_steps[self._nodes], 1).cumsum()
        self.steps: int = self._ends.item(-1)
        self.opened, self.closed = (
            self._steps_of(NodesOpened),
            self._steps_of(NodesSplit) + self._steps_of(LeavesMade),
        )
        self.chosen: Ints = self._steps_of(NodesSearched) * has_choice
        self.made: dict[int, Visit] = {}

    def _steps_of(self, kind: type[BatchEvent]) -> Ints:
        """Return each node's last step of this kind, or 0 if it has none."""
        steps, is_of_kind = np.zeros(len(self.counts), dtype=np.int64), self._kinds == KINDS.index(kind)
        steps[self._nodes[is_of_kind]] = self._ends[is_of_kind] - 1
        return steps

    def nodes_of(self, kind: type[BatchEvent]) -> Ints:
        """Return the nodes that this happens to, in the order in which it does."""
        return self._nodes.compress(self._kinds == KINDS.index(kind))

    def at(self, step: int) -> tuple[type[BatchEvent], int]:
        """Return what is happening at a step, and to which node."""
        turn = self._ends.searchsorted(step, side="right")
        return KINDS[self._kinds.item(turn)], self._nodes.item(turn)

    def __len__(self) -> int:
        return len(self.counts)

    def __iter__(self) -> Iterator[int]:
        yield from self.nodes_of(NodesOpened).tolist()

    def __getitem__(self, node: int) -> Visit:
        if node not in self.made:
            if not 0 <= node < len(self):
                raise KeyError(node)
            node, (number, at) = operator.index(node), self._places[node].tolist()
            steps = self.opened.item(node), self.chosen.item(node) or None, self.closed.item(node)
            self.made[node] = Visit(
                node, *steps, (self._choices[number], at) if self.is_searched[node] else None
            )
        return self.made[node]
