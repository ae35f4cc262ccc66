"""The candidates on a category: ways to share its levels between the two sides."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Literal

import numpy as np

from ..criteria import Levels
from ..features import Bools, Floats, Ints
from ..rule_arrays import cut_rule, sided_levels, subset_rule
from ..rules import Blank, Rule
from ..runs import grouped
from ..ties import first_best
from .batch import BLOCK_CELLS, Block
from .candidates import CandidateArrays, Candidates, Lowest, side_of_blanks
from .problem import BLANK_RANK
from .scan import Scan
from .sweep import Sweep

ALWAYS_ALL_SUBSETS = 5  # as many levels as a student would list in full
AT_MOST_ALL_SUBSETS = 12

# Every subset; or the cuts of an order that is exact, that is a guess, or that the feature has itself.
Method = Literal["all", "ordered", "heuristic", "cuts"]


@dataclass(frozen=True, eq=False)
class SubsetScan(Scan):
    """`choices` marks each candidate's left levels or, where the levels are in order, counts them."""

    method: Method
    levels: Ints  # the node's levels, as positions in the feature's, in the order scanned
    choices: Bools | Ints
    has_blanks: bool

    def left_levels(self, index: int) -> Bools:
        """Mark the `levels` that go left."""
        choice = self.choices[index]
        return np.asarray(choice if self.method == "all" else np.arange(len(self.levels)) < choice)

    def rule(self, index: int) -> Rule:
        left = self.left_levels(index)
        if not left.any():
            return Blank(self.feature.name)
        learned = self.has_blanks and self.problem.learns_blanks
        sizes = self.left_rows[index], self.right_rows[index]
        blanks = bool(side_of_blanks(np.array(learned), self.blanks_left[index], *sizes)), learned
        if self.feature.ordered:
            lower, upper = self.levels[left].item(-1), self.levels[~left].item(0)
            return cut_rule(self.feature, self.problem.settings, lower, upper, *blanks)
        return subset_rule(self.feature, self.levels, ~left, *blanks)


def score_subsets(block: Block) -> Iterator[Candidates]:
    """Try every subset where a node has few levels. Otherwise put its levels in order, and try the cuts."""
    problem, levels = block.problem, _levels_of(block)
    has_own_order = problem.matrix.is_ordered[block.columns[0]] & (levels.named > 1)
    has_many = levels.named > np.where(_order_is_exact(block), ALWAYS_ALL_SUBSETS, AT_MOST_ALL_SUBSETS)
    can_split = (levels.runs.sizes if problem.learns_blanks else levels.named) > 1
    if len(scans := has_own_order.nonzero()[0]):
        yield CutsOfLevels(block, levels, scans, has_own_order=True)
    if len(scans := (has_many & ~has_own_order).nonzero()[0]):
        yield CutsOfLevels(block, levels, scans, has_own_order=False)
    if len(scans := (can_split & ~has_many & ~has_own_order).nonzero()[0]):
        yield from _score_every_subset(block, levels, scans)


def scan_subsets(block: Block) -> Scan:
    """List the candidates of a block of one scan. There may be none."""
    for candidates in score_subsets(block):
        return candidates.listed()
    levels, none = _levels_of(block), np.empty(0, dtype=np.int64)
    named, has_blanks = levels.codes[~levels.is_blank], bool(levels.has_blanks[0])
    return SubsetScan(*block.subject(), np.empty(0), none, none, none > 0, "all", named, none, has_blanks)


def _levels_of(block: Block) -> Levels:
    return Levels(block.ranks[0], block.runs, block.problem.matrix.most_levels)


def _order_is_exact(block: Block) -> Bools:
    """A leaf minimum may bar the cuts of the order, and leave some other subset as the best."""
    return block.problem.criterion.order_is_exact(block.summaries) & (block.problem.min_leaf == 1)


class CutsOfLevels(Candidates):
    """The levels of each scan are put in order, and then swept as if they were numbers."""

    def __init__(self, block: Block, levels: Levels, scans: Ints, has_own_order: bool) -> None:
        if len(scans) < len(block.nodes):
            block = block.take(scans)
            levels = _levels_of(block)
        self._block, self._levels, self._has_own_order = block, levels, has_own_order
        order = np.arange(len(levels))
        if not has_own_order:
            y = block.problem.data.y.take(block.rows)
            scores = block.problem.criterion.level_scores(y, levels, block.summaries)
            order = np.lexsort((np.where(levels.is_blank, np.inf, scores), levels.node))
        self._ranks = np.empty(len(levels), dtype=np.int64)
        self._ranks[order] = levels.runs.counting_from(np.zeros(len(scans), dtype=np.int64))
        self._ranks[levels.is_blank] = BLANK_RANK
        self._sweep = Sweep(block, self._ranks.take(levels.of_cell)[None])

    def lowest(self) -> Lowest:
        (best, last_left), levels = self._sweep.best(), self._levels
        if self._has_own_order:
            return Lowest(self._block.scans(), self._sweep.counts(), best)
        sided = sided_levels(levels.codes, self._ranks > levels.runs.spread(last_left))[~levels.is_blank]
        best = best.replace(level_count=levels.named.astype(np.int32))
        return Lowest(self._block.scans(), self._sweep.counts(), best, sided)

    def listed(self) -> SubsetScan:
        (cuts, last_left), levels = self._sweep.every_cut(), self._levels
        in_order = levels.codes[self._ranks.argsort()[: levels.named[0]]]
        method: Method = "ordered" if _order_is_exact(self._block)[0] else "heuristic"
        problem, feature, node = self._block.subject()
        figures = cuts.costs, cuts.left_rows, cuts.right_rows, cuts.blanks_left & cuts.blanks_learned
        return SubsetScan(
            problem,
            feature,
            node,
            *figures,
            "cuts" if self._has_own_order else method,
            in_order,
            np.where(cuts.is_blank, 0, last_left + 1),
            bool(levels.has_blanks[0]),
        )


