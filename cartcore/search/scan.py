"""One node's candidates on one feature."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..criteria import CRITERIA_BY_NAME, Summary
from ..dataset import Dataset
from ..features import Bools, Feature, Floats, Ints
from ..record import Record
from ..rules import Rule, Split
from ..settings import Settings, row_count
from ..ties import first_best, tied


class Candidate(Record, frozen=True):
    rule: Rule
    score: float
    gain: float
    allowed: bool  # false when a side would fall below the leaf minimum
    left_rows: int
    right_rows: int


class Problem:
    """The data and the settings, in the form that scoring needs."""

    def __init__(self, data: Dataset, settings: Settings) -> None:
        self.data, self.settings = data, settings
        self.weights = settings.class_weights(data.target, data.classes, data.y)
        self.criterion = CRITERIA_BY_NAME[settings.criterion_for(data.task)](self.weights)
        self.min_leaf = row_count(settings.min_samples_leaf, len(data))
        self.min_split = row_count(settings.min_samples_split, len(data))
        self.learns_blanks = settings.missing == "learned"

    def summarise(self, rows: Ints) -> Summary:
        return self.criterion.summarise(self.data.y[rows])

    def allowed(self, left_rows: Ints | int, right_rows: Ints | int) -> Bools:
        return np.asarray(np.minimum(left_rows, right_rows) >= self.min_leaf)

    def candidate(self, rule: Rule, cost: float, left_rows: int, right_rows: int, node: Summary) -> Candidate:
        score, allowed = self.criterion.score(float(cost), node), min(left_rows, right_rows) >= self.min_leaf
        return Candidate(rule, score, node.impurity - score, allowed, left_rows, right_rows)

    def divide(self, rule: Rule, rows: Ints) -> tuple[Ints, Ints]:
        """The rows that a rule is scored on, by side. With surrogates, blanks take no part in the score."""
        left, decided_by = Split(rule).route(self.data.columns, rows)
        if not self.learns_blanks:
            rows, left = rows[decided_by == 0], left[decided_by == 0]
        return rows.compress(left), rows.compress(~left)


@dataclass(frozen=True, eq=False)
class Scan(ABC):
    """The candidates as arrays, in the order they are tried. Objects are made only on request."""

    problem: Problem
    feature: Feature
    node: Summary
    costs: Floats
    left_rows: Ints
    right_rows: Ints
    blanks_left: Bools  # whether the candidate sends the node's blanks left

    @abstractmethod
    def rule(self, index: int) -> Rule: ...

    def __len__(self) -> int:
        return len(self.costs)

    def __getitem__(self, index: int) -> Candidate:
        sizes = int(self.left_rows[index]), int(self.right_rows[index])
        return self.problem.candidate(self.rule(index), self.costs[index], *sizes, self.node)

    @cached_property
    def scores(self) -> Floats:
        return self.problem.criterion.scores(self.costs, self.node)

    @cached_property
    def allowed(self) -> Bools:
        return self.problem.allowed(self.left_rows, self.right_rows)

    @cached_property
    def allowed_costs(self) -> Floats:
        return np.where(self.allowed, self.costs, np.inf)

    @property
    def tolerance(self) -> float:
        return self.problem.criterion.tolerance(self.node)

    def best(self, tried: int | None = None) -> int | None:
        """The best allowed candidate, of all or of the first `tried`."""
        costs = (self.allowed_costs if self.problem.min_leaf > 1 else self.costs)[:tried]
        if not len(costs):
            return None
        index = int(first_best(costs, self.tolerance)) if len(costs) > 1 else 0
        return index if costs[index] < np.inf else None

    def ties_with(self, cost: float) -> Ints:
        return np.flatnonzero(tied(self.allowed_costs, cost, self.tolerance))
