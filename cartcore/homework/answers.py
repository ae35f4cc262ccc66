"""Compare the number that a student got with a split's score and gain. If it is wrong, find the slip."""

import math
from dataclasses import dataclass
from decimal import Decimal

from ..errors import RuleError
from ..reading.numbers import readings
from ..text import number_text
from .right_answers import RightAnswer, right_answers
from .scoring import Scored
from .slips import Mistake, Slip, mistakes

CLOSE = 0.01  # within this share of a right figure, early rounding is the likely cause
FORGIVEN = 0.05  # and within this share, it is ticked where it can be shown to be the cause
NEAR = 0.15
ROUNDING = 1e-9


@dataclass(frozen=True, slots=True)
class Verdict:
    right: bool
    slip: Slip | None  # None for a right answer, and for a wrong one that fits no usual slip
    typed: float
    sentence: str
    by_level: bool = False  # the number is about one branch for each level, and not about the split in two


@dataclass(frozen=True, slots=True)
class _TypedNumber:
    value: float
    last_digit: float  # the worth of a 1 in the last place typed; 0 for a fraction, which is exact

    @property
    def has_one_digit(self) -> bool:
        return abs(self.value) < 9.5 * self.last_digit

    def equals(self, figure: float) -> bool:
        return math.isclose(self.value, figure, rel_tol=ROUNDING, abs_tol=1e-300)

    def rounds(self, figure: float) -> bool:
        return abs(figure - self.value) <= self._step(figure) / 2 + ROUNDING * abs(figure)

    def cuts_short(self, figure: float) -> bool:
        short_by = (figure - self.value) * math.copysign(1, figure)
        return 0 <= short_by < self._step(figure) - ROUNDING * abs(figure)

    def _step(self, figure: float) -> float:
        """0 and 1 are roundings of every Gini, so they stand only for themselves."""
        says_nothing = self.last_digit >= 1 > abs(figure) or (self.value == 0 and self.last_digit >= 0.1)
        return 0.0 if says_nothing else self.last_digit


def check_answer(scored: Scored, typed: str) -> Verdict:
    """Mark `typed`, which is a decimal, a fraction such as 17/30, or a percentage.

    It is right if it is the score or a gain. A rounding needs two digits or more that no slip also gives.
    """
    answers = list(right_answers(scored))
    slips = [
        slip
        for slip in mistakes(scored)
        if not any(math.isclose(slip.figure, answer.figure) for answer in answers)
    ]
    verdicts = [_judge(scored, reading, answers, slips) for reading in _read(typed)]
    # "1,250" has two readings. Take the one that makes most sense.
    return min(reversed(verdicts), key=lambda verdict: (not verdict.right, verdict.slip is None))


def _judge(scored: Scored, typed: _TypedNumber, answers: list[RightAnswer], slips: list[Mistake]) -> Verdict:
    if typed.has_one_digit:  # 0.1 is a rounding of 0.05, but hardly a sign of it
        slips = [each for each in slips if math.isclose(typed.value, each.figure, rel_tol=NEAR)]
        answers = answers[:1] + [
            each for each in answers[1:] if math.isclose(typed.value, each.figure, rel_tol=NEAR)
        ]
    rounded = [each for each in slips if typed.rounds(each.figure)]
    if tick := _tick(typed, answers, is_telling=not rounded and not typed.has_one_digit):
        return tick
    # Books round as they go, and print 0.246 for 0.2467. So a slip's figure may be cut short too.
    fitting = rounded or [each for each in slips if typed.cuts_short(each.figure)]
    for answer in answers:
        is_cut_short = typed.cuts_short(answer.figure) and (answer is answers[0] or not rounded)
        if typed.rounds(answer.figure) or is_cut_short:
            how = "rounded" if typed.rounds(answer.figure) else "cut short"
            other = f", but it could also be {fitting[0].what}" if fitting else ""
            sentence = f"That could be {answer.name} {how}{other}. Give more digits, and round the last one."
            return Verdict(False, Slip.TOO_FEW_DIGITS, typed.value, sentence, answer.by_level)
    score = number_text(scored.score)
    if fitting:
        first = fitting[0]
        by_level = first.slip == Slip.BRANCH_FOR_EACH_LEVEL
        sentence = f"That looks like {first.what}. {first.remedy}" + (
            "" if by_level else f" The score is {score}."
        )
        return Verdict(False, first.slip, typed.value, sentence, by_level)
    for answer in answers:
        if math.isclose(typed.value, answer.figure, rel_tol=CLOSE) or any(map(typed.rounds, answer.by_hand)):
            sentence = f"Close: {answer.statement} You may have rounded too early, or miscopied a number."
            return Verdict(False, Slip.ROUNDED_EARLY, typed.value, sentence, answer.by_level)
    sentence = (
        f"The score is {score} and the gain {number_text(scored.gain)}. "
        "Your number fits none of the usual slips. Check the rows first: "
        f"{scored.yes.summary.rows:,} on the yes side and {scored.no.summary.rows:,} on the no side."
    )
    return Verdict(False, None, typed.value, sentence)


def _tick(typed: _TypedNumber, answers: list[RightAnswer], is_telling: bool) -> Verdict | None:
    """A rounded number is telling if it has two digits or more, and no slip gives it too."""
    for answer in answers:
        if typed.equals(answer.figure) or (is_telling and typed.rounds(answer.figure)):
            return Verdict(True, None, typed.value, f"Right: {answer.statement}", answer.by_level)
    for answer in answers if is_telling else ():
        is_near = math.isclose(typed.value, answer.figure, rel_tol=FORGIVEN)
        if is_near and any(map(typed.rounds, answer.by_hand)):
            sentence = f"Right, apart from rounding along the way: {answer.statement}"
            return Verdict(True, None, typed.value, sentence, answer.by_level)
    return None


def _read(typed: str) -> list[_TypedNumber]:
    text = str(typed).strip().lstrip("=≈~ ").removesuffix("...").removesuffix("…")
    scale = Decimal(100 if text.endswith("%") else 1)
    above, line, below = text.removesuffix("%").replace("÷", "/").partition("/")
    found = [
        _TypedNumber(float(top / scale), float(Decimal((0, (1,), int(top.as_tuple().exponent))) / scale))
        for top in readings(above)
    ]
    if line:
        bottoms = [float(bottom) for bottom in readings(below)]
        found = [_TypedNumber(top.value / bottom, 0) for top in found for bottom in bottoms if bottom]
    if not found or not all(math.isfinite(each.value + each.last_digit) for each in found):
        raise RuleError(
            f'"{typed}" is not a number. Type a decimal, a fraction such as 17/30, or a percentage.'
        )
    return found
