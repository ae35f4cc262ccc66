"""Search one node: the best candidate of each feature, and the best of those."""

import numpy as np

from ..criteria import Summary
from ..features import Bools, Floats, Ints
from ..record import Record
from ..ties import as_low_as, first_best, tied
from .layout import Layout
from .scan import Candidate, Problem, Scan
from .subsets import SubsetScan, scan_subsets
from .sweep import CUT_COLUMNS, LEFT_ROWS, RIGHT_ROWS, Sweep
from .thresholds import rule_at, scan_thresholds


class Search(Record, frozen=True, eq=False):
    """What is kept of a node's search: a few numbers per feature, however many candidates there were."""

    problem: Problem
    layout: Layout
    node: int
    span: slice
    summary: Summary
    counts: Ints  # candidates on each feature
    costs: Floats  # of each feature's best allowed candidate; infinite if it has none
    cuts: Ints
    subsets: dict[int, tuple[SubsetScan, int]]  # each category's scan, and the place of its best

    @property
    def tolerance(self) -> float:
        return self.problem.criterion.tolerance(self.summary)

    def winner(self) -> int | None:
        """The column of the best candidate of all."""
        column = int(first_best(self.costs, self.tolerance))
        return column if self.costs[column] < np.inf else None

    def tied_columns(self) -> list[int]:
        """The columns whose best candidate is as good as the winner's."""
        columns: list[int] = np.flatnonzero(as_low_as(self.costs, self.costs.min(), self.tolerance)).tolist()
        return columns

    def ties(self, cost: float, other: float) -> bool:
        return bool(tied(cost, other, self.tolerance))

    def better_than(self, candidate: Candidate) -> Candidate | None:
        """CART's choice, if it beats this candidate. None if the candidate is as good."""
        winner = self.winner()
        if winner is None:
            return None
        cost = candidate.score * self.problem.criterion.rows_per_score(self.summary)
        return None if as_low_as(cost, self.costs[winner], self.tolerance) else self.best_of(winner)

    def ranking(self, costs: Floats | None = None, most: int | None = None) -> list[int]:
        """The columns that have an allowed candidate, best first, with ties in column order."""
        waiting = np.array(self.costs if costs is None else costs)
        ranked = []
        for _ in range(np.count_nonzero(waiting < np.inf))[:most]:
            ranked.append(int(first_best(waiting, self.tolerance)))
            waiting[ranked[-1]] = np.inf
        return ranked

    def best_of(self, column: int) -> Candidate:
        if column in self.subsets:
            scan, best = self.subsets[column]
            return scan[best]
        cut = self.cuts[column].tolist()
        rule = rule_at(self.problem, self.problem.data.features[column], cut)
        return self.problem.candidate(rule, self.costs[column], cut[LEFT_ROWS], cut[RIGHT_ROWS], self.summary)

    def scan(self, column: int) -> Scan:
        """Every candidate on one feature, scored again, to the same last bit."""
        feature = self.problem.data.features[column]
        if feature.kind == "category":
            return scan_subsets(self.problem, feature, self.layout.rows(self.span), self.summary)
        return scan_thresholds(self.problem, feature, self.layout.keys_of(column, self.span), self.summary)


def search_node(
    problem: Problem, layout: Layout, node: int, span: slice, summary: Summary, use: Bools | None
) -> Search:
    """For each feature, score each candidate, and keep the best. `use` may mark the features to search."""
    features, rows = problem.data.features, layout.order[span]
    counts, costs = np.zeros(len(features), dtype=np.int64), np.empty(len(features))
    costs.fill(np.inf)
    cuts, subsets = np.zeros((len(features), CUT_COLUMNS), dtype=np.int32), {}
    for columns, keys in layout.numeric_features(span, use):  # several at a time
        sweep = Sweep(problem, keys, summary)  # for each threshold: score it
        counts[columns] = sweep.counts()
        costs[columns], cuts[columns] = sweep.best()
    for column in layout.categories(span, use):
        scan = scan_subsets(problem, features[column], rows, summary)  # for each subset of levels: score it
        counts[column], best = len(scan), scan.best()
        if best is not None:
            costs[column], subsets[column] = scan.costs[best], scan.keeping(best)
    return Search(problem, layout, node, span, summary, counts, costs, cuts, subsets)
