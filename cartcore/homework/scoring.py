"""Any split at any node, scored by the builder and set beside the node's own candidates."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..choices import Searched, take_lowest
from ..criteria import Summary
from ..dataset import Dataset, require_columns
from ..errors import RuleError
from ..features import Floats, Ints, Kind
from ..grow import score_every_candidate
from ..rules import Rule
from ..search import Batch, Candidate, Problem, Scan, Search, score_rule, split_by
from ..settings import Settings
from ..spelling import Spellings
from ..text import counted
from ..ties import as_low_as, first_best, tied
from .parsing import parse_split, without_function
from .values import find_name
from .worded_rule import WordedRule

Given = str | Rule | WordedRule


@dataclass(frozen=True, eq=False)
class Side:
    text: str
    rows: Ints  # positions in the dataset
    summary: Summary


@dataclass(frozen=True, eq=False)
class Scored:
    question: WordedRule
    kind: Kind
    criterion: str
    score: float
    gain: float
    allowed: bool  # false when a side falls below the leaf minimum
    node: Summary
    yes: Side  # as the user worded it: the high values, for "x > 2"
    no: Side
    unscored: Ints  # blanks that are left to the surrogates, and take no part in the score
    rank: int  # 1 if no allowed candidate scores lower
    candidates: int
    ties: int  # other allowed candidates with this score
    same: Candidate | None  # the candidate on this feature that divides the rows alike, if CART tries one
    choice: Candidate | None  # CART's, if any candidate is allowed
    problem: Problem
    rows: Ints  # the node's
    best_of_feature: bool  # only a feature was named, so this is CART's best split on it

    @property
    def rule(self) -> Rule:
        """Return the split in the engine's form, ready to be forced."""
        return self.question.rule


def score_split(
    data: Dataset,
    split: Given,
    where: Sequence[Given] = (),
    settings: Settings | None = None,
    *,
    rows: Ints | None = None,
) -> Scored:
    """Score `split` at the node that the conditions in `where` lead to, from the root or from `rows`.

    A feature's name alone stands for CART's best split on that feature.
    """
    problem = Problem(data, settings)
    here = np.arange(len(data)) if rows is None else checked_rows(data, rows)
    for condition in [where] if isinstance(where, Given) else where:
        here = _follow(problem, here, _question(data, condition))
    searched = search_node(problem, here)
    node = searched.search.summary
    split = without_function(data, split) if isinstance(split, str) else split
    named = find_name(Spellings(data.columns), split) if isinstance(split, str) and split.strip() else None
    question = _question(data, split) if named is None else _best_on(searched.search, named)
    if isinstance(split, str) and not all(_sizes(problem, question, here)):
        raise RuleError(f"{question} leaves one side empty at this node of {counted(len(here), 'row')}.")
    given = score_rule(problem, question.rule, here, node)
    question = replace(question, rule=given.rule)
    left, right = problem.divide(given.rule, here)
    yes, no = (right, left) if question.flipped else (left, right)
    lower, ties, same = _standing(searched.search, given, here)
    return Scored(
        question=question,
        kind=data.columns[given.rule.feature].kind,
        criterion=problem.criterion.name,
        score=given.score,
        gain=given.gain,
        allowed=given.allowed,
        node=node,
        yes=Side(question.text(True), yes, problem.summarise(yes)),
        no=Side(question.text(False), no, problem.summarise(no)),
        unscored=here[~np.isin(here, np.concatenate([yes, no]))],
        rank=lower + 1,
        candidates=int(searched.search.counts.sum()),
        ties=ties,
        same=same,
        choice=searched.choice,
        problem=problem,
        rows=here,
        best_of_feature=named is not None,
    )


def _question(data: Dataset, given: Given) -> WordedRule:
    if isinstance(given, WordedRule):
        return given
    return WordedRule(given) if isinstance(given, Rule) else parse_split(data, given)


def _best_on(search: Search, name: str) -> WordedRule:
    column = list(search.problem.data.columns).index(name)
    if not search.counts[column]:
        raise RuleError(f'All the rows of this node have the same "{name}", so it cannot split them.')
    scan = search.scan(column)
    best = scan.best()
    if best is None:  # the leaf minimum bars them all
        best = int(first_best(scan.costs, scan.tolerance))
    return WordedRule(scan.rule(best))


def search_node(problem: Problem, rows: Ints) -> Searched:
    """Search a node that holds these rows, as if it were a root."""
    batch = Batch.of_rows(problem, [rows])
    return take_lowest(np.arange(1), score_every_candidate(batch), batch.summaries.weight).searched(0, node=0)


def checked_rows(data: Dataset, rows: Ints) -> Ints:
    """Return the rows in order."""
    known = np.flatnonzero(np.isin(np.arange(len(data)), rows))
    if not 0 < len(known) == len(rows):
        raise RuleError("rows must be the positions of some of the dataset's rows, each given once.")
    return known


def _follow(problem: Problem, rows: Ints, condition: WordedRule) -> Ints:
    """Return the rows of the child that meets the condition."""
    met, unmet = _sizes(problem, condition, rows)
    if not met:
        raise RuleError(f"No row at this node has {condition}. Check the conditions that lead to it.")
    if not unmet:
        return rows
    rule = score_rule(problem, condition.rule, rows, problem.summarise(rows)).rule
    left, _ = split_by(problem, rule, rows).route(problem.data.columns, rows)
    return rows.compress(left != condition.flipped)


def _sizes(problem: Problem, question: WordedRule, rows: Ints) -> tuple[int, int]:
    """Count the rows that answer yes, and those that answer no."""
    require_columns([question.rule.feature], problem.data.columns)
    left, right = problem.divide(question.rule, rows)
    return (len(right), len(left)) if question.flipped else (len(left), len(right))


def count_lower(costs: Floats, cost: float, tolerance: float) -> int:
    """Count the `costs` that beat `cost` by more than a tie."""
    return int(np.count_nonzero(~as_low_as(cost, costs, tolerance)))


def _standing(search: Search, given: Candidate, rows: Ints) -> tuple[int, int, Candidate | None]:
    """Count the allowed candidates that beat this one and that tie with it, and find which one it is."""
    cost = given.score * search.problem.criterion.rows_per_score(search.summary)
    lower, ties, same = 0, 0, None
    for column in np.flatnonzero(search.counts).tolist():
        scan = search.scan(column)
        lower += count_lower(scan.allowed_costs, cost, search.tolerance)
        ties += len(scan.ties_with(cost))
        if scan.feature.name == given.rule.feature:
            same = _same_division(scan, given, cost, rows)
    return lower, max(ties - (same is not None and same.allowed), 0), same


def _same_division(scan: Scan, given: Candidate, cost: float, rows: Ints) -> Candidate | None:
    sides = scan.problem.divide(given.rule, rows)
    alike = np.isin(scan.left_rows, (given.left_rows, given.right_rows))
    for index in np.flatnonzero(alike & tied(scan.costs, cost, scan.tolerance)).tolist():
        left, _ = scan.problem.divide(scan.rule(index), rows)
        if any(np.array_equal(left, side) for side in sides):
            return scan[index]
    return None
