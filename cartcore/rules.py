"""The questions that a node can ask, and which side a row takes. `routing` asks many of them at once."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from .features import Bools, Feature, Ints
from .record import Record
from .text import exact_text

UNANSWERED, YES, NO = range(3)
_LIKE_A_RULE = re.compile(r"\A[<>=≤≥≠{]|\A!=|[?}]\Z|\sor blank\Z")


class RuleParts(NamedTuple):
    """These are one side of a rule, in words: "age", "≤", "54.5", "or blank"."""

    feature: str
    operator: str  # ≤, >, =, "in", "is" or "is not"
    value: str
    blanks: str = ""  # "or blank", where the rule sends the blanks to this side

    @property
    def condition(self) -> str:
        """All but the feature."""
        return f"{self.operator} {self.value} {self.blanks}".removesuffix(" ")


class _Worded(ABC):
    __slots__ = ()

    @abstractmethod
    def parts(self, yes: bool = True) -> RuleParts: ...

    def text(self, yes: bool = True) -> str:
        parts = self.parts(yes)
        return f"{parts.feature} {parts.condition}"

    def __str__(self) -> str:
        return self.text()


@dataclass(frozen=True, slots=True)
class Threshold(_Worded):
    """A row answers yes, and goes left, when `feature <= threshold`."""

    feature: str
    threshold: float
    blanks_left: bool = False
    blanks_learned: bool = False  # the node had blanks, so their side is part of the question
    printed: str = ""  # a short form that divides the node's rows alike

    def ask(self, feature: Feature, rows: Ints) -> tuple[Bools, Bools]:
        """Which rows answer yes, and which can answer at all."""
        values = feature.values[rows]
        return values <= self.threshold, ~np.isnan(values)

    def parts(self, yes: bool = True) -> RuleParts:
        value = self.printed or exact_text(self.threshold)
        return RuleParts(self.feature, "≤" if yes else ">", value, _blanks_text(self, yes))


@dataclass(frozen=True, slots=True)
class Subset(_Worded):
    """A row answers yes for `levels` and no for `others`. A level in neither goes as a blank does."""

    feature: str
    levels: tuple[str, ...]
    others: tuple[str, ...] = ()
    blanks_left: bool = False
    blanks_learned: bool = False

    def ask(self, feature: Feature, rows: Ints) -> tuple[Bools, Bools]:
        # fmin turns each NaN into the spare last position.
        given = self.answers(feature)[np.fmin(feature.values[rows], len(feature.levels)).astype(np.intp)]
        return given == YES, given != UNANSWERED

    def answers(self, feature: Feature) -> Ints:
        """YES, NO or UNANSWERED for each of the feature's levels, and last for a blank."""
        answers = np.zeros(len(feature.levels) + 1, dtype=np.int8)
        for answer, levels in ((YES, self.levels), (NO, self.others)):
            for level in levels:
                if level in feature.position_of:
                    answers[feature.position_of[level]] = answer
        return answers

    def sides(self, feature: Feature) -> tuple[Ints, Bools]:
        """Return the positions of the levels that have an answer, in order, and mark those that answer no."""
        answers = self.answers(feature)
        codes = np.flatnonzero(answers != UNANSWERED)
        return codes, answers[codes] == NO

    def parts(self, yes: bool = True, stored: bool = False) -> RuleParts:
        levels = self.levels if yes else self.others
        listed = ", ".join(level_text(level, len(levels) > 1, stored) for level in levels)
        operator, value = ("=", listed) if len(levels) == 1 else ("in", f"{{{listed}}}")
        return RuleParts(self.feature, operator, value, _blanks_text(self, yes))


@dataclass(frozen=True, slots=True)
class Blank(_Worded):
    """A blank answers yes, and every level or number answers no."""

    feature: str
    levels: ClassVar[tuple[str, ...]] = ()
    blanks_left: ClassVar[bool] = True
    blanks_learned: ClassVar[bool] = True

    def ask(self, feature: Feature, rows: Ints) -> tuple[Bools, Bools]:
        return np.isnan(feature.values[rows]), np.ones(len(rows), dtype=bool)

    def parts(self, yes: bool = True) -> RuleParts:
        return RuleParts(self.feature, "is" if yes else "is not", "blank")


Rule = Threshold | Subset | Blank


def level_text(level: str, listed: bool = False, stored: bool = False) -> str:
    """Write a level for a rule, in quotes if it could be taken for a part of the rule, as "<= 3" could.

    Programs compare the text that is `stored` in a tree's JSON, so there only a comma ever brings quotes.
    """
    is_unclear = (not stored and _LIKE_A_RULE.search(level)) or (listed and "," in level)
    return f'"{level}"' if is_unclear else level


def _blanks_text(rule: Threshold | Subset, yes: bool) -> str:
    return "or blank" if rule.blanks_learned and rule.blanks_left == yes else ""


@dataclass(frozen=True, slots=True)
class Surrogate:
    """A surrogate is a question on another feature that imitates a split, for rows that cannot answer it."""

    rule: Threshold | Subset
    flipped: bool  # its yes stands for the split's no
    agreed: int
    asked: int  # rows that could answer the split
    majority: int  # what sending them all to the larger side would get right

    @property
    def agreement(self) -> float:
        return self.agreed / self.asked

    @property
    def adjusted_agreement(self) -> float:
        return (self.agreed - self.majority) / (self.asked - self.majority)


BY_RULE, BY_DEFAULT = 0, -1


class Split(Record, frozen=True):
    """A split is a rule, and what becomes of the rows that cannot answer it."""

    rule: Rule
    surrogates: tuple[Surrogate, ...] = ()

    def route(self, columns: Mapping[str, Feature], rows: Ints) -> tuple[Bools, Ints]:
        """Which rows go left, and what decided each: BY_RULE, a surrogate's number from 1, or BY_DEFAULT."""
        left, answered = self.rule.ask(columns[self.rule.feature], rows)
        decided_by = np.zeros(len(rows), dtype=np.int64)
        waiting = (~answered).nonzero()[0]
        if not len(waiting):
            return left, decided_by
        for number, surrogate in enumerate(self.surrogates, start=1):
            yes, answered = surrogate.rule.ask(columns[surrogate.rule.feature], rows[waiting])
            left[waiting], decided_by[waiting] = yes != surrogate.flipped, number
            waiting = waiting[~answered]
        left[waiting], decided_by[waiting] = self.rule.blanks_left, BY_DEFAULT
        return left, decided_by
