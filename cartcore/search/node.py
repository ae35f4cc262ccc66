"""Search one node: the best candidate of each feature, and the best of those."""

from dataclasses import dataclass

import numpy as np

from ..criteria import Summary
from ..features import Bools, Floats, Ints
from .layout import Layout
from .scan import Candidate, Problem, Scan, first_best
from .subsets import SubsetScan, scan_subsets
from .sweep import CUT_COLUMNS, LEFT_ROWS, RIGHT_ROWS, Sweep
from .thresholds import rule_at, scan_thresholds


@dataclass(frozen=True, eq=False, slots=True)
class Search:
    """What is kept of a node's search: a few numbers per feature, however many candidates there were."""

    problem: Problem
    layout: Layout
    node: int
    span: slice
    summary: Summary
    counts: Ints  # candidates on each feature
    costs: Floats  # of each feature's best allowed candidate; infinite if it has none
    cuts: Ints
    subsets: dict[int, SubsetScan]

    @property
    def tolerance(self) -> float:
        return self.problem.criterion.tolerance(self.summary)

    def winner(self) -> int | None:
        """The column of the best candidate of all."""
        column = int(first_best(self.costs, self.tolerance))
        return column if self.costs[column] < np.inf else None

    def tied_columns(self) -> list[int]:
        """The columns whose best candidate is as good as the winner's."""
        tied: list[int] = np.flatnonzero(self.costs <= self.costs.min() + self.tolerance).tolist()
        return tied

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
            return self.subsets[column][0]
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
    problem: Problem, layout: Layout, node: int, span: slice, summary: Summary, use: Bools
) -> Search:
    """`use` marks the features to search."""
    features = problem.data.features
    counts, costs = np.zeros(len(features), dtype=np.int64), np.full(len(features), np.inf)
    cuts, subsets = np.zeros((len(features), CUT_COLUMNS), dtype=np.int32), {}
    lines = use[layout.numeric].nonzero()[0] if summary.rows > 1 else layout.numeric[:0]
    for block in layout.blocks(len(lines), span):
        sweep, columns = (
            Sweep(problem, layout.keys[lines[block], span], summary),
            layout.numeric[lines[block]],
        )
        costs[columns], places = sweep.best()
        counts[columns], cuts[columns] = sweep.counts(), sweep.cuts(np.arange(len(places)), places)
    for column in layout.categories[use[layout.categories]].tolist():
        scan = scan_subsets(problem, features[column], layout.order[span], summary)
        counts[column], best = len(scan), scan.best()
        if best is not None:
            costs[column], subsets[column] = scan.costs[best], scan.only(best)
    return Search(problem, layout, node, span, summary, counts, costs, cuts, subsets)
