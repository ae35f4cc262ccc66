"""Sort each node's rows by a feature, and score the cut after every row.

A *key* packs a run, a value's rank and its row into one integer. So one sort puts the rows of every node in
order, with equal values side by side and blanks last.
"""

import numpy as np

from ..criteria import SummaryArrays
from ..features import Bools, Floats, Ints
from ..runs import Runs
from ..ties import highest_tie
from .batch import Block
from .candidates import CandidateArrays, side_of_blanks
from .problem import BLANK_RANK, RANK_BITS

ROW_MASK = np.array(BLANK_RANK)  # NumPy would convert a plain number at every use
Cuts = tuple[CandidateArrays, Ints]  # some cuts, and the last rank on the left of each


def sorted_keys(ranks: Ints, rows: Ints) -> Ints:
    keys = np.left_shift(ranks, RANK_BITS, dtype=np.int64)
    keys |= rows
    keys.sort()
    return keys


def rank_of(keys: Ints) -> Ints:
    return np.asarray((keys >> RANK_BITS) & ROW_MASK)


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
            self.blanks = runs.counts(ranks == BLANK_RANK).ravel().astype(np.int64)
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

    def _try_blanks_left(self, scans: Ints) -> Floats:
        """Return the cost of each cut again, with its scan's blanks moved to the left."""
        starts, blanks = self.starts[scans], self.blanks[scans]
        values = self.sizes[scans] - blanks
        # Each run is turned round to put its blanks first.
        cells = Runs(np.ravel([blanks, values], "F")).counting_from(np.ravel([starts + values, starts], "F"))
        runs, nodes = self.runs, self.nodes
        if len(scans) < len(self.starts):
            runs, nodes = Runs(self.sizes[scans]), nodes[scans % len(runs)]
        costs = np.full(len(self.costs), np.inf)
        costs[cells] = self._cut_costs(self.keys.take(cells).reshape(-1, runs.cells), runs, nodes)
        costs[starts + values + blanks - 1] = np.inf  # "blank against the rest" has been tried already
        return costs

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
        sides = [self.costs] if self.blanks_left is None else [self.costs, self.blanks_left]
        return np.asarray(
            sum(np.add.reduceat(costs < np.inf, self.starts, dtype=np.int32) for costs in sides)
        )

    def best(self) -> Cuts:
        """Return the first of each scan's allowed cuts that ties with the lowest."""
        either = blanks_right = self._allowed(self.costs, blanks_go_left=False)
        if self.blanks_left is not None:
            either = np.minimum(either, self._allowed(self.blanks_left, blanks_go_left=True))
        lowest = np.minimum.reduceat(either, self.starts).reshape(-1, len(self.runs))
        limits = highest_tie(lowest, self.problem.criterion.tolerance(self.nodes)).ravel()
        ties = (either <= limits.repeat(self.sizes)).nonzero()[0]
        cells = ties.take(ties.searchsorted(self.starts))
        costs = blanks_right.take(cells)
        goes_left = costs > limits
        return self._cuts(slice(None), cells, goes_left, np.where(goes_left, either.take(cells), costs))

    def _allowed(self, costs: Floats, blanks_go_left: bool) -> Floats:
        """Bar the cuts that leave too few rows on a side."""
        if self.problem.min_leaf == 1:
            return costs
        runs, left = self.runs, self.runs.sides[0]
        if blanks_go_left:
            left = left + runs.spread(self.blanks.reshape(-1, len(runs)))
        right = runs.spread(self.scored.reshape(-1, len(runs))) - left
        return np.where(self.problem.allowed(left, right).ravel(), costs, np.inf)

    def every_cut(self) -> Cuts:
        """Return every candidate of the only scan. Each cut has its blanks right, and then left."""
        costs = (
            self.costs[:, None] if self.blanks_left is None else np.array([self.costs, self.blanks_left]).T
        )
        cells, sides = (costs < np.inf).nonzero()
        return self._cuts(np.zeros_like(cells), cells, sides > 0, costs[cells, sides])

    def _cuts(self, scans: Ints | slice, cells: Ints, blanks_go_left: Bools, costs: Floats) -> Cuts:
        lower, upper = self.keys.take(cells), self.keys.take(cells + 1, mode="clip")
        left = cells + 1 - self.starts[scans]
        learned = is_blank = np.zeros(len(cells), dtype=bool)
        if self.blanks_left is not None:
            blanks = self.blanks[scans]
            learned, is_blank = blanks > 0, rank_of(upper) == BLANK_RANK
            # The blanks lie right of the last cut, but they are the yes side of "is blank".
            left = np.where(is_blank, blanks, left + blanks_go_left * blanks)
        sizes = left.astype(np.int32), (self.scored[scans] - left).astype(np.int32)
        blanks_left = side_of_blanks(learned, blanks_go_left | is_blank, *sizes)
        rows = (lower & ROW_MASK).astype(np.int32), (upper & ROW_MASK).astype(np.int32)
        cuts = CandidateArrays(costs, *sizes, blanks_left, learned, is_blank, *rows, np.zeros_like(rows[0]))
        return cuts, rank_of(lower)
