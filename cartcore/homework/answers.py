"""Compare the number that a student got with a split's score and, if it is wrong, find the likely slip."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from ..errors import RuleError
from ..text import IMPURITY_NAMES, number_text
from .scoring import Scored
from .values import number_readings

CLOSE = 0.01  # within this share of the score, early rounding is the likely cause
ROUNDING = 1e-9


class Slip(StrEnum):
    PARENT = "parent"
    GAIN = "gain"
    UNWEIGHTED = "unweighted"
    SUMMED = "summed"
    AVERAGED = "averaged"
    ONE_SIDE = "one_side"
    MEAN_FOR_SUM = "mean_for_sum"
    WITHOUT_ONE_MINUS = "without_one_minus"
    NATURAL_LOG = "natural_log"
    COMMON_LOG = "common_log"
    SIGN = "sign"
    ROUNDED_EARLY = "rounded_early"


@dataclass(frozen=True, slots=True)
class Verdict:
    right: bool
    slip: Slip | None  # None for a right answer, and for a wrong one that fits no usual slip
    typed: float
    sentence: str


@dataclass(frozen=True, slots=True)
class _Typed:
    value: float
    last_digit: float  # the worth of a 1 in the last place typed; 0 for a fraction, which is exact

    def stands_for(self, figure: float) -> bool:
        """Whether this is the figure, rounded or cut short."""
        slack = ROUNDING * abs(figure)
        # 0 and 1 are roundings of every Gini, and say nothing.
        telling = (self.last_digit < 1 or abs(figure) >= 1) and (self.value != 0 or self.last_digit < 0.1)
        step = self.last_digit if telling else 0.0
        short_by = (figure - self.value) * math.copysign(1, figure)
        cut_short = 0 <= short_by < step - slack
        return cut_short or abs(short_by) <= step / 2 + slack


@dataclass(frozen=True, slots=True)
class _Mistake:
    slip: Slip
    figure: float
    what: str
    remedy: str


def check_answer(scored: Scored, typed: str) -> Verdict:
    """`typed` is a decimal, a fraction such as 17/30, or a percentage."""
    readings, score = _read(typed), number_text(scored.score)
    fitting = [
        (each, mistake)
        for mistake in _mistakes(scored)
        for each in readings
        if each.stands_for(mistake.figure)
    ]
    fitting = [pair for pair in fitting if not math.isclose(pair[1].figure, scored.score)]
    fitting.sort(key=lambda pair: float(f"{abs(pair[0].value - pair[1].figure):.9f}"))
    for each in readings:
        if each.stands_for(scored.score):
            doubt = f" With so few digits it could also be {fitting[0][1].what}." if fitting else ""
            return Verdict(True, None, each.value, f"Right: the score is {score}.{doubt}")
    if fitting:
        each, mistake = fitting[0]
        sentence = f"That looks like {mistake.what}. {mistake.remedy} The score is {score}."
        return Verdict(False, mistake.slip, each.value, sentence)
    for each in readings:
        if math.isclose(each.value, scored.score, rel_tol=CLOSE):
            sentence = (
                f"Close: the score is {score}. You may have rounded along the way, or miscopied a number."
            )
            return Verdict(False, Slip.ROUNDED_EARLY, each.value, sentence)
    sentence = (
        f"The score is {score}, and your number fits none of the usual slips. Check the rows first: "
        f"{scored.yes.summary.rows:,} on the yes side and {scored.no.summary.rows:,} on the no side."
    )
    return Verdict(False, None, readings[-1].value, sentence)


def _read(typed: str) -> list[_Typed]:
    text = str(typed).strip().lstrip("=≈~ ").removesuffix("...").removesuffix("…")
    scale = Decimal(100 if text.endswith("%") else 1)
    above, line, below = text.removesuffix("%").replace("÷", "/").partition("/")
    readings = [
        _Typed(float(top / scale), float(Decimal((0, (1,), int(top.as_tuple().exponent))) / scale))
        for top in number_readings(above)
    ]
    if line:
        bottoms = [float(bottom) for bottom in number_readings(below)]
        readings = [_Typed(top.value / bottom, 0) for top in readings for bottom in bottoms if bottom]
    if not readings or not all(math.isfinite(each.value + each.last_digit) for each in readings):
        raise RuleError(
            f'"{typed}" is not a number. Type a decimal, a fraction such as 17/30, or a percentage.'
        )
    return readings


def _mistakes(scored: Scored) -> Iterator[_Mistake]:
    """What each usual slip would give for this split, the commonest first."""
    name = IMPURITY_NAMES[scored.criterion]
    classes = bool(scored.node.counts)
    combine = "Weight each side by its share of the rows, then add." if classes else "Add the two sides."
    yield _Mistake(
        Slip.PARENT, scored.node.impurity, f"the {name} of the node before the split", "Score its two sides."
    )
    yield _Mistake(Slip.GAIN, scored.gain, "the gain", f"The gain is the node's {name} minus the score.")
    yield from (_class_mistakes if classes else _regression_mistakes)(scored, name, combine)
    for side in (scored.yes, scored.no):
        what = f"the {name} of one side only ({side.text})"
        yield _Mistake(Slip.ONE_SIDE, side.summary.impurity, what, combine)
        if classes:
            yield _Mistake(Slip.ONE_SIDE, side.summary.cost / scored.node.weight, what, combine)


def _class_mistakes(scored: Scored, name: str, combine: str) -> Iterator[_Mistake]:
    both = scored.yes.summary.impurity + scored.no.summary.impurity
    yield _Mistake(Slip.UNWEIGHTED, both / 2, f"the unweighted average of the two sides' {name}", combine)
    if scored.criterion == "gini":
        yield _Mistake(Slip.WITHOUT_ONE_MINUS, 1 - scored.score, "Σp² without the 1 −", "Gini is 1 − Σp².")
    else:
        bits = "Entropy is in bits here, so use log₂."
        yield _Mistake(Slip.NATURAL_LOG, scored.score * math.log(2), "entropy by the natural logarithm", bits)
        yield _Mistake(
            Slip.COMMON_LOG, scored.score * math.log10(2), "entropy by logarithms to base 10", bits
        )
        yield _Mistake(Slip.SIGN, -scored.score, "entropy without its minus sign", "Entropy is −Σp log₂ p.")
    yield _Mistake(Slip.SUMMED, both, f"the two sides' {name} added without weights", combine)


def _regression_mistakes(scored: Scored, name: str, combine: str) -> Iterator[_Mistake]:
    sides, rows = (scored.yes.summary, scored.no.summary), scored.node.rows
    mean = "mean squared error (MSE)" if scored.criterion == "squared_error" else "mean absolute error (MAE)"
    keep_sums = f"The {name} is a sum, so do not divide by the rows."
    means = sum(side.cost / side.rows for side in sides)
    yield _Mistake(Slip.MEAN_FOR_SUM, scored.score / rows, f"the {mean}", keep_sums)
    yield _Mistake(Slip.MEAN_FOR_SUM, means, f"the sum of the two sides' {mean}", keep_sums)
    yield _Mistake(Slip.UNWEIGHTED, means / 2, f"the unweighted average of the two sides' {mean}", keep_sums)
    yield _Mistake(
        Slip.PARENT, scored.node.cost / rows, f"the {mean} of the node before the split", keep_sums
    )
    yield _Mistake(Slip.UNWEIGHTED, scored.score / 2, f"the average of the two sides' {name}", combine)
    weighted = sum(side.cost * side.rows for side in sides) / rows
    yield _Mistake(Slip.AVERAGED, weighted, f"the two sides' {name} weighted by their rows", combine)
