"""Ask many rows their nodes' questions together. A tree is walked one level at a time."""

from collections.abc import Mapping, Sequence

import numpy as np

from .features import Bools, Feature, Floats, Ints
from .nodes import NodeArrays
from .rule_arrays import RuleArrays, threshold_between, unpacked
from .rules import NO, UNANSWERED, YES
from .runs import grouped
from .settings import Settings

FEW_LEVELS = 64  # with more, a table of every level's answer would take too much memory
ROUNDING = 1e-14  # a midpoint worked in decimal is this close to one worked in binary, for its size
LEVELS_PER_LOOK = 3  # looking for the rows that have arrived costs about as much as a level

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
        no = values > self.high.take(at)
        others = (no == (values <= self.low.take(at))).nonzero()[
            0
        ]  # neither holds, as for a level or a blank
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
    """This sends rows down a finished tree. A leaf asks a question whose answers both lead back to it."""

    def __init__(self, nodes: NodeArrays, features: Sequence[Feature], settings: Settings) -> None:
        self._is_split, rules = nodes.is_split, nodes.rules
        self._next = np.where(self._is_split[:, None], nodes.children, np.arange(len(nodes))[:, None]).ravel()
        ends = {name: np.where(self._is_split, getattr(rules, name), np.inf) for name in ("lower", "upper")}
        kept = {name: getattr(rules, name) * self._is_split for name in ("level_count", "is_given")}
        self._questioner = Questioner(rules.replace(**ends, **kept), features, settings)
        is_asked = np.bincount(rules.column[self._is_split], minlength=len(features)) > 0
        self.asked = [features[column].name for column in is_asked.nonzero()[0].tolist()]
        self._place_among_asked = np.maximum(is_asked.cumsum() - 1, 0).take(rules.column)
        self.stand_ins = {each.rule.feature for some in self._questioner.surrogates.values() for each in some}

    def leaves(self, columns: Columns, size: int) -> Ints:
        """Return the id of the leaf that each row reaches."""
        reached = np.zeros(size, dtype=np.int64)
        if not self.asked:
            return reached
        cells = np.concatenate([columns[name].values for name in self.asked])
        starts, rows, nodes = self._place_among_asked * size, np.arange(size), reached.copy()
        while len(rows):
            for _ in range(LEVELS_PER_LOOK):
                no = self._questioner.says_no(nodes, cells.take(starts.take(nodes) + rows), rows, columns)
                nodes = self._next.take(2 * nodes + no)
            reached[rows] = nodes
            going_on = self._is_split.take(nodes).nonzero()[0]
            rows, nodes = rows.take(going_on), nodes.take(going_on)
        return reached