@dataclass(frozen=True, eq=False)
class EverySubset(Candidates):
    """These scans have equally many levels, so they try the same subsets."""

    block: Block
    scans: Ints
    codes: Ints  # [scan, level], without the blanks
    left: Bools  # [subset, level], with a last column for any blanks whose side is learned
    costs: Floats  # [scan, subset]
    level_rows: Ints  # [scan, level]
    has_blanks: Bools

    def lowest(self) -> Lowest:
        problem, (scans, named) = self.block.problem, self.codes.shape
        costs, rows = self.costs, self.level_rows.sum(axis=1, dtype=np.int32)
        if problem.min_leaf > 1:
            sizes = self.level_rows @ self.left.T
            costs = np.where(problem.allowed(sizes, rows[:, None] - sizes), costs, np.inf)
        best = first_best(costs, problem.criterion.tolerance(self.block.summaries)[self.scans, None])
        left, learned = self.left[best], np.full(scans, self.left.shape[1] > named)
        left_rows = (self.level_rows * left).sum(axis=1, dtype=np.int32)
        blanks_left = side_of_blanks(learned, learned & left[:, -1], left_rows, rows - left_rows)
        is_blank, no_row = learned & (best == len(self.left) - 1), np.zeros(scans, dtype=np.int32)
        figures = costs[np.arange(scans), best], left_rows, rows - left_rows
        found = CandidateArrays(*figures, blanks_left, learned, is_blank, no_row, no_row, no_row + named)
        sided = sided_levels(self.codes, ~left[:, :named]).ravel()
        return Lowest(self.block.scans()[self.scans], no_row + len(self.left), found, sided)

    def listed(self) -> SubsetScan:
        named, left_rows = self.codes.shape[1], self.left @ self.level_rows[0]
        blanks_left = np.asarray(self.left[:, named:].any(axis=1))
        figures = self.costs[0], left_rows, self.level_rows.sum() - left_rows, blanks_left
        problem, feature, node = self.block.subject()
        choices, has_blanks = self.left[:, :named], bool(self.has_blanks[0])
        return SubsetScan(problem, feature, node, *figures, "all", self.codes[0], choices, has_blanks)


def _score_every_subset(block: Block, levels: Levels, scans: Ints) -> Iterator[EverySubset]:
    problem, has_blanks, scored = block.problem, levels.has_blanks, block
    leaves_blanks_out = not problem.learns_blanks and has_blanks.any()
    if (
        leaves_blanks_out or 3 * block.runs.sizes[scans].sum() < block.runs.cells
    ):  # the latter only saves time
        block, has_blanks, scans = block.take(scans), has_blanks[scans], np.arange(len(scans))
        scored = block.without_blanks() if leaves_blanks_out else block
        levels = _levels_of(scored)
    costs_of = problem.criterion.subset_costs(problem.data.y.take(scored.rows), levels, scored.summaries)
    for alike in grouped((2 * levels.named + levels.has_blanks)[scans]):
        first = scans[alike[0]]
        named = levels.named.item(first)
        left = _subsets(named, levels.has_blanks.item(first))
        step = BLOCK_CELLS // (len(left) * max(named, len(problem.weights))) or 1
        for some in (scans[alike[start : start + step]] for start in range(0, len(alike), step)):
            theirs = levels.runs.starts[some, None] + np.arange(left.shape[1])
            costs = costs_of(some, theirs, left)
            if scored is not block:  # as in a sweep, a subset is credited only with what it gains
                costs += (block.summaries.cost - scored.summaries.cost)[some, None]
            codes = levels.codes[theirs[:, :named]]
            yield EverySubset(block, some, codes, left, costs, levels.rows[theirs], has_blanks[some])


@cache
def _subsets(count: int, with_blanks: bool) -> Bools:
    """List each way to part the levels, once: singles, then pairs, and so on. "Is blank" comes last."""
    subsets = [
        subset
        for size in range(1, count // 2 + 1)
        for subset in combinations(range(count), size)
        if 2 * size < count or subset[0] == 0
    ]
    if with_blanks:
        subsets = [*(side for subset in subsets for side in (subset, (*subset, count))), (count,)]
    left = np.zeros((len(subsets), count + with_blanks), dtype=bool)
    for marks, subset in zip(left, subsets, strict=True):
        marks[list(subset)] = True
    return left
