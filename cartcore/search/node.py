"""What is kept of a search: a few numbers for each node and feature, however many candidates there were."""

from collections.abc import Iterable

import numpy as np

from ..criteria import Summary
from ..features import Floats, Ints
from ..record import Record
from ..rule_arrays import SIDED_LEVEL, RuleArrays, subset_rule, unpacked
from ..rules import Rule
from ..ties import as_low_as, first_best, tied
from .batch import Batch, Block
from .candidates import CandidateArrays, Candidates, Lowest
from .problem import Candidate, Problem
from .scan import Scan
from .subsets import scan_subsets, score_subsets
from .thresholds import Thresholds, rule_of_cut


def score_candidates(block: Block) -> Iterable[Candidates]:
    """Score the subsets of a category's levels, or the thresholds between a number's values."""
    return score_subsets(block) if block.is_category else [Thresholds(block)]


class Searches:
    """These are the searches of a batch of nodes. `counts` and `costs` are `[node, column]`."""

    def __init__(self, batch: Batch, found: list[Lowest]) -> None:
        self.batch, shape = batch, (len(batch), len(batch.problem.data.features))
        self.counts, self.costs = np.zeros(shape, dtype=np.int32), np.full(shape, np.inf)
        self._places = np.zeros(shape, dtype=np.int32)  # where each scan stands in `_best`
        if found:
            self._best = CandidateArrays.joined([each.best for each in found])
            self._levels = b"".join([each.levels.tobytes() for each in found])
            self._level_ends = self._best.level_count.cumsum(dtype=np.int32)
            scans = np.concatenate([each.scans for each in found])
            self.counts.put(scans, np.concatenate([each.counts for each in found]))
            self.costs.put(scans, self._best.costs)
            self._places.put(scans, np.arange(len(scans), dtype=np.int32))

    def rules(self, nodes: Ints, columns: Ints) -> RuleArrays:
        """Return the rule of the best candidate that each of these nodes has in its column."""
        places = self._places[nodes, columns]
        best, values = self._best[places], self.batch.problem.matrix.values
        is_cut = ~best.is_blank & (best.level_count == 0)
        lower, upper = (
            np.where(is_cut, values[columns, row], np.nan) for row in (best.lower_row, best.upper_row)
        )
        level_count, levels = best.level_count * ~best.is_blank, np.zeros(len(nodes), dtype=object)
        if len(subsets := level_count.nonzero()[0]):
            ends = self._level_ends[places[subsets]].astype(np.int64) * SIDED_LEVEL.itemsize
            starts = ends - level_count[subsets] * SIDED_LEVEL.itemsize
            pieces = (
                self._levels[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)
            )
            levels[subsets] = np.fromiter(pieces, dtype=object, count=len(subsets))
        blanks = best.blanks_left, best.blanks_learned
        none_given = np.zeros(len(nodes), dtype=bool), np.zeros(len(nodes), dtype=object)
        return RuleArrays(columns, best.is_blank, level_count, levels, lower, upper, *blanks, *none_given)

    def best_of(self, node: int, column: int, summary: Summary) -> Candidate:
        problem, best, at = self.batch.problem, self._best, self._places.item(node, column)
        feature, count = problem.data.features[column], best.level_count.item(at)
        if count and not best.is_blank.item(at):
            end = self._level_ends.item(at)
            levels = unpacked(self._levels[(end - count) * SIDED_LEVEL.itemsize : end * SIDED_LEVEL.itemsize])
            rule: Rule = subset_rule(
                feature, *levels, best.blanks_left.item(at), best.blanks_learned.item(at)
            )
        else:
            rule = rule_of_cut(problem, feature, best, at)
        sizes = best.left_rows.item(at), best.right_rows.item(at)
        return problem.candidate(rule, best.costs.item(at), *sizes, summary)

    def of(self, at: int, node: int) -> "Search":
        """Return the search at one position in the batch. `node` is that node's id."""
        summary, counts = self.batch.summaries.summary(at), self.counts[at].astype(np.int64)
        return Search(self.batch.problem, node, summary, counts, self.costs[at], self, at)


class Search(Record, frozen=True, eq=False):
    """This is one node's search."""

    problem: Problem
    node: int
    summary: Summary
    counts: Ints  # candidates on each feature
    costs: Floats  # of each feature's best allowed candidate; infinite if it has none
    among: Searches
    at: int

    @property
    def rows(self) -> Ints:
        return self.among.batch.rows(self.at)

    @property
    def tolerance(self) -> float:
        return float(self.problem.criterion.tolerance(self.summary))

    def winner(self) -> int | None:
        """Return the column of the best candidate of all."""
        column = int(first_best(self.costs, self.tolerance))
        return column if self.costs[column] < np.inf else None

    def tied_columns(self) -> list[int]:
        """Return the columns whose best candidate is as good as the winner's."""
        columns: list[int] = np.flatnonzero(as_low_as(self.costs, self.costs.min(), self.tolerance)).tolist()
        return columns

    def ties(self, cost: float, other: float) -> bool:
        return bool(tied(cost, other, self.tolerance))

    def better_than(self, candidate: Candidate) -> Candidate | None:
        """Return CART's choice if it beats this candidate, or None if the candidate is as good."""
        winner = self.winner()
        if winner is None:
            return None
        cost = candidate.score * self.problem.criterion.rows_per_score(self.summary)
        return None if as_low_as(cost, self.costs[winner], self.tolerance) else self.best_of(winner)

    def ranking(self, costs: Floats | None = None, most: int | None = None) -> list[int]:
        """Return the columns that have an allowed candidate, best first, with ties in column order."""
        waiting = np.array(self.costs if costs is None else costs)
        ranked = []
        for _ in range(np.count_nonzero(waiting < np.inf))[:most]:
            ranked.append(int(first_best(waiting, self.tolerance)))
            waiting[ranked[-1]] = np.inf
        return ranked

    def best_of(self, column: int) -> Candidate:
        return self.among.best_of(self.at, column, self.summary)

    def scan(self, column: int) -> Scan:
        """Score every candidate on one feature again, to the same last bit."""
        block = self.among.batch.block(self.at, column)
        return scan_subsets(block) if block.is_category else Thresholds(block).listed()
