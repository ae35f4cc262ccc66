"""Nodes that are searched together. A *scan* tries every candidate of one node on one feature."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..criteria import Summary, SummaryArrays
from ..features import Bools, Feature, Ints
from ..record import Record
from ..runs import Runs, grouped, in_portions
from .problem import BLANK_RANK, Problem

BLOCK_CELLS = 1 << 17  # features are taken a block at a time, to stay in the processor's cache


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
        is_category, every_node = self.problem.matrix.is_category, np.arange(len(self))
        if self.drawn is None:
            yield from self._numbers(every_node, (~is_category).nonzero()[0][:, None])
        else:
            drawn = self.drawn & ~is_category
            for nodes in grouped(drawn.sum(axis=1)):
                yield from self._numbers(nodes, drawn[nodes].nonzero()[1].reshape(len(nodes), -1).T)
        if is_category.any():
            drawn = np.ones((len(self), 1), dtype=bool) if self.drawn is None else self.drawn
            columns, nodes = (drawn & is_category).T.nonzero()
            for some in in_portions(np.arange(len(nodes)), self.summaries.rows[nodes], BLOCK_CELLS):
                yield Block(self.problem, nodes[some], columns[None, some], *self._cells(nodes[some]))

    def _numbers(self, nodes: Ints, columns: Ints) -> Iterator["Block"]:
        if len(columns):
            rows, runs, summaries = self._cells(nodes)
            layers = BLOCK_CELLS // runs.cells or 1
            for first in range(0, len(columns), layers):
                yield Block(self.problem, nodes, columns[first : first + layers], rows, runs, summaries)

    def _cells(self, nodes: Ints) -> tuple[Ints, Runs, SummaryArrays]:
        summaries = self.summaries[nodes]
        runs = Runs(summaries.rows)
        return self.order.take(runs.counting_from(self.starts[nodes])), runs, summaries

    def block(self, node: int, column: int) -> "Block":
        """Return one scan alone."""
        nodes = np.array([node])
        summaries = self.summaries[node : node + 1]
        return Block(
            self.problem, nodes, np.array([[column]]), self.rows(node), Runs(summaries.rows), summaries
        )


class Block:
    """These scans are done in one pass. Their cells make an array with a run of `rows` for each of `nodes`.

    Numbers have a *layer* for each of a node's features. Categories have one layer, in which a node comes
    once for each feature. `columns` is `[layer, run]`, or `[layer, 1]` if all the runs have the same.
    """

    def __init__(
        self, problem: Problem, nodes: Ints, columns: Ints, rows: Ints, runs: Runs, summaries: SummaryArrays
    ) -> None:
        self.problem, self.nodes, self.columns = problem, nodes, columns
        self.rows, self.runs, self.summaries = rows, runs, summaries
        offsets = columns * len(problem.data)
        self.ranks: Ints = problem.matrix.ranks.take(
            (runs.spread(offsets) if columns.shape[1] > 1 else offsets) + rows
        )
        self.is_category = bool(problem.matrix.is_category[columns.item(0)])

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
