"""The data and the settings, in the form that scoring needs."""

from copy import copy
from functools import cached_property

import numpy as np

from .. import limits
from ..criteria import CRITERIA_BY_NAME, Summary, SummaryArrays
from ..dataset import Dataset, require_dataset
from ..errors import SettingsError
from ..features import Bools, Floats, Ints
from ..record import Record
from ..rules import Rule, Split
from ..runs import Runs
from ..settings import Settings, row_count

RANK_BITS = 21  # enough to number the most rows that a table may have
BLANK_RANK = (1 << RANK_BITS) - 1


class Candidate(Record, frozen=True):
    rule: Rule
    score: float
    gain: float
    allowed: bool  # false when a side would fall below the leaf minimum
    left_rows: int
    right_rows: int


class FeatureMatrix:
    """This has all values and ranks, as `[column, row]`, so that one call can read from many features."""

    def __init__(self, data: Dataset) -> None:
        self._features = data.features
        self.is_category = np.array([feature.kind == "category" for feature in data.features])
        self.is_ordered = np.array([feature.ordered for feature in data.features])
        self.most_levels = max(len(feature.levels) for feature in data.features)

    @cached_property
    def values(self) -> Floats:
        return np.array([feature.values for feature in self._features])

    @cached_property
    def ranks(self) -> Ints:
        """Equal values have equal ranks, and blanks come last. A level's rank is its position."""
        ranks = np.empty((len(self._features), len(self._features[0].values)), dtype=np.int32)
        for feature, its_ranks in zip(self._features, ranks, strict=True):
            if feature.kind == "category":
                its_ranks[:] = np.fmin(feature.values, BLANK_RANK)
            else:
                filled = np.fmin(feature.values, np.inf)  # NumPy sorts several times faster without NaN
                order = filled.argsort()
                ranked, rising = filled.take(order), np.zeros(len(order), dtype=np.int32)
                np.cumsum(ranked[1:] != ranked[:-1], out=rising[1:])
                rising[ranked.searchsorted(np.inf) :] = BLANK_RANK
                its_ranks[order] = rising
        return ranks


class Problem:
    """Making one checks that the settings suit the data."""

    def __init__(self, data: Dataset, settings: Settings | None = None) -> None:
        require_dataset(data)
        if not isinstance(settings, Settings | None):
            raise SettingsError(f"Expected Settings(...), not {type(settings).__name__}.")
        limits.check_shape(len(data), 1)  # `Dataset.take` can make more rows than a key has room for
        self.data, self.settings, self.matrix = data, settings or Settings(), FeatureMatrix(data)
        self.learns_blanks = self.settings.missing == "learned"
        self._set_terms(data.y)

    def _set_terms(self, y: Ints) -> None:
        data, settings = self.data, self.settings
        self.weights = settings.class_weights(data.target, data.classes, y)
        self.criterion = CRITERIA_BY_NAME[settings.criterion_for(data.task)](self.weights)
        self.min_leaf = row_count(settings.min_samples_leaf, len(y))
        self.min_split = row_count(settings.min_samples_split, len(y))

    def for_sample(self, rows: Ints) -> "Problem":
        """Return the problem of a tree that grows on these rows: weights and shares follow them."""
        shares = self.settings.min_samples_leaf, self.settings.min_samples_split
        if not isinstance(self.settings.class_weight, str) and not any(isinstance(s, float) for s in shares):
            return self
        problem = copy(self)
        problem._set_terms(self.data.y[rows])
        return problem

    @property
    def terms(self) -> tuple[float, ...]:
        """Trees can grow together if these figures are the same for them all."""
        return self.min_leaf, self.min_split, *self.weights.tolist()

    def summarise(self, rows: Ints) -> Summary:
        return self.summarise_each(rows, Runs(np.array([len(rows)]))).summary(0)

    def summarise_each(self, rows: Ints, runs: Runs) -> SummaryArrays:
        return self.criterion.summarise(self.data.y.take(rows), runs)

    def allowed(self, left_rows: Ints | Floats, right_rows: Ints | Floats) -> Bools:
        return np.asarray(np.minimum(left_rows, right_rows) >= self.min_leaf)

    def candidate(self, rule: Rule, cost: float, left_rows: int, right_rows: int, node: Summary) -> Candidate:
        score, allowed = self.criterion.score(float(cost), node), min(left_rows, right_rows) >= self.min_leaf
        return Candidate(rule, score, node.impurity - score, allowed, left_rows, right_rows)

    def divide(self, rule: Rule, rows: Ints) -> tuple[Ints, Ints]:
        """Return the rows that a rule is scored on, by side. With surrogates, blanks take no part in that."""
        left, decided_by = Split(rule).route(self.data.columns, rows)
        if not self.learns_blanks:
            rows, left = rows[decided_by == 0], left[decided_by == 0]
        return rows.compress(left), rows.compress(~left)
