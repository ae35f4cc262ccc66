"""Ask many rows their nodes' questions together. A tree is walked one level at a time."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .features import Bools, Feature, Floats, Ints
from .nodes import NodeArrays
from .rule_arrays import RuleArrays, threshold_between, unpacked
from .rules import NO, UNANSWERED, YES
from .runs import grouped
from .settings import Settings

FEW_LEVELS = 64  # with more, a table of every level's answer would take too much memory
ROUNDING = 1e-14  # a midpoint worked in decimal is this close to one worked in binary, for its size

Columns = Mapping[str, Feature]


class LevelAnswers:
    """This says how each level answers each rule that is a subset. Any other rule gives no answer."""

    def __init__(self, rules: RuleArrays, most_levels: int) -> None:
        subsets, self._blank = rules.level_count.nonzero()[0], most_levels
        self._starts = np.zeros(len(rules), dtype=np.int64)
        self._starts[subsets] = np.arange(1, len(subsets) + 1) * (most_levels + 1)
        codes, is_no = unpacked(b"".join(rules.levels[subsets].tolist()))
        self._keys = self._starts[subsets].repeat(rules.level_count[subsets]) + codes
        self._answers = is_no * np.int8(NO - YES) + np.int8(YES)
        if most_levels <= FEW_LEVELS:
            table = np.full((len(subsets) + 1) * (most_levels + 1), UNANSWERED, dtype=np.int8)
            table[self._keys] = self._answers
            self._answers = table

    def look_up(self, rules: Ints, values: Floats) -> Ints:
        # fmin gives a blank the spare last code. A number may take any code, since its rule has no answers.
        keys = self._starts.take(rules) + np.maximum(np.fmin(values, self._blank), 0).astype(np.int64)
        if self._blank <= FEW_LEVELS:
            return self._answers.take(keys)
        if not len(self._keys):
            return np.full(len(keys), UNANSWERED)
        found = np.minimum(self._keys.searchsorted(keys), len(self._keys) - 1)
        return np.where(self._keys.take(found) == keys, self._answers.take(found), UNANSWERED)


class Questioner:
    """This gives the answers that `Split.route` would give, for many rules at once."""

    def __init__(self, rules: RuleArrays, features: Sequence[Feature], settings: Settings) -> None:
        self._rules, self._features, self._settings = rules, features, settings
        self._levels = LevelAnswers(rules, max(len(feature.levels) for feature in features))
        self.surrogates = {
            at: split.surrogates
            for at in rules.is_given.nonzero()[0].tolist()
            if (split := rules.given[at]).surrogates
        }
        # An exact midpoint is slow to work out, so that waits until some value falls between these bounds.
        self.low = self.high = rules.lower
        if settings.thresholds != "observed":
            lower, upper = rules.lower, rules.upper
            middle = np.where(lower < upper, lower / 2 + upper / 2, lower)
            slack = np.where(lower < upper, ROUNDING * np.maximum(-lower, upper) + 1e-300, 0)
            with np.errstate(over="ignore"):  # an infinite bound is still a bound
                self.low, self.high = middle - slack, middle + slack

    def says_no(self, at: Ints, values: Floats, rows: Ints, columns: Columns) -> Bools:
        """Ask each row the rule `at` its position. `values` has the row's value of that rule's feature."""
        no = values > _at(self.high, at)
        # Both tests fail for a level, a blank, or a value that is very close to the threshold.
        others = (no == (values <= _at(self.low, at))).nonzero()[0]
        if len(others):
            answers = self._levels.look_up(at.take(others), values.take(others))
            no[others] = answers == NO
            if len(others := others.compress(answers == UNANSWERED)):
                no[others] = self._the_rest_say_no(at[others], values[others], rows[others], columns)
        return no

    def _the_rest_say_no(self, at: Ints, values: Floats, rows: Ints, columns: Columns) -> Bools:
        rules, has_value = self._rules, ~np.isnan(values)
        asks_if_blank = rules.is_blank[at]
        no = np.where(asks_if_blank, has_value, ~rules.blanks_left[at])
        is_close = has_value & ~np.isnan(rules.lower[at])
        if is_close.any():
            close, which = np.unique(at[is_close], return_inverse=True)
            ends = zip(rules.lower[close].tolist(), rules.upper[close].tolist(), strict=True)
            no[is_close] = (
                values[is_close] > np.array([threshold_between(self._settings, *e) for e in ends])[which]
            )
        if self.surrogates:
            unanswered = (~is_close & ~asks_if_blank).nonzero()[0]
            for alike in (unanswered[some] for some in grouped(at[unanswered])):
                if (rule := at.item(alike[0])) in self.surrogates:
                    no[alike] = ~rules.given[rule].route(columns, rows[alike])[0]
        return no


class Router:
    """This sends rows down a finished tree.

    It numbers the splits first and then the leaves, so that the arrays which every row reads stay small.
    """

    def __init__(self, nodes: NodeArrays, features: Sequence[Feature], settings: Settings) -> None:
        splits = nodes.is_split.nonzero()[0]
        self._ids = np.concatenate([splits, (~nodes.is_split).nonzero()[0]])
        number = np.empty(len(nodes), dtype=np.int64)
        number[self._ids] = np.arange(len(nodes))
        self._children, rules = number.take(nodes.children.take(splits, axis=0)).ravel(), nodes.rules[splits]
        self._questioner = Questioner(rules, features, settings)
        is_asked = np.bincount(rules.column, minlength=len(features)) > 0
        self.asked = [features[column].name for column in is_asked.nonzero()[0].tolist()]
        self._place_among_asked = (is_asked.cumsum() - 1).take(rules.column)
        self.stand_ins = {each.rule.feature for some in self._questioner.surrogates.values() for each in some}

    def leaves(self, columns: Columns, size: int) -> Ints:
        """Return the id of the leaf that each row reaches."""
        reached = np.zeros(size, dtype=np.int64)
        if not self.asked:
            return reached
        cells = np.concatenate([columns[name].values for name in self.asked])
        starts, rows, nodes = self._place_among_asked * size, np.arange(size), reached.copy()
        while len(rows):
            places = _at(starts, nodes)
            places += rows
            no = self._questioner.says_no(nodes, _at(cells, places), rows, columns)
            nodes += nodes
            nodes += no
            nodes = _at(self._children, nodes)
            has_arrived = nodes >= len(starts)
            if len(arrived := has_arrived.nonzero()[0]):
                reached[_at(rows, arrived)] = _at(nodes, arrived)
                others = (~has_arrived).nonzero()[0]
                rows, nodes = _at(rows, others), _at(nodes, others)
        return self._ids.take(reached)


def _at(array: NDArray[Any], positions: Ints) -> NDArray[Any]:
    return array.take(positions, mode="wrap")  # no position needs wrapping, but this skips a slower check
