"""The figures that a textbook may ask for about a split, and what they become when rounded along the way."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..text import half_up, number_text
from .measures import Measured, by_level, two_way
from .scoring import Scored

HAND_DECIMALS = (2, 3, 4, 15)  # to which a student may round each figure; the last one is no rounding


@dataclass(frozen=True, slots=True)
class RightAnswer:
    name: str
    figure: float
    by_hand: frozenset[float]  # what the right method gives, if figures are rounded along the way
    remark: str = ""
    by_level: bool = False

    @property
    def statement(self) -> str:
        return f"{self.name} is {number_text(self.figure)}.{self.remark}"


def right_answers(scored: Scored) -> Iterator[RightAnswer]:
    """Give the score first, then the gain, and then the figures of books that work with entropy."""
    measured = two_way(scored)
    own, score = measured[scored.criterion], number_text(scored.score)
    yield RightAnswer("the score", scored.score, _scores_by_hand(own))
    name = "the information gain" if scored.criterion == "entropy" else "the gain"
    yield RightAnswer(name, scored.gain, _gains_by_hand(own), f" The score is {score}.")
    if "entropy" not in measured:
        return
    entropy, levels = measured["entropy"], by_level(scored) if scored.best_of_feature else None
    if entropy is not own:
        remark = f" This tree is grown by {scored.problem.criterion.title}, with a score of {score}."
        yield RightAnswer("the information gain", entropy.gain, _gains_by_hand(entropy), remark)
    if levels:  # someone who names only a feature is probably working as ID3 does
        gains = _gains_by_hand(levels.measured["entropy"])
        remark = f" CART splits in two, which gives {number_text(entropy.gain)}."
        yield RightAnswer("ID3's information gain", levels.information_gain, gains, remark, by_level=True)
        ratios = frozenset(
            gain / each for gain in gains for each in _roundings(levels.split_information) if each
        )
        yield RightAnswer(
            "C4.5's gain ratio", levels.gain_ratio, ratios, " CART uses no ratio.", by_level=True
        )


def _roundings(figure: float) -> set[float]:
    return {half_up(figure, decimals) for decimals in HAND_DECIMALS}


def _scores_by_hand(measured: Measured) -> frozenset[float]:
    """A student may round each branch's impurity, then each weighted term, and then their sum."""
    sums, node = {measured.score}, measured.node
    for decimals in HAND_DECIMALS if measured.known.rows == node.rows else ():
        terms = [
            half_up(branch.impurity, decimals) * (branch.weight / node.weight if node.counts else 1)
            for branch in measured.branches
        ]
        sums |= {sum(terms), sum(half_up(term, decimals) for term in terms)}
    return frozenset(rounded for each in sums for rounded in _roundings(each))


def _gains_by_hand(measured: Measured) -> frozenset[float]:
    befores, afters = _roundings(measured.node.impurity), _scores_by_hand(measured)
    return frozenset(before - after for before in befores for after in afters)
