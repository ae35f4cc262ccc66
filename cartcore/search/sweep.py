"""Sort each node's rows by a feature, and score the cut after every row.

A *key* packs a run, a value's rank and its row into one integer. So one sort puts the rows of every node in
order, with equal values side by side and blanks last.
"""

import numpy as np

from ..criteria import SummaryArrays
from ..features import Bools, Floats, Ints
from ..record import Record
from ..runs import Runs
from ..ties import highest_tie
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


class BlanksLeft(Record, frozen=True, eq=False):
    """These are the cuts of some scans again, with their blanks moved to the left."""

    scans: Ints
    runs: Runs
    cells: Ints  # where each cut stands in the sweep
    costs: Floats


class Sweep:
    """`costs` has the cost of the cut after each cell, or infinity if that is no candidate.

    Blanks lie on the right, so the cut just before them is "blank against the rest". Scans and cells are
    numbered straight through the block's layers.
    """

    def __init__(self, block: Block, ranks: Ints) -> None:
        self.problem, self.runs, self.nodes = block.problem, block.runs, block.summaries
        runs, layers = block.runs, len(ranks)
        self.keys = sorted_keys(ranks, block.rows | runs.spread(np.arange(len(runs)) << 2 * RANK_BITS))
        self.costs = self._cut_costs(self.keys, runs, self.nodes)
        self.starts, self.sizes = runs.flat_starts(layers), runs.sizes[None].repeat(layers, axis=0).ravel()
        self.scored = self.sizes  # the rows that each scan's cuts are scored on
        self.blanks, self.blanks_left = np.zeros(len(self.sizes), dtype=np.int64), None
        if ranks.max() == BLANK_RANK:
            blank_cells = (ranks == BLANK_RANK).ravel().nonzero()[0]
            self.blanks = np.diff(blank_cells.searchsorted(self.starts), append=len(blank_cells))
            scans = (self.blanks > 0).nonzero()[0]
            if self.problem.learns_blanks:
                self.blanks_left = self._try_blanks_left(scans)
            else:
                self._leave_blanks_out(scans)

    def _cut_costs(self, keys: Ints, runs: Runs, nodes: SummaryArrays) -> Floats:
        costs = self.problem.criterion.cut_costs(self.problem.data.y.take(keys & ROW_MASK), runs, nodes)
        costs[:, runs.lasts] = np.inf
        keys, costs = keys.ravel(), costs.ravel()
        costs[((keys[1:] ^ keys[:-1]) <= ROW_MASK).nonzero()[0]] = np.inf  # equal values cannot be parted
        return costs

    def _try_blanks_left(self, scans: Ints) -> BlanksLeft:
        runs, starts, blanks = Runs(self.sizes[scans]), self.starts[scans], self.blanks[scans]
        cells = runs.counting_from(starts - blanks)  # each run is turned round to put its blanks first
        cells[Runs(blanks).counting_from(runs.starts)] += runs.sizes.repeat(blanks)
        costs = self._cut_costs(self.keys.take(cells)[None], runs, self.nodes[scans % len(self.runs)])
        costs[runs.starts + blanks - 1] = np.inf  # "blank against the rest" has been tried already
        return BlanksLeft(scans, runs, cells, costs)

    def _leave_blanks_out(self, scans: Ints) -> None:
        # As in rpart: a cut is credited only with what it gains on the rows that have a value.
        self.scored = self.sizes - self.blanks
        if len(scans := scans[self.scored[scans] > 0]):
            runs = Runs(self.scored[scans])
            cells = runs.counting_from(self.starts[scans])
            keys = self.keys.take(cells)
            present = self.problem.summarise_each(keys & ROW_MASK, runs)
            unscored = self.nodes.cost[scans % len(self.runs)] - present.cost
            self.costs[cells] = self._cut_costs(keys[None], runs, present) + runs.spread(unscored)

    def counts(self) -> Ints:
        """Count the candidates of each scan."""
        counts: Ints = np.add.reduceat(self.costs < np.inf, self.starts, dtype=np.int32)
        if again := self.blanks_left:
            counts[again.scans] += again.runs.counts(again.costs < np.inf)
        return counts

    def best(self) -> Cuts:
        """Return the first of each scan's allowed cuts that ties with the lowest."""
        either = blanks_right = self._allowed(self.costs, self.runs, self.scored)
        if again := self.blanks_left:
            either, blanks_left = either.copy(), self._allowed(again.costs, again.runs, again.runs.sizes)
            either[again.cells] = np.minimum(either.take(again.cells), blanks_left)
        lowest = np.minimum.reduceat(either, self.starts).reshape(-1, len(self.runs))
        limits = highest_tie(lowest, self.problem.criterion.tolerance(self.nodes)).ravel()
        ties = (either <= limits.repeat(self.sizes)).nonzero()[0]
        cells = ties.take(ties.searchsorted(self.starts))
        costs = blanks_right.take(cells)
        goes_left = costs > limits
        return self._cuts(slice(None), cells, goes_left, np.where(goes_left, either.take(cells), costs))

    def _allowed(self, costs: Floats, runs: Runs, scored: Ints) -> Floats:
        """Bar the cuts that leave too few rows on a side."""
        if self.problem.min_leaf == 1:
            return costs
        left, rows = runs.sides[0], runs.spread(scored.reshape(-1, len(runs)))
        return np.where(self.problem.allowed(left, rows - left).ravel(), costs, np.inf)

    def every_cut(self) -> Cuts:
        """Return every candidate of the only scan. Each cut has its blanks right, and then left."""
        costs = self.costs[:, None]
        if again := self.blanks_left:
            costs = costs.repeat(2, axis=1)
            costs[again.cells, 1] = again.costs
        cells, sides = (costs < np.inf).nonzero()
        return self._cuts(np.zeros_like(cells), cells, sides > 0, costs[cells, sides])

    def _cuts(self, scans: Ints | slice, cells: Ints, blanks_go_left: Bools, costs: Floats) -> Cuts:
        lower, upper = self.keys.take(cells), self.keys.take(cells + 1, mode="clip")
        left = cells + 1 - self.starts[scans]
        learned = is_blank = np.zeros(len(cells), dtype=bool)
        if self.blanks_left:
            blanks = self.blanks[scans]
            learned, is_blank = blanks > 0, rank_of(upper) == BLANK_RANK
            # The blanks lie right of the last cut, but they are the yes side of "is blank".
            left = np.where(is_blank, blanks, left + blanks_go_left * blanks)
        sizes = left.astype(np.int32), (self.scored[scans] - left).astype(np.int32)
        blanks_left = side_of_blanks(learned, blanks_go_left | is_blank, *sizes)
        rows = (lower & ROW_MASK).astype(np.int32), (upper & ROW_MASK).astype(np.int32)
        cuts = CandidateArrays(costs, *sizes, blanks_left, learned, is_blank, *rows, np.zeros_like(rows[0]))
        return cuts, rank_of(lower)
