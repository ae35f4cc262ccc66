"""Score a rule that the user gives, on the same terms as the search's own candidates."""

from dataclasses import replace

import numpy as np

from ..criteria import Summary
from ..dataset import require_columns
from ..errors import RuleError
from ..features import Feature, Floats, Ints
from ..rule_arrays import printed
from ..rules import Blank, Rule, Subset, Threshold
from ..text import counted
from ..ties import first_best
from .problem import Candidate, Problem


def score_rule(problem: Problem, rule: Rule, rows: Ints, node: Summary) -> Candidate:
    """Unless the rule says where blanks go, they go where CART would send them."""
    require_columns([rule.feature], problem.data.columns)
    options = _completed(problem, problem.data.columns[rule.feature], rule, rows)
    divided = [(option, *problem.divide(option, rows)) for option in options]
    scored = [
        (option, _cost(problem, left, right, node), len(left), len(right))
        for option, left, right in divided
        if len(left) and len(right)
    ]
    if not scored:
        raise RuleError(
            f"{rule} leaves one side empty, so it does not split these {counted(len(rows), 'row')}."
        )
    best = first_best(np.array([cost for _, cost, _, _ in scored]), problem.criterion.tolerance(node))
    return problem.candidate(*scored[int(best)], node)


def _cost(problem: Problem, left: Ints, right: Ints, node: Summary) -> float:
    cost = problem.summarise(left).cost + problem.summarise(right).cost
    if len(left) + len(right) < node.rows:
        cost += node.cost - problem.summarise(np.concatenate([left, right])).cost
    return cost


def _printed(feature: Feature, threshold: float, values: Floats) -> str:
    """Print this threshold as shortly as the search would."""
    below = values[values <= threshold]
    return printed(feature, threshold, float(below.max())) if len(below) and np.isfinite(threshold) else ""


def _completed(problem: Problem, feature: Feature, rule: Rule, rows: Ints) -> list[Rule]:
    """Return the rule with its other levels and its side for blanks filled in, in each way worth trying."""
    if isinstance(rule, Blank):
        return [rule]
    if isinstance(rule, Threshold) == (feature.kind == "category"):
        wanted = "levels, not a threshold" if feature.kind == "category" else "a threshold, not levels"
        raise RuleError(f'"{feature.name}" is a {feature.kind}, so it is split by {wanted}.')
    values = feature.values[rows]
    if isinstance(rule, Subset):
        here = (feature.levels[int(at)] for at in np.unique(values[~np.isnan(values)]))
        chosen, known = set(rule.levels), feature.levels if feature.ordered else here
        rule = replace(rule, others=tuple(level for level in known if level not in chosen))
    else:
        rule = replace(rule, printed=rule.printed or _printed(feature, float(rule.threshold), values))
    if problem.learns_blanks and np.isnan(values).any():
        sides = [rule.blanks_left] if rule.blanks_learned else [False, True]
        return [replace(rule, blanks_left=side, blanks_learned=True) for side in sides]
    yes, answered = rule.ask(feature, rows)
    return [replace(rule, blanks_left=bool(2 * yes.sum() > answered.sum()), blanks_learned=False)]
