"""Many rules as arrays. Wording a rule takes longer than finding it, so that waits until someone asks."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Arrays
from .features import Bools, Feature, Floats, Ints
from .rules import Blank, Rule, Split, Subset, Threshold
from .settings import Settings
from .text import date_threshold_text, midpoint, threshold_text

SIDED_LEVEL = np.dtype(np.int32)


def sided_levels(codes: Ints, is_no: Bools) -> Ints:
    """Pack each level's position, and whether it answers no, into one number."""
    return (2 * codes + is_no).astype(SIDED_LEVEL)


def unpacked(sided: bytes) -> tuple[Ints, Bools]:
    """Undo `sided_levels`, from its bytes."""
    numbers = np.frombuffer(sided, SIDED_LEVEL)
    return numbers >> 1, (numbers & 1).astype(bool)


class RuleArrays(Arrays, frozen=True):
    """A rule is "is blank", or a subset of `levels`, or else a cut between the values `lower` and `upper`."""

    column: Ints
    is_blank: Bools
    level_count: Ints
    levels: NDArray[Any]  # the bytes of `sided_levels`, in the feature's order
    lower: Floats
    upper: Floats
    blanks_left: Bools
    blanks_learned: Bools
    is_given: Bools
    given: NDArray[Any]  # the Split itself, if it is not the search's own or if it has surrogates

    @classmethod
    def empty(cls, size: int) -> "RuleArrays":
        kinds = np.int32, bool, np.int32, object, np.float64, np.float64, bool, bool, bool, object
        return cls(*[np.zeros(size, kind) for kind in kinds])

    def split(self, at: int, features: Sequence[Feature], settings: Settings) -> Split:
        if self.is_given.item(at):
            given: Split = self.given.item(at)
            return given
        feature = features[self.column.item(at)]
        if self.is_blank.item(at):
            return Split(Blank(feature.name))
        blanks = self.blanks_left.item(at), self.blanks_learned.item(at)
        if self.level_count.item(at):
            return Split(subset_rule(feature, *unpacked(self.levels.item(at)), *blanks))
        return Split(cut_rule(feature, settings, self.lower.item(at), self.upper.item(at), *blanks))

    def give(self, at: int, split: Split, features: Sequence[Feature]) -> None:
        """Keep a split as it is, and also in the form that routing reads."""
        rule = split.rule
        column = next(column for column, feature in enumerate(features) if feature.name == rule.feature)
        self.is_given[at], self.given[at], self.column[at] = True, split, column
        self.blanks_left[at], self.blanks_learned[at] = rule.blanks_left, rule.blanks_learned
        self.is_blank[at], self.level_count[at] = isinstance(rule, Blank), 0
        self.lower[at] = self.upper[at] = rule.threshold if isinstance(rule, Threshold) else np.nan
        if isinstance(rule, Subset):
            codes, is_no = rule.sides(features[column])
            self.level_count[at], self.levels[at] = len(codes), sided_levels(codes, is_no).tobytes()


def subset_rule(feature: Feature, codes: Ints, is_no: Bools, blanks_left: bool, learned: bool) -> Subset:
    sides: tuple[list[str], list[str]] = [], []
    for code, side in sorted(zip(codes.tolist(), is_no.tolist(), strict=True)):
        sides[side].append(feature.levels[code])
    return Subset(feature.name, tuple(sides[0]), tuple(sides[1]), blanks_left, learned)


def cut_rule(
    feature: Feature, settings: Settings, lower: float, upper: float, blanks_left: bool, learned: bool
) -> Rule:
    """Return the rule that parts two neighbouring values."""
    if feature.kind == "category":  # ordered levels that the node lacks take their side as numbers do
        cut = int(threshold_between(settings, lower, upper)) + 1
        return Subset(feature.name, feature.levels[:cut], feature.levels[cut:], blanks_left, learned)
    threshold = threshold_between(settings, lower, upper)
    return Threshold(feature.name, threshold, blanks_left, learned, printed(feature, threshold, lower))


def threshold_between(settings: Settings, lower: float, upper: float) -> float:
    return lower if settings.thresholds == "observed" else midpoint(lower, upper)


def printed(feature: Feature, threshold: float, lower: float) -> str:
    """Return a short form of a threshold that still has the value `lower` on its left."""
    return (date_threshold_text if feature.kind == "date" else threshold_text)(threshold, lower)
