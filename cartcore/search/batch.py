"""Nodes that are searched together. A *scan* tries every candidate of one node on one feature."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from ..criteria import Summary, SummaryArrays
from ..features import Bools, Feature, Ints
from ..record import Record
from ..runs import Runs, in_portions
from .problem import BLANK_RANK, Problem

BLOCK_CELLS = 1 << 16  # features are taken a block at a time, to stay in the processor's cache


class Batch(Record, frozen=True, eq=False):
    """Node i has the rows `order[starts[i]:]`, as many as its summary says."""

    problem: Problem
    order: Ints
    starts: Ints
    summaries: SummaryArrays
    drawn: Bools | None = None  # in a forest, [node, column] marks the features to search

    @classmethod
    def of_rows(cls, problem: Problem, nodes: Sequence[Ints]) -> "Batch":
        """Each node is given by its rows, in order."""
        order, runs = np.concatenate(nodes), Runs(np.array([len(rows) for rows in nodes]))
        return cls(problem, order, runs.starts, problem.summarise_each(order, runs))

    def __len__(self) -> int:
        return len(self.starts)

    def rows(self, node: int) -> Ints:
        """Return a node's rows in their first order, however its children have since rearranged them."""
        start = self.starts.item(node)
        return np.sort(self.order[start : start + self.summaries.rows.item(node)])

    def features(self) -> Iterator["Block"]:
        """Yield every scan that there is to do, a block at a time."""
        is_category, sizes = self.problem.matrix.is_category, self.summaries.rows
        if self.drawn is None:
            runs, numbers = Runs(sizes), (~is_category).nonzero()[0]
            rows, step = self.order.take(runs.counting_from(self.starts)), BLOCK_CELLS // runs.cells or 1
            for first in range(0, len(numbers), step):
                columns = numbers[first : first + step, None]
                yield Block(self.problem, np.arange(len(self)), columns, rows, runs, self.summaries)
        else:
            yield from self._blocks(self.drawn & ~is_category)
        if is_category.any():
            every = np.ones((len(self), 1), dtype=bool) if self.drawn is None else self.drawn
            yield from self._blocks(every & is_category)

    def _blocks(self, wanted: Bools) -> Iterator["Block"]:
        columns, nodes = wanted.T.nonzero()
        for scans in in_portions(np.arange(len(nodes)), self.summaries.rows[nodes], BLOCK_CELLS):
            some = nodes[scans]
            summaries = self.summaries[some]
            runs = Runs(summaries.rows)
            rows = self.order.take(runs.counting_from(self.starts[some]))
            yield Block(self.problem, some, columns[None, scans], rows, runs, summaries)

    def block(self, node: int, column: int) -> "Block":
        """Return one scan alone."""
        nodes = np.array([node])
        summaries = self.summaries[node : node + 1]
        return Block(
            self.problem, nodes, np.array([[column]]), self.rows(node), Runs(summaries.rows), summaries
        )


class Block:
    """Scans that are done in one pass. Their cells make an array with a run of `rows` for each of `nodes`.

    If the nodes all search the same numeric features, the array has a *layer* for each feature. Otherwise it
    has one layer, in which a node comes once for each of its features. `columns` is `[layer, run]`.
    """

    def __init__(
        self, problem: Problem, nodes: Ints, columns: Ints, rows: Ints, runs: Runs, summaries: SummaryArrays
    ) -> None:
        self.problem, self.nodes, self.columns = problem, nodes, columns
        self.rows, self.runs, self.summaries = rows, runs, summaries

    @property
    def is_category(self) -> bool:
        return bool(self.problem.matrix.is_category[self.columns.item(0)])

    @cached_property
    def ranks(self) -> Ints:
        offsets = self.columns * len(self.problem.data)
        if offsets.shape[1] > 1:
            offsets = self.runs.spread(offsets)
        return self.problem.matrix.ranks.take(offsets + self.rows)

    def scans(self) -> Ints:
        """Number each scan by its place in a flattened array of `[node, column]`."""
        return (self.nodes * len(self.problem.data.features) + self.columns).ravel()

    def subject(self) -> tuple[Problem, Feature, Summary]:
        """Return what the first scan is about."""
        return self.problem, self.problem.data.features[self.columns.item(0)], self.summaries.summary(0)

    def take(self, scans: Ints) -> "Block":
        """Return some of the scans of a block that has one layer."""
        if len(scans) == len(self.nodes):
            return self
        runs, cells = self.runs.take(scans)
        return Block(
            self.problem,
            self.nodes[scans],
            self.columns[:, scans],
            self.rows[cells],
            runs,
            self.summaries[scans],
        )

    def without_blanks(self) -> "Block":
        """Return the same scans on the rows that have a value. Each scan must have some."""
        has_value = self.ranks[0] != BLANK_RANK
        rows, runs = self.rows[has_value], Runs(self.runs.counts(has_value).astype(np.int64))
        return Block(
            self.problem, self.nodes, self.columns, rows, runs, self.problem.summarise_each(rows, runs)
        )
