"""One split under every measure, and the one branch for each level that ID3 and C4.5 would make.

We only score such a split, so that it can be compared with a textbook. The tree is always CART's.
"""

from dataclasses import dataclass, replace

import numpy as np

from ..criteria import Summary
from ..features import Ints
from ..search import Problem
from ..settings import CRITERIA
from .scoring import Scored


@dataclass(frozen=True, slots=True)
class Measured:
    criterion: str
    node: Summary
    known: Summary  # the rows that are in some branch
    branches: tuple[Summary, ...]
    score: float
    gain: float


@dataclass(frozen=True, eq=False)
class ByLevel:
    """As in C4.5, blanks take no part in the gain, and are one more branch in the split information."""

    levels: tuple[str, ...]  # those that the node's rows have
    measured: dict[str, Measured]  # by criterion
    parts: tuple[float, ...]  # the weight of each level, and of the blanks if there are any

    @property
    def information_gain(self) -> float:
        return self.measured["entropy"].gain

    @property
    def split_information(self) -> float:
        """Return the entropy of the branches' sizes."""
        shares = np.array(self.parts) / sum(self.parts)
        return float(-(shares * np.log2(shares)).sum())

    @property
    def gain_ratio(self) -> float:
        return self.information_gain / self.split_information


def measure(problem: Problem, rows: Ints, groups: list[Ints]) -> Measured:
    """Rows in no group are blanks. The groups are then credited with what they gain on the other rows."""
    node, branches = problem.summarise(rows), tuple(map(problem.summarise, groups))
    known = problem.summarise(np.concatenate(groups))
    saved = known.cost - sum(branch.cost for branch in branches)
    score = float(problem.criterion.scores(np.array(node.cost - saved), node))
    return Measured(problem.criterion.name, node, known, branches, score, node.impurity - score)


def under_every_measure(problem: Problem, rows: Ints, groups: list[Ints]) -> dict[str, Measured]:
    """Measure the groups by each criterion of the task."""
    return {
        name: measure(Problem(problem.data, replace(problem.settings, criterion=name)), rows, groups)
        for name in CRITERIA[problem.data.task]
    }


def two_way(scored: Scored) -> dict[str, Measured]:
    return under_every_measure(scored.problem, scored.rows, [scored.yes.rows, scored.no.rows])


def by_level(scored: Scored) -> ByLevel | None:
    """Measure a branch for each level. Return None unless a category of several levels predicts classes."""
    problem, feature = scored.problem, scored.problem.data.columns[scored.rule.feature]
    if feature.kind != "category" or not problem.data.classes:
        return None
    is_blank = np.isnan(feature.values[scored.rows])
    known = scored.rows[~is_blank]
    known = known[feature.values[known].argsort(kind="stable")]
    positions, starts = np.unique(feature.values[known], return_index=True)
    if len(positions) < 2:
        return None
    measured = under_every_measure(problem, scored.rows, np.split(known, starts[1:]))
    parts = [branch.weight for branch in measured["entropy"].branches]
    if is_blank.any():
        parts.append(problem.summarise(scored.rows[is_blank]).weight)
    return ByLevel(tuple(map(feature.text, positions)), measured, tuple(parts))
