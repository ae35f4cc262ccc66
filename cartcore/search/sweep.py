"""Score every cut of presorted rows, for many features in one pass.

A *key* packs a value's rank and its row into one integer. Sorted keys give the rows in order, with
equal values side by side and blanks last, and they stay sorted through every partition.
"""

import numpy as np

from ..criteria import Summary
from ..features import Floats, Ints
from ..ties import first_best
from .scan import Problem

ROW_BITS = 32
ROW_MASK = np.array((1 << ROW_BITS) - 1)  # NumPy would convert a plain number at every use
FIRST_BLANK_KEY = (1 << 30) << ROW_BITS
MANY_PLACES = 2000

# The columns of an array of cuts.
CUT_COLUMNS = 7
LOWER_ROW, UPPER_ROW, LEFT_ROWS, RIGHT_ROWS, BLANKS, BLANKS_LEFT, BELOW = range(CUT_COLUMNS)


def sorted_keys(values: Floats, rows: Ints) -> Ints:
    filled = np.fmin(values, np.inf)  # NumPy sorts several times faster without NaN
    order = filled.argsort()
    ranked = filled[order]
    keys = np.zeros(len(rows), dtype=np.int64)
    np.cumsum(ranked[1:] != ranked[:-1], out=keys[1:])
    keys <<= ROW_BITS
    keys[ranked.searchsorted(np.inf) :] = FIRST_BLANK_KEY
    keys |= rows[order]
    keys.sort()  # equal values by row, so that a later rescan adds up in the same order
    return keys


class Sweep:
    """`costs[line, place]` for each line of keys; infinite where a place is no candidate.

    Without blanks, place p cuts after p + 1 rows. With blanks to learn, places come in pairs: blanks
    right, then blanks left. The cut between the last value and the blanks is "blank against the rest".
    """

    def __init__(self, problem: Problem, keys: Ints, node: Summary) -> None:
        self.problem, self.keys, self.node = problem, keys, node
        self.costs, self.sides = self._cut_costs(keys, node), 1
        self.has_blanks = max(keys[:, -1].tolist()) >= FIRST_BLANK_KEY
        self.blanks = np.zeros(len(keys), dtype=np.int64)
        if self.has_blanks:
            self.blanks = np.count_nonzero(keys >= FIRST_BLANK_KEY, axis=1)
            if problem.learns_blanks:
                self._try_blanks_left(self.blanks.nonzero()[0])
            else:
                self._leave_blanks_out(self.blanks.nonzero()[0])

    @property
    def scored(self) -> Ints:
        """For each line, the rows that its cuts are scored on."""
        return self.node.rows - (np.zeros_like(self.blanks) if self.problem.learns_blanks else self.blanks)

    def _cut_costs(self, keys: Ints, node: Summary) -> Floats:
        costs = self.problem.criterion.cut_costs(self.problem.data.y.take(keys & ROW_MASK), node)
        np.putmask(costs, (keys[:, 1:] ^ keys[:, :-1]) <= ROW_MASK, np.inf)  # equal values cannot be parted
        return costs

    def _try_blanks_left(self, lines: Ints) -> None:
        blanks_first = np.empty((len(lines), self.node.rows), dtype=np.int64)
        blank_counts = self.blanks[lines].tolist()
        for moved, keys, blanks in zip(blanks_first, self.keys[lines], blank_counts, strict=True):
            moved[:blanks], moved[blanks:] = keys[-blanks:], keys[:-blanks]
        pairs = np.full((*self.costs.shape, 2), np.inf)
        pairs[:, :, 0] = self.costs
        for line, costs, blanks in zip(
            lines, self._cut_costs(blanks_first, self.node), blank_counts, strict=True
        ):
            pairs[line, : len(costs[blanks:]), 1] = costs[blanks:]
        self.costs, self.sides = pairs.reshape(len(pairs), -1), 2

    def _leave_blanks_out(self, lines: Ints) -> None:
        # As in rpart: a cut is credited only with what it gains on the rows that have a value.
        self.costs[lines] = np.inf
        for line in lines[self.scored[lines] > 1]:
            keys = self.keys[line : line + 1, : self.scored[line]]
            present = self.problem.summarise(keys[0] & ROW_MASK)
            self.costs[line, : present.rows - 1] = self._cut_costs(keys, present) + (
                self.node.cost - present.cost
            )

    def _left_rows(self, lines: Ints, places: Ints) -> Ints:
        if self.sides == 1:
            return places + 1
        return places // self.sides + 1 + places % self.sides * self.blanks[lines]

    def counts(self) -> Ints:
        """How many candidates each line has."""
        is_candidate = self.costs < np.inf
        if is_candidate.size > MANY_PLACES:  # eight at a time is quicker, once there are enough
            is_candidate = np.bitwise_count(np.packbits(is_candidate, axis=1))
        counts: Ints = np.add.reduce(is_candidate, axis=1)
        return counts

    def best(self) -> tuple[Floats, Ints]:
        """For each line, the cost of the best allowed cut, and that cut."""
        costs, lines = self.costs, np.arange(len(self.keys))
        if self.problem.min_leaf > 1:
            left = self._left_rows(lines[:, None], np.arange(costs.shape[1]))
            costs = np.where(self.problem.allowed(left, self.scored[:, None] - left), costs, np.inf)
        places = first_best(costs, self.problem.criterion.tolerance(self.node))
        return costs[lines, places], self.cuts(lines, places)

    def cuts(self, lines: Ints, places: Ints) -> Ints:
        """All that is needed to word the cuts at these places: one line of numbers each."""
        if not self.has_blanks:
            left, none = places + 1, self.blanks[lines]
            lower, upper = self.keys[lines, places] & ROW_MASK, self.keys[lines, left] & ROW_MASK
            return np.array((lower, upper, left, self.node.rows - left, none, none, left), dtype=np.int32).T
        below, blanks_left = np.divmod(places, self.sides)
        lower, upper = self.keys[lines, below], self.keys[lines, below + 1]
        left, scored, blanks = self._left_rows(lines, places), self.scored[lines], self.blanks[lines]
        if self.sides == 2:  # the blanks lie right of the last cut, but they are the yes side of "is blank"
            is_blank = upper >= FIRST_BLANK_KEY
            left, blanks_left = np.where(is_blank, blanks, left), blanks_left | is_blank
        columns = lower & ROW_MASK, upper & ROW_MASK, left, scored - left, blanks, blanks_left, below + 1
        return np.array(columns, dtype=np.int32).T

    def candidates(self) -> tuple[Floats, Ints]:
        """The costs and the cuts of every candidate on the first line."""
        places = np.flatnonzero(self.costs[0] < np.inf)
        return self.costs[0, places], self.cuts(np.zeros_like(places), places)
