"""One node's candidates on one feature."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..criteria import Summary
from ..features import Bools, Feature, Floats, Ints
from ..rules import Rule
from ..ties import first_best, tied
from .problem import Candidate, Problem


@dataclass(frozen=True, eq=False)
class Scan(ABC):
    """These are the candidates, in the order they are tried. Objects are made only on request."""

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
        sizes = self.left_rows.item(index), self.right_rows.item(index)
        return self.problem.candidate(self.rule(index), self.costs.item(index), *sizes, self.node)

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
        return float(self.problem.criterion.tolerance(self.node))

    def best(self, tried: int | None = None) -> int | None:
        """Return the best allowed candidate, of all or of the first `tried`."""
        costs = (self.allowed_costs if self.problem.min_leaf > 1 else self.costs)[:tried]
        if not len(costs):
            return None
        index = int(first_best(costs, self.tolerance)) if len(costs) > 1 else 0
        return index if costs[index] < np.inf else None

    def ties_with(self, cost: float) -> Ints:
        return np.flatnonzero(tied(self.allowed_costs, cost, self.tolerance))
