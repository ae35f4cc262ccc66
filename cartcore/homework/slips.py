"""The number that each usual slip would give for a split."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from ..criteria import CRITERIA_BY_NAME
from ..text import number_text
from .measures import by_level, two_way
from .scoring import Scored

WEIGHT_THE_SIDES = "Weight each side by its own share of the rows, then add."
ADD_THE_SIDES = "Add the two sides."


class Slip(StrEnum):
    PARENT = "parent"
    UNWEIGHTED = "unweighted"
    SWAPPED_WEIGHTS = "swapped_weights"
    SUMMED = "summed"
    AVERAGED = "averaged"
    ONE_SIDE = "one_side"
    MEAN_FOR_SUM = "mean_for_sum"
    WITHOUT_ONE_MINUS = "without_one_minus"
    NATURAL_LOG = "natural_log"
    COMMON_LOG = "common_log"
    SIGN = "sign"
    OTHER_MEASURE = "other_measure"
    BRANCH_FOR_EACH_LEVEL = "branch_for_each_level"
    ROUNDED_EARLY = "rounded_early"
    TOO_FEW_DIGITS = "too_few_digits"


@dataclass(frozen=True, slots=True)
class Mistake:
    slip: Slip
    figure: float
    what: str
    remedy: str


def mistakes(scored: Scored) -> Iterator[Mistake]:
    """Give the usual slips, commonest first. Someone who names only a feature is probably following ID3."""
    name = scored.problem.criterion.title
    if scored.best_of_feature:
        yield from _by_level(scored)
    before = f"the {name} of the node before the split"
    yield Mistake(Slip.PARENT, scored.node.impurity, before, "Score its two sides.")
    yield from _with_classes(scored, name) if scored.node.counts else _with_numbers(scored, name)
    yield from _other_measures(scored, name)
    if not scored.best_of_feature:
        yield from _by_level(scored)


def _one_side(scored: Scored, name: str, remedy: str) -> Iterator[Mistake]:
    for side in (scored.yes, scored.no):
        yield Mistake(
            Slip.ONE_SIDE, side.summary.impurity, f"the {name} of one side only ({side.text})", remedy
        )


def _with_classes(scored: Scored, name: str) -> Iterator[Mistake]:
    yes, no, remedy = scored.yes.summary, scored.no.summary, WEIGHT_THE_SIDES
    both = yes.impurity + no.impurity
    swapped = (yes.impurity * no.weight + no.impurity * yes.weight) / (yes.weight + no.weight)
    yield Mistake(Slip.UNWEIGHTED, both / 2, f"the unweighted average of the two sides' {name}", remedy)
    yield from _one_side(scored, name, remedy)
    yield from _in_the_formula(scored)
    yield Mistake(Slip.SUMMED, both, f"the two sides' {name} added without weights", remedy)
    yield Mistake(Slip.SWAPPED_WEIGHTS, swapped, f"the two sides' {name} with the weights swapped", remedy)
    for side in (scored.yes, scored.no):
        what = f"the weighted {name} of one side only ({side.text})"
        yield Mistake(Slip.ONE_SIDE, side.summary.cost / scored.node.weight, what, remedy)


def _in_the_formula(scored: Scored) -> Iterator[Mistake]:
    score = scored.score
    if scored.criterion == "gini":
        yield Mistake(Slip.WITHOUT_ONE_MINUS, 1 - score, "Σp² without the 1 −", "Gini is 1 − Σp².")
    elif scored.criterion == "misclassification":
        yield Mistake(Slip.WITHOUT_ONE_MINUS, 1 - score, "the accuracy", "The error is 1 minus that.")
    elif scored.criterion == "entropy":
        bits = "Entropy is in bits here, so use log₂."
        yield Mistake(Slip.NATURAL_LOG, score * math.log(2), "entropy by the natural logarithm", bits)
        yield Mistake(Slip.COMMON_LOG, score * math.log10(2), "entropy by logarithms to base 10", bits)
        yield Mistake(Slip.SIGN, -score, "entropy without its minus sign", "Entropy is −Σp log₂ p.")


def _with_numbers(scored: Scored, name: str) -> Iterator[Mistake]:
    sides, rows = (scored.yes.summary, scored.no.summary), scored.node.rows
    mean = scored.problem.criterion.loss_name
    keep_sums = f"The {name} is a sum, so do not divide by the rows."
    means = sum(side.cost / side.rows for side in sides)
    yield Mistake(Slip.MEAN_FOR_SUM, scored.score / rows, f"the {mean}", keep_sums)
    yield Mistake(Slip.MEAN_FOR_SUM, means, f"the sum of the two sides' {mean}", keep_sums)
    yield Mistake(Slip.UNWEIGHTED, means / 2, f"the unweighted average of the two sides' {mean}", keep_sums)
    yield Mistake(Slip.PARENT, scored.node.cost / rows, f"the {mean} of the node before the split", keep_sums)
    yield Mistake(Slip.UNWEIGHTED, scored.score / 2, f"the average of the two sides' {name}", ADD_THE_SIDES)
    weighted = sum(side.cost * side.rows for side in sides) / rows
    yield Mistake(Slip.AVERAGED, weighted, f"the two sides' {name} weighted by their rows", ADD_THE_SIDES)
    yield from _one_side(scored, name, ADD_THE_SIDES)


def _other_measures(scored: Scored, name: str) -> Iterator[Mistake]:
    remedy = f"This tree is grown by {name}; you can change that in Settings."
    for criterion, other in two_way(scored).items():
        if criterion != scored.criterion:
            title = CRITERIA_BY_NAME[criterion].title
            yield Mistake(Slip.OTHER_MEASURE, other.score, f"this split's score by {title}", remedy)
            yield Mistake(Slip.OTHER_MEASURE, other.gain, f"this split's gain by {title}", remedy)


def _by_level(scored: Scored) -> Iterator[Mistake]:
    levels = by_level(scored)
    if levels is None:
        return
    ours = two_way(scored)
    figures = [(levels.gain_ratio, "C4.5's gain ratio", "CART uses no such ratio.")]
    if len(levels.levels) > 2:  # with two levels, the other figures are the two-way split's own
        in_two = "CART splits in two, which gives {}."
        gain = number_text(ours["entropy"].gain)
        figures.insert(0, (levels.information_gain, "ID3's information gain", in_two.format(gain)))
        for criterion, each in levels.measured.items():
            title, own = CRITERIA_BY_NAME[criterion].title, ours[criterion]
            figures.append((each.score, f"the weighted {title}", in_two.format(number_text(own.score))))
            figures.append((each.gain, f"the gain by {title}", in_two.format(number_text(own.gain))))
    for figure, what, remedy in figures:
        told = f"{what}, {number_text(figure)}, with one branch for each level"
        yield Mistake(Slip.BRANCH_FOR_EACH_LEVEL, figure, told, remedy)
