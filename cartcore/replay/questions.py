"""The question that a model asks at a node, as one of our rules."""

import math
from dataclasses import replace

import numpy as np

from ..features import Feature, Floats, Ints
from ..rule_arrays import printed, threshold_between
from ..rules import Blank, Rule, Split, Threshold
from ..search import Problem
from ..text import threshold_text
from .model import Model


def model_rule(model: Model, node: int, problem: Problem, rows: Ints) -> Rule:
    """Return the split of the model's `node`, worded for our `rows` of that node."""
    feature = problem.data.features[model.columns[node]]
    values, threshold = feature.values[rows], model.thresholds.item(node)
    has_blanks = bool(np.isnan(values).any())
    if node in model.subsets:
        return replace(model.subsets[node], blanks_learned=has_blanks)
    if math.isinf(threshold):
        return Blank(feature.name)
    short = _printed(model, problem, feature, values, threshold)
    return Threshold(feature.name, threshold, model.blanks_left.item(node), has_blanks, short)


def exactly(model: Model, node: int, rule: Rule) -> Rule:
    """Return a rule that divides the node's rows as the model does, and new rows too."""
    if node in model.subsets:
        return replace(model.subsets[node], blanks_learned=rule.blanks_learned)
    if isinstance(rule, Threshold):
        return replace(rule, threshold=model.thresholds.item(node), blanks_left=model.blanks_left.item(node))
    return rule


def rows_that_say_yes(rule: Rule, problem: Problem, rows: Ints) -> int:
    return int(np.count_nonzero(Split(rule).route(problem.data.columns, rows)[0]))


def _printed(model: Model, problem: Problem, feature: Feature, values: Floats, threshold: float) -> str:
    """Return the midpoint as our search prints it, unless the model drew its threshold at random."""
    lower, upper = neighbours(values, threshold)
    if model.random_thresholds or math.isinf(lower) or math.isinf(upper):
        return threshold_text(threshold, lower)
    return printed(feature, threshold_between(problem.settings, lower, upper), lower)


def neighbours(values: Floats, threshold: float) -> tuple[float, float]:
    """Return the nearest value on each side of a threshold. It is infinite where a side has none."""
    lower = np.max(values, where=values <= threshold, initial=-np.inf)
    upper = np.min(values, where=values > threshold, initial=np.inf)
    return float(lower), float(upper)
