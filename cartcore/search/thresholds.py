"""The candidates on a number or a date: a threshold between each pair of neighbouring values."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..criteria import Summary
from ..features import Feature, Floats, Ints
from ..rules import Blank, Rule, Threshold
from ..text import date_threshold_text, midpoint, threshold_text
from .scan import Problem, Scan
from .sweep import BLANKS, BLANKS_LEFT, LEFT_ROWS, LOWER_ROW, RIGHT_ROWS, UPPER_ROW, Sweep


@dataclass(frozen=True, eq=False)
class ThresholdScan(Scan):
    cuts: Ints

    def rule(self, index: int) -> Rule:
        return rule_at(self.problem, self.feature, self.cuts[index].tolist())

    @cached_property
    def thresholds(self) -> Floats:
        """Every threshold at once, for charts: right up to rounding, and NaN for "is blank"."""
        lower, upper = (self.feature.values[self.cuts[:, end]] for end in (LOWER_ROW, UPPER_ROW))
        if self.problem.settings.thresholds == "observed":
            return np.where(np.isnan(upper), np.nan, lower)
        return lower / 2 + upper / 2


def scan_thresholds(problem: Problem, feature: Feature, keys: Ints, node: Summary) -> ThresholdScan:
    costs, cuts = Sweep(problem, keys[None], node).candidates()
    sides = cuts[:, LEFT_ROWS], cuts[:, RIGHT_ROWS], cuts[:, BLANKS_LEFT] > 0
    return ThresholdScan(problem, feature, node, costs, *sides, cuts)


def rule_at(problem: Problem, feature: Feature, cut: list[int]) -> Rule:
    lower, upper = feature.values.item(cut[LOWER_ROW]), feature.values.item(cut[UPPER_ROW])
    if math.isnan(upper):
        return Blank(feature.name)
    learned = cut[BLANKS] > 0 and problem.learns_blanks
    blanks_left = bool(cut[BLANKS_LEFT]) if learned else cut[LEFT_ROWS] > cut[RIGHT_ROWS]
    threshold, printed = threshold_between(problem, feature, lower, upper)
    return Threshold(feature.name, threshold, blanks_left, learned, printed)


def threshold_between(problem: Problem, feature: Feature, lower: float, upper: float) -> tuple[float, str]:
    """The threshold that parts two neighbouring values, and its printed form."""
    threshold = lower if problem.settings.thresholds == "observed" else midpoint(lower, upper)
    shorten = date_threshold_text if feature.kind == "date" else threshold_text
    return threshold, shorten(threshold, lower)
