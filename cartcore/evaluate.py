"""How well a tree predicts some rows, beside a guess that asks no questions. Every row counts once."""

import math
from dataclasses import dataclass

import numpy as np

from .dataset import Dataset, Label, require_columns, require_dataset
from .errors import DataError
from .features import Floats, Ints
from .tree import Tree, require_tree


@dataclass(frozen=True, eq=False)
class ClassMetrics:
    classes: tuple[Label, ...]
    confusion: Ints  # [actual, predicted]

    @property
    def rows(self) -> int:
        return int(self.confusion.sum())

    @property
    def right(self) -> int:
        return int(self.confusion.trace())

    @property
    def wrong(self) -> int:
        return self.rows - self.right

    @property
    def accuracy(self) -> float:
        return self.right / self.rows

    @property
    def recalls(self) -> Floats:
        """Return the share of each class that is predicted rightly, or NaN if it has no rows here."""
        rows = self.confusion.sum(axis=1)
        return np.asarray(self.confusion.diagonal() / np.where(rows > 0, rows, np.nan))

    @property
    def precisions(self) -> Floats:
        """Return the share of each class's predictions that are right, or NaN if it has none."""
        predicted = self.confusion.sum(axis=0)
        return np.asarray(self.confusion.diagonal() / np.where(predicted > 0, predicted, np.nan))

    @property
    def f1s(self) -> Floats:
        """Return the harmonic mean of precision and recall, or NaN with no rows and no predictions."""
        both = self.confusion.sum(axis=0) + self.confusion.sum(axis=1)
        return np.asarray(2 * self.confusion.diagonal() / np.where(both > 0, both, np.nan))

    @property
    def macro_f1(self) -> float:
        return float(np.nanmean(self.f1s))

    @property
    def balanced_accuracy(self) -> float:
        return float(np.nanmean(self.recalls))


@dataclass(frozen=True, eq=False)
class RegressionMetrics:
    actual: Floats
    predicted: Floats

    @property
    def residuals(self) -> Floats:
        return self.actual - self.predicted

    @property
    def rss(self) -> float:
        return float(np.square(self.residuals).sum())

    @property
    def rmse(self) -> float:
        return math.sqrt(np.square(self.residuals).mean())

    @property
    def mae(self) -> float:
        return float(np.abs(self.residuals).mean())

    @property
    def variance(self) -> float:
        return float((self.actual - self.actual[0]).var())

    @property
    def r2(self) -> float:
        """Return the share of these rows' variance that is explained, or NaN if they have none."""
        variance = self.variance
        return 1 - float(np.square(self.residuals).mean()) / variance if variance else math.nan


Metrics = ClassMetrics | RegressionMetrics


@dataclass(frozen=True, eq=False)
class Evaluation:
    model: Metrics
    baseline: Metrics  # of always predicting `guess`
    guess: Label  # the training rows' commonest class or mean; their median under absolute deviation
    leaves: Ints  # the leaf that each row reaches


def evaluate(tree: Tree, data: Dataset) -> Evaluation:
    """`data` may be the training rows, held-out rows or another table with the same columns."""
    _require_alike(tree, data)
    other_levels = [each for each in tree.features if each.levels != data.columns[each.name].levels]
    columns = data.columns | {each.name: each.read(data.frame[each.name]) for each in other_levels}
    leaves, root = tree.apply(columns, len(data)), tree.nodes[0].summary
    predicted = tree.values[leaves]
    if not tree.classes:
        baseline = RegressionMetrics(data.y, np.full(len(data), root.value))
        return Evaluation(RegressionMetrics(data.y, predicted), baseline, root.value, leaves)
    classes = tuple(dict.fromkeys(tree.classes + data.classes))
    actual = np.array([classes.index(label) for label in data.classes])[data.y]
    commonest = int(np.argmax(root.counts))
    model = _tally(classes, actual, predicted.astype(np.int64))
    return Evaluation(model, _tally(classes, actual, commonest), classes[commonest], leaves)


def _tally(classes: tuple[Label, ...], actual: Ints, predicted: Ints | int) -> ClassMetrics:
    size = len(classes)
    return ClassMetrics(
        classes, np.bincount(actual * size + predicted, minlength=size**2).reshape(size, size)
    )


def _require_alike(tree: Tree, data: Dataset) -> None:
    require_tree(tree)
    require_dataset(data)
    if data.task != tree.task:
        raise DataError(f"The tree is for {tree.task}, but these rows are set up for {data.task}.")
    require_columns((feature.name for feature in tree.features), data.columns)
    for feature in tree.features:
        if (kind := data.columns[feature.name].kind) != feature.kind:
            raise DataError(f'"{feature.name}" was a {feature.kind} in training, but is a {kind} here.')
