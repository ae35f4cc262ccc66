"""Each measure of a tree's predictions: its value, its meaning, its arithmetic and where to see it."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import starmap
from typing import Generic, TypeVar

import numpy as np

from cartcore.evaluate import ClassMetrics, RegressionMetrics
from cartcore.features import Floats
from cartcore.text import number_text, percent_text

from ...display.markup import Child, Element, el, shortened
from ...display.panel import Mark
from ...display.words.maths import (
    MINUS,
    PLUS,
    TIMES,
    abridged,
    ends,
    fraction,
    joined,
    number,
    percentage,
    ratio,
    result,
    squared,
)
from .fit_quality import band_marks, cell_mark, class_mark, predicted_mark

M = TypeVar("M", ClassMetrics, RegressionMetrics)
MOST_TERMS = 4


class Measure(ABC, Generic[M]):
    name: str
    meaning: str  # follows the name in a sentence
    undefined = ""  # why it may have no value

    @abstractmethod
    def value(self, metrics: M) -> float: ...

    @abstractmethod
    def working(self, metrics: M) -> list[Child]: ...

    def marks(self, metrics: M) -> list[Mark]:
        return []

    def text(self, metrics: M) -> str:
        value = self.value(metrics)
        if math.isnan(value):
            return "–"
        return percent_text(value, 1) if isinstance(metrics, ClassMetrics) else number_text(value)

    def formula(self, metrics: M) -> Element:
        value = self.value(metrics)
        if math.isnan(value):
            return el("span", self.undefined)
        outcome = percentage(value) if isinstance(metrics, ClassMetrics) else result(value)
        return el("math", *self.working(metrics), *outcome)


class Accuracy(Measure[ClassMetrics]):
    name, meaning = "Accuracy", "is the share of rows predicted rightly"

    def value(self, metrics: ClassMetrics) -> float:
        return metrics.accuracy

    def working(self, metrics: ClassMetrics) -> list[Child]:
        right = _sum([number(count) for count in metrics.confusion.diagonal().tolist()])
        return [fraction(right, number(metrics.rows))]

    def marks(self, metrics: ClassMetrics) -> list[Mark]:
        return [cell_mark(position) for position in range(len(metrics.classes))]


class OfOneClass(Measure[ClassMetrics]):
    title: str

    def __init__(self, position: int, label: object) -> None:
        self.position, self.name = position, f"{self.title} of {shortened(str(label), 40)}"


class Recall(OfOneClass):
    title = "Recall"
    meaning, undefined = "is the share of that class's rows that are found", "no rows of this class"

    def value(self, metrics: ClassMetrics) -> float:
        return float(metrics.recalls[self.position])

    def working(self, metrics: ClassMetrics) -> list[Child]:
        counts = metrics.confusion[self.position]
        return [ratio(int(counts[self.position]), int(counts.sum()))]

    def marks(self, metrics: ClassMetrics) -> list[Mark]:
        return [class_mark(self.position)]


class Precision(OfOneClass):
    title = "Precision"
    meaning = "is the share of that class's predictions that are right"
    undefined = "this class is never predicted"

    def value(self, metrics: ClassMetrics) -> float:
        return float(metrics.precisions[self.position])

    def working(self, metrics: ClassMetrics) -> list[Child]:
        counts = metrics.confusion[:, self.position]
        return [ratio(int(counts[self.position]), int(counts.sum()))]

    def marks(self, metrics: ClassMetrics) -> list[Mark]:
        return [predicted_mark(self.position)]


class F1(OfOneClass):
    title = "F1"
    meaning = "joins precision and recall: twice the right ones, over its rows plus its predictions"
    undefined = "this class has no rows and is never predicted"

    def value(self, metrics: ClassMetrics) -> float:
        return float(metrics.f1s[self.position])

    def working(self, metrics: ClassMetrics) -> list[Child]:
        actual, predicted = metrics.confusion[self.position], metrics.confusion[:, self.position]
        twice = el("mrow", number(2), TIMES, number(int(actual[self.position])))
        return [fraction(twice, _sum([number(int(actual.sum())), number(int(predicted.sum()))]))]

    def marks(self, metrics: ClassMetrics) -> list[Mark]:
        return [class_mark(self.position), predicted_mark(self.position)]


class MacroF1(Measure[ClassMetrics]):
    name, meaning = "Macro F1", "is the mean of the classes' F1"

    def value(self, metrics: ClassMetrics) -> float:
        return metrics.macro_f1

    def working(self, metrics: ClassMetrics) -> list[Child]:
        return [_mean_share(metrics.f1s)]

    def marks(self, metrics: ClassMetrics) -> list[Mark]:
        return [cell_mark(position) for position in range(len(metrics.classes))]


class BalancedAccuracy(Measure[ClassMetrics]):
    name, meaning = "Balanced accuracy", "is the mean of the recalls, so a rare class counts in full"

    def value(self, metrics: ClassMetrics) -> float:
        return metrics.balanced_accuracy

    def working(self, metrics: ClassMetrics) -> list[Child]:
        return [_mean_share(metrics.recalls)]

    def marks(self, metrics: ClassMetrics) -> list[Mark]:
        return [class_mark(position) for position in range(len(metrics.classes))]


class Rmse(Measure[RegressionMetrics]):
    name, meaning = "RMSE", "is the root of the mean squared residual, so large misses count most"

    def value(self, metrics: RegressionMetrics) -> float:
        return metrics.rmse

    def working(self, metrics: RegressionMetrics) -> list[Child]:
        squares = [squared(number(size)) for size in _first_and_last(metrics.residuals)]
        return [el("msqrt", _mean(squares, len(metrics.actual)))]

    def marks(self, metrics: RegressionMetrics) -> list[Mark]:
        return band_marks(self.name, metrics.rmse)


class Mae(Measure[RegressionMetrics]):
    name, meaning = "MAE", "is the mean size of a residual"

    def value(self, metrics: RegressionMetrics) -> float:
        return metrics.mae

    def working(self, metrics: RegressionMetrics) -> list[Child]:
        return [_mean([number(size) for size in _first_and_last(metrics.residuals)], len(metrics.actual))]

    def marks(self, metrics: RegressionMetrics) -> list[Mark]:
        return band_marks(self.name, metrics.mae)


class RSquared(Measure[RegressionMetrics]):
    name, meaning = "R²", "is one minus the mean squared residual over the target's variance"
    undefined = "these rows all have one target"

    def value(self, metrics: RegressionMetrics) -> float:
        return 0.0 if abs(metrics.r2) < 1e-12 else metrics.r2

    def working(self, metrics: RegressionMetrics) -> list[Child]:
        return [number(1), MINUS, fraction(squared(number(metrics.rmse)), number(metrics.variance))]


def class_measures(metrics: ClassMetrics) -> list[Measure[ClassMetrics]]:
    classes = list(enumerate(metrics.classes))
    recalls, precisions, f1s = (starmap(kind, classes) for kind in (Recall, Precision, F1))
    return [Accuracy(), *recalls, BalancedAccuracy(), *precisions, *f1s, MacroF1()]


def regression_measures() -> list[Measure[RegressionMetrics]]:
    return [Rmse(), Mae(), RSquared()]


def _sum(terms: Sequence[Child], most: int = MOST_TERMS) -> Element:
    return el("mrow", *joined(abridged(ends(terms, most), len(terms)), PLUS))


def _mean_share(shares: Floats) -> Element:
    terms = [el("mn", percent_text(share, 1)) for share in shares if not np.isnan(share)]
    return fraction(_sum(terms, 3), number(len(terms)))


def _first_and_last(residuals: Floats) -> list[float]:
    sizes: list[float] = np.abs(residuals if len(residuals) <= 2 else residuals[[0, -1]]).tolist()
    return sizes


def _mean(terms: Sequence[Child], count: int) -> Element:
    return fraction(_sum(abridged(terms, count)), number(count))
