"""Sort each node's rows by a feature, and score the cut after every row.

A *key* packs a run, a value's rank and its row into one integer. So one sort puts the rows of every node in
order, with equal values side by side and blanks last.
"""

import numpy as np

from ..criteria import SummaryArrays
from ..features import Bools, Floats, Ints
from ..runs import Runs
from ..ties import as_low_as
from .batch import Block
from .candidates import CandidateArrays, side_of_blanks
from .problem import BLANK_RANK, RANK_BITS

ROW_MASK = np.array(BLANK_RANK)  # NumPy would convert a plain number at every use
Cuts = tuple[CandidateArrays, Ints]  # some cuts, and the last rank on the left of each


def sorted_keys(ranks: Ints, rows: Ints) -> Ints:
    keys = ranks.astype(np.int64)
    keys <<= RANK_BITS
    keys |= rows
    keys.sort()
    return keys


def rank_of(keys: Ints) -> Ints:
    return np.asarray((keys >> RANK_BITS) & ROW_MASK)


class Sweep:
    """`costs[side, layer, cell]` is the cost of the cut after a cell, or infinite if that is no candidate.

    Side 0 has the blanks on the right, where the cut just before them is "blank against the rest". If there
    are blanks whose side is to be learned, side 1 has them on the left.
    """

    def __init__(self, block: Block, ranks: Ints) -> None:
        self.problem, self.runs, self.nodes = block.problem, block.runs, block.summaries
        runs, layers = block.runs, len(ranks)
        self.keys = sorted_keys(ranks, block.rows | runs.spread(np.arange(len(runs)) << 2 * RANK_BITS))
        self.costs = self._cut_costs(self.keys, runs, self.nodes)[None]
        # From here on, the scans and the cells are numbered straight through the layers.
        self.starts, self.sizes = runs.flat_starts(layers), runs.sizes[None].repeat(layers, axis=0).ravel()
        self.has_blanks = bool(ranks.max() == BLANK_RANK)
        if self.has_blanks:
            self.blanks = runs.counts(ranks == BLANK_RANK).ravel()
            if self.problem.learns_blanks:
                self._try_blanks_left(self.blanks.nonzero()[0])
            else:
                self._leave_blanks_out(self.blanks.nonzero()[0])

    def _cut_costs(self, keys: Ints, runs: Runs, nodes: SummaryArrays) -> Floats:
        costs = self.problem.criterion.cut_costs(self.problem.data.y.take(keys & ROW_MASK), runs, nodes)
        flat = keys.ravel()
        equal_values = (flat[1:] ^ flat[:-1]) <= ROW_MASK  # these cannot be parted
        costs.ravel()[equal_values.nonzero()[0]] = np.inf
        costs[:, runs.lasts] = np.inf
        return costs

    def _try_blanks_left(self, scans: Ints) -> None:
        runs, starts = Runs(self.sizes[scans]), self.starts[scans]
        cells = runs.counting_from(starts - self.blanks[scans])  # each run is turned to put its blanks first
        cells += runs.spread(runs.sizes) * (cells < runs.spread(starts))
        turned = self._cut_costs(self.keys.take(cells)[None], runs, self.nodes[scans % len(self.runs)])
        blanks_left = np.full(self.costs.shape, np.inf)
        blanks_left.ravel()[cells] = turned[0]
        blanks_left.ravel()[starts + runs.sizes - 1] = np.inf  # side 0 parts the blanks from the rest
        self.costs = np.concatenate([self.costs, blanks_left])

    def _leave_blanks_out(self, scans: Ints) -> None:
        # As in rpart: a cut is credited only with what it gains on the rows that have a value.
        scans = scans[self.blanks[scans] < self.sizes[scans]]
        if len(scans):
            runs = Runs(self.sizes[scans] - self.blanks[scans])
            cells = runs.counting_from(self.starts[scans])
            keys = self.keys.take(cells)
            present = self.problem.summarise_each(keys & ROW_MASK, runs)
            unscored = self.nodes.cost[scans % len(self.runs)] - present.cost
            self.costs.ravel()[cells] = self._cut_costs(keys[None], runs, present)[0] + runs.spread(unscored)

    def counts(self) -> Ints:
        """Count the candidates of each scan."""
        counts = self.runs.counts(self.costs < np.inf)
        return np.asarray(counts[0] if len(counts) == 1 else counts[0] + counts[1]).ravel()

    def best(self) -> Cuts:
        """Return the first of each scan's allowed cuts that ties with the lowest."""
        costs = self.costs if self.problem.min_leaf == 1 else self._allowed_costs()
        either = costs[0] if len(costs) == 1 else np.minimum(costs[0], costs[1])
        limits = self.runs.lowest(either) + self.problem.criterion.tolerance(self.nodes)
        ties = as_low_as(either, self.runs.spread(limits), 0).ravel().nonzero()[0]
        cells = ties.take(ties.searchsorted(self.starts))
        sides = ~as_low_as(costs.take(cells), limits.ravel(), 0)
        return self._cuts(costs, slice(None), cells, sides)

    def _allowed_costs(self) -> Floats:
        left, rows = self.runs.sides[0][None, None], self.runs.spread(self.runs.sizes)
        if self.has_blanks:
            blanks = self.runs.spread(self.blanks.reshape(len(self.keys), -1))
            if self.problem.learns_blanks:
                left = left + np.array([0 * blanks, blanks])
            else:
                rows = rows - blanks
        return np.where(self.problem.allowed(left, rows - left), self.costs, np.inf)

    def every_cut(self) -> Cuts:
        """Return every candidate of the only scan. Each cut has its blanks right, and then left."""
        cells, sides = (np.inf > self.costs[:, 0].T).nonzero()
        return self._cuts(self.costs, np.zeros_like(cells), cells, sides > 0)

    def _cuts(self, costs: Floats, scans: Ints | slice, cells: Ints, sides: Bools) -> Cuts:
        lower, upper = self.keys.take(cells), self.keys.take(cells + 1, mode="clip")
        left, scored = cells + 1 - self.starts[scans], self.sizes[scans]
        learned = is_blank = np.zeros(len(cells), dtype=bool)
        if self.has_blanks and self.problem.learns_blanks:
            blanks = self.blanks[scans]
            learned, is_blank = blanks > 0, rank_of(upper) == BLANK_RANK
            # The blanks lie right of the last cut, but they are the yes side of "is blank".
            left, cells = np.where(is_blank, blanks, left + sides * blanks), cells + sides * self.keys.size
        elif self.has_blanks:
            scored = scored - self.blanks[scans]
        right = scored - left
        blanks_left = side_of_blanks(learned, sides | is_blank, left, right)
        rows = (lower & ROW_MASK).astype(np.int32), (upper & ROW_MASK).astype(np.int32)
        sizes, no_levels = (left.astype(np.int32), right.astype(np.int32)), np.zeros(len(cells), np.int32)
        cuts = CandidateArrays(costs.take(cells), *sizes, blanks_left, learned, is_blank, *rows, no_levels)
        return cuts, rank_of(lower)
