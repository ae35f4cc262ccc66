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
FEW_CANDIDATES = 15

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
        """Which of `levels` go left."""
        choice = self.choices[index]
        return np.asarray(choice if self.method == "all" else np.arange(len(self.levels)) < choice)

    def rule(self, index: int) -> Rule:
        left = self.left_levels(index)
        if not left.any():
            return Blank(self.feature.name)
        learned = self.has_blanks and self.problem.learns_blanks
        blanks_left = self.blanks_left[index] if learned else self.left_rows[index] > self.right_rows[index]
        names, yes, no = self.feature.levels, self.levels[left].tolist(), self.levels[~left].tolist()
        if self.feature.ordered:  # levels that the node lacks take their side from the order, as numbers do
            last = yes[-1] if self.problem.settings.thresholds == "observed" else (yes[-1] + no[0]) // 2
            return Subset(self.feature.name, names[: last + 1], names[last + 1 :], bool(blanks_left), learned)
        levels, others = (tuple(names[at] for at in sorted(side)) for side in (yes, no))
        return Subset(self.feature.name, levels, others, bool(blanks_left), learned)

    def keeping(self, index: int) -> tuple["SubsetScan", int]:
        """A scan that holds this candidate in little memory, and the candidate's place in it."""
        if len(self) <= FEW_CANDIDATES:
            return self, index
        arrays = ("costs", "left_rows", "right_rows", "choices", "blanks_left")
        return replace(self, **{name: getattr(self, name)[[index]] for name in arrays}), 0


def scan_subsets(problem: Problem, feature: Feature, rows: Ints, node: Summary) -> SubsetScan:
    # Number the levels that are here from 0. Blanks, if there are any, come last as one more level.
    blank = len(feature.levels)
    position = np.fmin(feature.values[rows], blank).astype(np.int64)
    present = np.bincount(position).nonzero()[0]
    number = np.empty(blank + 1, dtype=np.int64)
    number[present] = np.arange(len(present))
    level = number[position]
    has_blanks = bool(present[-1] == blank)
    levels = present[:-1] if has_blanks else present
    method = _method(problem, feature, len(levels), node)
    if method == "all":
        found = _all_subsets(problem, rows, level, len(levels), node)
    else:
        order, known = np.arange(len(levels)), level < len(levels)
        if method != "cuts":
            order = problem.criterion.level_order(problem.data.y[rows[known]], level[known], node)
        found, levels = _ordered_cuts(problem, rows, level, order, node), levels[order]
    costs, left_rows, right_rows, choices, blanks_left = found
    return SubsetScan(
        problem, feature, node, costs, left_rows, right_rows, blanks_left, method, levels, choices, has_blanks
    )


def _method(problem: Problem, feature: Feature, levels: int, node: Summary) -> Method:
    if feature.ordered and levels > 1:
        return "cuts"
    if problem.min_leaf == 1 and problem.criterion.order_is_exact(node):
        return "all" if levels <= ALWAYS_ALL_SUBSETS else "ordered"
    return "all" if levels <= AT_MOST_ALL_SUBSETS else "heuristic"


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
        costs = problem.criterion.subset_costs(problem.data.y[rows], level, left, scored)
    if scored is not node:
        costs += node.cost - scored.cost
    left_rows = left @ sizes
    blanks_left = left[:, count] if learn else np.zeros(len(left), dtype=bool)
    return costs, left_rows, len(rows) - left_rows, left[:, :count], blanks_left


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


def _ordered_cuts(problem: Problem, rows: Ints, level: Ints, order: Ints, node: Summary) -> Found:
    """Sweep the levels in this order, as if they were numbers."""
    count = len(order)
    place = np.full(count + 1, np.nan)
    place[order] = np.arange(count)
    costs, cuts = Sweep(problem, sorted_keys(place[level], rows)[None], node).candidates()
    taken = np.bincount(level)[order].cumsum().searchsorted(cuts[:, BELOW]) + 1
    sizes = cuts[:, LEFT_ROWS], cuts[:, RIGHT_ROWS]
    return costs, *sizes, taken % count, cuts[:, BLANKS_LEFT] > 0  # "is blank" takes no level
