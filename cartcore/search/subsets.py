"""The candidates on a category: ways to share its levels between the two sides."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from typing import Literal

import numpy as np

from ..criteria import Summary
from ..features import Bools, Feature, Floats, Ints
from ..rules import Blank, Rule, Subset
from .scan import Problem, Scan
from .sweep import BELOW, BLANKS_LEFT, LEFT_ROWS, RIGHT_ROWS, Sweep, sorted_keys

ALWAYS_ALL_SUBSETS = 5  # as many levels as a student would list in full
AT_MOST_ALL_SUBSETS = 12

Method = Literal["all", "ordered", "heuristic"]


@dataclass(frozen=True, eq=False)
class SubsetScan(Scan):
    """`choices` marks each candidate's left levels or, where the levels are in order, counts them."""

    method: Method
    levels: Ints  # the node's levels, as positions in the feature's, in the order scanned
    choices: Bools | Ints
    has_blanks: bool

    def left_levels(self, index: int) -> Bools:
        """Which of `levels` go left."""
        choice = self.choices[index]
        return np.asarray(choice if self.method == "all" else np.arange(len(self.levels)) < choice)

    def rule(self, index: int) -> Rule:
        left = self.left_levels(index)
        if not left.any():
            return Blank(self.feature.name)
        learned = self.has_blanks and self.problem.learns_blanks
        blanks_left = self.blanks_left[index] if learned else self.left_rows[index] > self.right_rows[index]
        yes, no = (
            [self.feature.levels[at] for at in sorted(self.levels[side].tolist())] for side in (left, ~left)
        )
        return Subset(self.feature.name, tuple(yes), tuple(no), bool(blanks_left), learned)

    def only(self, index: int) -> "SubsetScan":
        """A copy that keeps one candidate, and so little memory."""
        arrays = ("costs", "left_rows", "right_rows", "choices", "blanks_left")
        return replace(self, **{name: getattr(self, name)[[index]] for name in arrays})


def scan_subsets(problem: Problem, feature: Feature, rows: Ints, node: Summary) -> SubsetScan:
    # Number the levels that are here from 0. Blanks, if there are any, come last as one more level.
    blank = len(feature.levels)
    position = np.fmin(feature.values[rows], blank).astype(np.int64)
    sizes = np.bincount(position)
    present = np.flatnonzero(sizes)
    level = ((sizes > 0).cumsum() - 1)[position]
    has_blanks = bool(present[-1] == blank)
    levels = present[:-1] if has_blanks else present
    exact = problem.criterion.order_is_exact(node) and problem.min_leaf == 1
    method: Method = "ordered" if exact else "heuristic"
    if len(levels) <= (ALWAYS_ALL_SUBSETS if exact else AT_MOST_ALL_SUBSETS):
        method = "all"
        found = _all_subsets(problem, rows, level, len(levels), node)
    else:
        order, found = _ordered_cuts(problem, rows, level, len(levels), node)
        levels = levels[order]
    costs, left_rows, right_rows, choices, blanks_left = found
    return SubsetScan(
        problem, feature, node, costs, left_rows, right_rows, blanks_left, method, levels, choices, has_blanks
    )


Found = tuple[Floats, Ints, Ints, Bools | Ints, Bools]


def _all_subsets(problem: Problem, rows: Ints, level: Ints, count: int, node: Summary) -> Found:
    sizes = np.bincount(level)
    learn = len(sizes) > count and problem.learns_blanks
    left = _subsets(count, learn)
    scored, costs = node, np.empty(0)
    if len(sizes) > count and not learn:
        rows, level, sizes = rows[level < count], level[level < count], sizes[:count]
        scored = problem.summarise(rows) if count else node
    if len(left):
        costs = problem.criterion.subset_costs(problem.data.y[rows], level, left, scored) + (
            node.cost - scored.cost
        )
    left_rows = left @ sizes
    return costs, left_rows, len(rows) - left_rows, left[:, :count], left[:, count:].sum(axis=1) > 0


@cache
def _subsets(count: int, with_blanks: bool) -> Bools:
    """Each way to part the levels, once: singles, then pairs, and so on. Blanks are a last column."""
    subsets = [
        subset
        for size in range(1, count // 2 + 1)
        for subset in combinations(range(count), size)
        if 2 * size < count or subset[0] == 0
    ]
    if with_blanks and count:
        subsets = [*(side for subset in subsets for side in (subset, (*subset, count))), (count,)]
    left = np.zeros((len(subsets), count + with_blanks), dtype=bool)
    for line, subset in zip(left, subsets, strict=True):
        line[list(subset)] = True
    return left


def _ordered_cuts(problem: Problem, rows: Ints, level: Ints, count: int, node: Summary) -> tuple[Ints, Found]:
    """Put the levels in order, then sweep them as if they were numbers."""
    known = level < count
    order = problem.criterion.level_order(problem.data.y[rows[known]], level[known], node)
    place = np.full(count + 1, np.nan)
    place[order] = np.arange(count)
    costs, cuts = Sweep(problem, sorted_keys(place[level], rows)[None], node).candidates()
    taken = np.bincount(level)[order].cumsum().searchsorted(cuts[:, BELOW]) + 1
    sizes = cuts[:, LEFT_ROWS], cuts[:, RIGHT_ROWS]
    return order, (costs, *sizes, taken % count, cuts[:, BLANKS_LEFT] > 0)  # "is blank" takes no level
