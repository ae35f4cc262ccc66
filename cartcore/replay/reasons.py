"""Why a model did not do what our search would. Each reason is tested on the node's own rows."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from ..choices import Searched
from ..criteria import Summary
from ..features import Ints
from ..rules import Blank, Subset, Threshold
from ..search import Candidate
from .model import Model
from .questions import neighbours

# scikit-learn never cuts between two values that are this close, once they are float32.
LEAST_GAP = np.float32(1e-7)
EPSILON = float(np.finfo(np.float64).eps)


class Reason(StrEnum):
    TIE = "tie"
    RANDOM_THRESHOLDS = "random_thresholds"  # splitter="random"
    FEATURE_DRAW = "feature_draw"  # max_features
    FLOAT32 = "float32"  # the values beside our threshold are one value to the model
    ROUNDING = "rounding"  # the difference is lost in the model's sums
    PRUNING = "pruning"  # ccp_alpha
    LEAF_LIMIT = "leaf_limit"  # max_leaf_nodes
    LEAF_WEIGHT = "leaf_weight"  # min_weight_fraction_leaf
    BLANKS = "blanks"  # some releases skip a column whose values are all equal, even if it has blanks
    ONE_HOT = "one_hot"  # the model can ask about only one level at a time
    REPEATS = "repeats"  # a forest counts a row once towards its minimums, however often it was drawn


@dataclass(frozen=True, slots=True)
class Difference:
    """A difference is a node where the model made another split than ours, or a leaf.

    A split has one reason. A leaf lists every reason that fits, since the model keeps no record of why.
    """

    reasons: tuple[Reason, ...]
    ours: Candidate | None  # None where we would make a leaf, as the rows are pure


class Comparison:
    """This is our best candidate at one node, beside what the model could do there."""

    def __init__(self, model: Model, searched: Searched, node: int) -> None:
        """`searched` is our own search, and `node` is the model's id for the same node."""
        assert searched.choice is not None
        self.model, self.node, self.searched, self.ours = model, node, searched, searched.choice
        self.search, self.problem = searched.search, searched.search.problem
        self.rows = self.search.rows

    def is_ours_reworded(self, theirs: Candidate) -> bool:
        """Say whether the model parts the levels as we do, and only names the other side, or more."""
        rule = theirs.rule
        if not isinstance(rule, Subset) or rule.feature != self.ours.rule.feature:
            return False
        return self._divides_as_ours(rule) and not self.search.summary.pure

    def why_another_split(self, theirs: Candidate) -> Difference | None:
        """Say why the model took another split, or return None if nothing explains it."""
        if self.search.summary.pure:
            return Difference((Reason.ROUNDING,), None)
        if self.model.random_thresholds:
            reason = Reason.RANDOM_THRESHOLDS
        elif self._needs_several_levels() or self._escaped_our_search(theirs):
            reason = Reason.ONE_HOT
        elif self.search.better_than(theirs) is None:
            reason = Reason.TIE
        elif self._is_lost_in_float32():
            reason = Reason.FLOAT32
        elif self._parts_blanks_from_one_value():
            reason = Reason.BLANKS
        elif self._has_too_light_a_side():
            reason = Reason.LEAF_WEIGHT
        elif self._has_too_few_distinct_rows():
            reason = Reason.REPEATS
        elif self._draws_features and self._is_on_another_column(theirs):
            reason = Reason.FEATURE_DRAW
        elif self._is_lost_in_rounding(theirs.score - self.ours.score):
            reason = Reason.ROUNDING
        else:
            return None
        return Difference((reason,), self.ours)

    def why_a_leaf(self) -> Difference | None:
        """Say why the model made a leaf, or return None if nothing explains it."""
        model = self.model
        if model.impurities[self.node] <= EPSILON:  # the model takes such a node for pure
            return Difference((Reason.ROUNDING,), self.ours)
        drawn = {Reason.RANDOM_THRESHOLDS: model.random_thresholds, Reason.FEATURE_DRAW: self._draws_features}
        fits = {
            Reason.FLOAT32: self._is_lost_in_float32(),
            Reason.LEAF_WEIGHT: self._has_too_light_a_side(),
            Reason.BLANKS: self._parts_blanks_from_one_value(),
            Reason.ONE_HOT: self._needs_several_levels(),
            Reason.REPEATS: self._has_too_few_distinct_rows(),
        }
        if model.ccp_alpha > 0 and model.leaves != model.settings.max_leaf_nodes:
            # A model that misses our split makes a weaker one, which is pruned sooner.
            may_miss_ours = any(drawn.values()) or any(fits.values())
            fits[Reason.PRUNING] = may_miss_ours or self._gains_at_most(model.ccp_alpha)
            fits[Reason.LEAF_LIMIT] = model.settings.max_leaf_nodes is not None
        else:
            fits[Reason.LEAF_LIMIT] = model.leaves == model.settings.max_leaf_nodes
        # A draw ends in a leaf only if all that it offers is of no use, which is rare without a minimum.
        if self._has_a_minimum or not any(fits.values()):
            fits |= drawn
        if not any(fits.values()):
            fits[Reason.ROUNDING] = self._gains_at_most(model.settings.min_impurity_decrease)
        reasons = tuple(reason for reason, holds in fits.items() if holds)
        return Difference(reasons, self.ours) if reasons else None

    @property
    def _draws_features(self) -> bool:
        return self.model.features_drawn < self.model.width

    @property
    def _has_a_minimum(self) -> bool:
        least_gain = self.model.settings.min_impurity_decrease
        return self.problem.min_leaf > 1 or self.model.min_weight_fraction_leaf > 0 or least_gain > 0

    def _is_on_another_column(self, theirs: Candidate) -> bool:
        """Each level of a one-hot feature is a column of its own to the model."""
        return theirs.rule.feature != self.ours.rule.feature or theirs.rule.feature in self.model.one_hot

    def _divides_as_ours(self, rule: Subset) -> bool:
        yes, _ = self.problem.divide(rule, self.rows)
        return any(np.array_equal(yes, side) for side in self.problem.divide(self.ours.rule, self.rows))

    def _needs_several_levels(self) -> bool:
        """Say whether no one-hot column of the model makes our split."""
        name = self.ours.rule.feature
        if name not in self.model.one_hot:
            return False
        feature = self.problem.data.columns[name]
        sides = [
            {feature.levels[at] for at in np.unique(feature.values[side]).astype(int)}
            for side in self.problem.divide(self.ours.rule, self.rows)
        ]
        here = sides[0] | sides[1]
        return not any(here.intersection(levels) in sides for levels in self.model.one_hot[name])

    def _escaped_our_search(self, theirs: Candidate) -> bool:
        """Of very many levels we try only some subsets, so a single level can beat them all."""
        is_better = self.ours.score > theirs.score and not np.isclose(self.ours.score, theirs.score, atol=0)
        return bool(is_better) and theirs.rule.feature in self.model.one_hot

    def _has_too_few_distinct_rows(self) -> bool:
        def distinct(rows: Ints) -> int:
            return len(np.unique(self.problem.data.source_rows[rows]))

        sides = [distinct(side) for side in self.problem.divide(self.ours.rule, self.rows)]
        return min(sides) < self.problem.min_leaf or sum(sides) < self.problem.min_split

    def _is_lost_in_float32(self) -> bool:
        rule = self.ours.rule
        if not isinstance(rule, Threshold):
            return False
        lower, upper = neighbours(self.problem.data.columns[rule.feature].values[self.rows], rule.threshold)
        if scaling := self.model.scalings.get(rule.feature):
            lower, upper = scaling.forward(lower), scaling.forward(upper)
        return bool(np.float32(upper) <= np.float32(lower) + LEAST_GAP)

    def _parts_blanks_from_one_value(self) -> bool:
        if not isinstance(self.ours.rule, Blank):
            return False
        values = self.problem.data.columns[self.ours.rule.feature].values[self.rows].astype(np.float32)
        return bool(np.nanmax(values) <= np.nanmin(values) + LEAST_GAP)

    def _has_too_light_a_side(self) -> bool:
        least = self.model.min_weight_fraction_leaf * self.model.weights[0]
        if not least:
            return False
        lighter = min(
            self.problem.summarise(side).weight for side in self.problem.divide(self.ours.rule, self.rows)
        )
        return bool(lighter < least or np.isclose(lighter, least, rtol=1e-9, atol=0))

    def _is_lost_in_rounding(self, gap: float) -> bool:
        """Say whether the model's sums could miss this gap between two scores."""
        summary = self.search.summary
        cost = gap * self.problem.criterion.rows_per_score(summary)
        return bool(cost <= rounding_of_cost(self.model, summary))

    def _gains_at_most(self, amount: float) -> bool:
        """`amount` is per row of the whole table."""
        slack = rounding_of_cost(self.model, self.search.summary) / self.model.weights[0]
        return bool(self.searched.decrease <= amount + slack)


def rounding_of_cost(model: Model, summary: Summary) -> float:
    """Say how far off the model's cost of a node may be. It adds up the targets without centring them."""
    if model.classes:
        size = summary.weight
    elif model.settings.criterion == "absolute_error":
        size = summary.cost + summary.rows * abs(summary.value)
    else:
        size = summary.cost + summary.rows * summary.value**2
    return 16 * EPSILON * (summary.rows + 16) * size
