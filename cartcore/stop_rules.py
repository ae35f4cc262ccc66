"""The reasons to make a leaf. Each function gives every node the first stop that holds for it, or 0."""

import numpy as np

from .choices import NodesSearched
from .criteria import SummaryArrays
from .events import Stop
from .features import Bools, Ints
from .nodes import STOP_CODES
from .search import Problem


def before_search(problem: Problem, summaries: SummaryArrays, depths: Ints, is_full: Bools) -> Ints:
    """`is_full` marks the nodes whose tree has as many leaves as it may."""
    most_depth = problem.settings.max_depth
    return first_that_holds(
        {
            Stop.PURE: summaries.pure,
            Stop.MAX_DEPTH: depths >= (np.inf if most_depth is None else most_depth),
            Stop.MIN_SAMPLES_SPLIT: summaries.rows < problem.min_split,
            Stop.MAX_LEAF_NODES: is_full,
        }
    )


def after_search(problem: Problem, choices: NodesSearched) -> Ints:
    settings, searches = problem.settings, choices.searches
    rounding = problem.criterion.tolerance(searches.batch.summaries) / choices.root_weights
    return first_that_holds(
        {
            Stop.IDENTICAL_ROWS: searches.counts.sum(axis=1) == 0,
            Stop.MIN_SAMPLES_LEAF: ~choices.is_found,
            Stop.NO_GAIN: (choices.gains <= 0) & bool(settings.require_gain),
            Stop.MIN_IMPURITY_DECREASE: choices.decreases + rounding < settings.min_impurity_decrease,
        }
    )


def first_that_holds(rules: dict[Stop, Bools]) -> Ints:
    stops = np.zeros(len(next(iter(rules.values()))), dtype=np.int8)
    for stop, holds in reversed(rules.items()):
        stops[holds] = STOP_CODES[stop]
    return stops
