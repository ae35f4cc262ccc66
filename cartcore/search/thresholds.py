"""The candidates on a number or a date: a threshold between each pair of neighbouring values."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..features import Feature, Floats
from ..rule_arrays import cut_rule
from ..rules import Blank, Rule
from .batch import Block
from .candidates import CandidateArrays, Candidates, Lowest
from .problem import Problem
from .scan import Scan
from .sweep import Sweep


@dataclass(frozen=True, eq=False)
class ThresholdScan(Scan):
    cuts: CandidateArrays

    def rule(self, index: int) -> Rule:
        return rule_of_cut(self.problem, self.feature, self.cuts, index)

    @cached_property
    def thresholds(self) -> Floats:
        """Charts take every threshold at once: right up to rounding, and NaN for "is blank"."""
        lower, upper = self.feature.values[self.cuts.lower_row], self.feature.values[self.cuts.upper_row]
        if self.problem.settings.thresholds == "observed":
            return np.where(np.isnan(upper), np.nan, lower)
        return lower / 2 + upper / 2


class Thresholds(Candidates):
    def __init__(self, block: Block) -> None:
        self._block, self._sweep = block, Sweep(block, block.ranks)

    def lowest(self) -> Lowest:
        return Lowest(self._block.scans(), self._sweep.counts(), self._sweep.best()[0])

    def listed(self) -> ThresholdScan:
        cuts, _ = self._sweep.every_cut()
        figures = cuts.costs, cuts.left_rows, cuts.right_rows, cuts.blanks_left & cuts.blanks_learned
        problem, feature, node = self._block.subject()
        return ThresholdScan(problem, feature, node, *figures, cuts)


def rule_of_cut(problem: Problem, feature: Feature, cuts: CandidateArrays, at: int) -> Rule:
    if cuts.is_blank.item(at):
        return Blank(feature.name)
    lower, upper = feature.values.item(cuts.lower_row.item(at)), feature.values.item(cuts.upper_row.item(at))
    blanks = cuts.blanks_left.item(at), cuts.blanks_learned.item(at)
    return cut_rule(feature, problem.settings, lower, upper, *blanks)
