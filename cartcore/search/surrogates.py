"""Stand-ins for a split, for the rows that are blank in its feature. The method is rpart's."""

import numpy as np

from ..features import Bools, Feature, Ints
from ..rule_arrays import printed, threshold_between
from ..rules import Rule, Split, Subset, Surrogate, Threshold
from .problem import BLANK_RANK, RANK_BITS, Problem
from .sweep import ROW_MASK, sorted_keys

MOST_SURROGATES = 5
LEAST_ROWS_A_SIDE = 2

Imitation = tuple[Threshold | Subset, bool, int]  # the rule, whether it is flipped, the rows it agrees on


def split_by(problem: Problem, rule: Rule, rows: Ints) -> Split:
    """Return the split that a rule makes of a node's rows, with surrogates if the settings ask for them."""
    return Split(rule, () if problem.learns_blanks else _surrogates(problem, rule, rows))


def _surrogates(problem: Problem, rule: Rule, rows: Ints) -> tuple[Surrogate, ...]:
    """Return each other feature's closest imitation, if it beats joining the larger side; best first."""
    data = problem.data
    yes, answered = rule.ask(data.columns[rule.feature], rows)
    asked, left = int(answered.sum()), int(yes.sum())
    majority = max(left, asked - left)
    is_yes, is_asked = np.empty(len(data), dtype=bool), np.empty(len(data), dtype=bool)
    is_yes[rows], is_asked[rows] = yes, answered
    found = []
    for column, feature in enumerate(data.features):
        if feature.name == rule.feature:
            continue
        if feature.kind == "category":
            imitation = _by_levels(feature, rows[answered], yes[answered], rule.blanks_left)
        else:
            keys = sorted_keys(problem.matrix.ranks[column].take(rows), rows)
            imitation = _by_threshold(problem, feature, keys, is_asked, is_yes)
        if imitation and imitation[2] > majority:
            found.append(Surrogate(*imitation, asked, majority))
    return tuple(sorted(found, key=lambda surrogate: -surrogate.agreed)[:MOST_SURROGATES])


def _by_threshold(
    problem: Problem, feature: Feature, node_keys: Ints, is_asked: Bools, is_yes: Bools
) -> Imitation | None:
    keys = node_keys[(node_keys < BLANK_RANK << RANK_BITS) & is_asked[node_keys & ROW_MASK]]
    rows = keys & ROW_MASK
    below = np.flatnonzero(np.diff(keys >> RANK_BITS)) + 1
    below = below[np.minimum(below, len(rows) - below) >= LEAST_ROWS_A_SIDE]
    if not len(below):
        return None
    yes_so_far = is_yes[rows].cumsum()
    no_above = len(rows) - below - (yes_so_far[-1] - yes_so_far[below - 1])
    straight = yes_so_far[below - 1] + no_above
    agreed = np.maximum(straight, len(rows) - straight)
    best = agreed.argmax()
    # The cut lies just before the node's next value, even if that row had no say in the agreement.
    last = keys[below[best] - 1]
    following = node_keys[node_keys.searchsorted(last | ROW_MASK)]
    lower, upper = feature.values[[last & ROW_MASK, following & ROW_MASK]].tolist()
    threshold = threshold_between(problem.settings, lower, upper)
    rule = Threshold(feature.name, threshold, printed=printed(feature, threshold, lower))
    return rule, bool(agreed[best] > straight[best]), int(agreed[best])


def _by_levels(feature: Feature, rows: Ints, yes: Bools, left_is_larger: bool) -> Imitation | None:
    values = feature.values[rows]
    known = ~np.isnan(values)
    ayes, noes = (
        np.bincount(values[known & side].astype(np.int64), minlength=len(feature.levels))
        for side in (yes, ~yes)
    )
    if feature.ordered:
        return _by_cut_of_levels(feature, ayes, noes)
    left, here = (ayes > noes) | ((ayes == noes) & left_is_larger), ayes + noes > 0
    levels, others = (
        tuple(feature.levels[at] for at in np.flatnonzero(here & side)) for side in (left, ~left)
    )
    if not levels or not others:
        return None
    return Subset(feature.name, levels, others), False, int(np.maximum(ayes, noes).sum())


def _by_cut_of_levels(feature: Feature, ayes: Ints, noes: Ints) -> Imitation | None:
    """`ayes` and `noes` count, for each level, the rows that the split sends to each side."""
    here = np.flatnonzero(ayes + noes)
    if len(here) < 2:
        return None
    straight = ((ayes - noes).cumsum() + noes.sum())[here[:-1]]
    agreed = np.maximum(straight, ayes.sum() + noes.sum() - straight)
    best = agreed.argmax()
    cut = (here[best] + here[best + 1]) // 2 + 1
    rule = Subset(feature.name, feature.levels[:cut], feature.levels[cut:])
    return rule, bool(agreed[best] > straight[best]), int(agreed[best])
