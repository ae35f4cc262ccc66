"""One tree of a model, and the rows and targets that this tree was fitted on."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from ..dataset import Dataset, target_name
from ..errors import DataError, SettingsError
from ..features import Floats, Ints
from ..settings import row_count
from ..text import counted
from ..votes import member_position
from .model import Model, read_model
from .rows import ADVICE, fitted_names, require_rows
from .wrappers import is_boosted, is_forest

WEIGHTED = "The model was fitted with sample_weight, which is not replayed. Fit it without."
Which = int | tuple[int, int] | None  # a pair is a round of boosting and a class


@dataclass(frozen=True, eq=False)
class Member:
    model: Model
    data: Dataset  # every row and column, with this tree's targets
    rows: Ints  # those that the tree got, with repeats
    columns: Ints
    notes: tuple[str, ...] = ()


def member_of(estimator: Any, data: Dataset, which: Which) -> Member:
    if is_boosted(estimator):
        return _boosted_member(estimator, data, which)
    if is_forest(estimator):
        return _forest_member(estimator, data, which)
    if which is not None:
        raise SettingsError(f"A {type(estimator).__name__} is one tree. Leave out tree=.")
    model = read_model(estimator)
    if getattr(estimator, "class_weight", None) is None and np.any(model.weights != model.rows):
        raise DataError("The model was fitted with weights on its rows, which are not replayed.")
    require_rows(data, int(model.rows[0]))
    return Member(model, data, np.arange(len(data)), np.arange(model.width))


def other_causes(estimator: Any) -> str:
    """Advice for a single tree that X and y do not explain, if it shows signs of another cause."""
    if not hasattr(estimator, "tree_"):
        return ""
    tree, advice = estimator.tree_, ""
    is_weighted = np.any(tree.weighted_n_node_samples != tree.n_node_samples)
    has_coded_classes = np.asarray(getattr(estimator, "classes_", [0])).dtype.kind == "f"
    if is_weighted or has_coded_classes or isinstance(estimator.random_state, np.random.RandomState):
        advice += (
            " For a tree of a forest or of a boosted model, pass the whole model, and tree=0 or another."
        )
    if is_weighted:
        advice += " If it was fitted with sample_weight, fit it without. class_weight is fine."
    return advice


def member_note(which: Which, at: int, count: int) -> str:
    if which is None and count > 1:
        return f"The first of {count:,} trees. For another, pass tree=k, from 0 to {count - 1}."
    return f"This is tree={at}, of {counted(count, 'tree')}."


def _forest_member(forest: Any, data: Dataset, which: Which) -> Member:
    at = member_position(which, len(forest.estimators_))
    tree, rows = forest.estimators_[at], np.sort(forest.estimators_samples_[at])
    if forest.max_samples is None:
        require_rows(data, len(rows))
    elif rows[-1] >= len(data):
        raise DataError(f"The model was fitted on more than X's {counted(len(data), 'row')}. {ADVICE}")
    model = replace(read_model(tree), classes=data.classes)
    settings = replace(
        model.settings,
        min_samples_leaf=row_count(tree.min_samples_leaf, len(data)),
        min_samples_split=max(row_count(tree.min_samples_split, len(data)), 2),
    )
    repeated = model.weights  # the forest gives a row as much weight as it has repeats
    if data.classes:
        masses = model.values * model.weights[:, None]
        drawn = np.bincount(data.y[rows], minlength=len(data.classes))
        weights = np.ones(len(drawn))
        if getattr(forest, "class_weight", None) or tree.class_weight:
            weights = np.where(drawn * masses[0] > 0, masses[0] / np.maximum(drawn, 1), 1)
        by_class = None if np.allclose(weights, 1) else dict(zip(data.classes, weights.tolist(), strict=True))
        settings, repeated = replace(settings, class_weight=by_class), (masses / weights).sum(axis=1)
    if not np.isclose(repeated[0], len(rows)):
        raise DataError(WEIGHTED if settings.class_weight is None else f"y is not as it was. {ADVICE}")
    notes = [member_note(which, at, len(forest.estimators_))]
    if (distinct := len(np.unique(rows))) < len(data):
        notes.append(f"It drew {counted(len(rows), 'row')} at random, of which {distinct:,} are distinct.")
    columns = (
        forest.estimators_features_[at] if hasattr(forest, "estimators_features_") else range(model.width)
    )
    model = replace(model, settings=settings, rows=np.rint(repeated).astype(np.int64))
    return Member(model, data, rows, np.asarray(columns), tuple(notes))


def _boosted_member(boosted: Any, data: Dataset, which: Which) -> Member:
    if boosted.subsample < 1 or boosted.n_iter_no_change is not None:
        raise SettingsError(
            "This model keeps no record of which rows each tree got. "
            f"Fit it with subsample=1.0, n_iter_no_change=None, n_estimators={boosted.n_estimators_}."
        )
    rounds, per_round = boosted.estimators_.shape
    asked_round, asked_class = which if isinstance(which, tuple) and len(which) == 2 else (which, None)
    at = member_position(asked_round, rounds, "tree" if per_round == 1 else "round")
    place = member_position(asked_class, per_round)
    tree = boosted.estimators_[at, place]
    model = read_model(tree)
    if np.any(model.weights != model.rows):
        raise DataError(WEIGHTED)
    require_rows(data, int(model.rows[0]))
    cells = np.column_stack([feature.values for feature in data.features])
    x = pd.DataFrame(cells, columns=names) if (names := fitted_names(boosted)) else cells
    label = place if per_round > 1 else 1
    targets = (data.y == label).astype(np.float64) if data.classes else data.y
    residuals = _residuals(boosted, targets, _predicted_before(boosted, at, x, cells, label))
    notes = [member_note(which, at, rounds)]
    if per_round > 1:
        notes = [f"This is tree=({at}, {place}), of {counted(rounds, 'round')} with a tree for each class."]
    if boosted.loss != "squared_error":
        model = _with_mean_leaves(model, tree.apply(cells), residuals)
        notes.append("Leaves show the mean, which the model then replaces with a step of its own.")
    kind = "residual" if boosted.loss in ("squared_error", "log_loss") else "pseudo-residual"
    name = f"{kind} of {data.target}" + (f" = {data.classes[label]}" if data.classes else "")
    name = target_name(name, list(data.columns))
    data = replace(data, target=name, task="regression", y=residuals, classes=())
    return Member(model, data, np.arange(len(data)), np.arange(model.width), tuple(notes))


def _predicted_before(boosted: Any, at: int, x: Any, cells: Floats, label: int) -> Floats:
    """Return what the rounds before this one predict: a number, or the probability of one class."""
    classes = len(getattr(boosted, "classes_", ()))
    if at:
        stages = boosted.staged_predict_proba(x) if classes else boosted.staged_predict(x)
        predicted = next(islice(stages, at - 1, None))
    elif boosted.init_ == "zero":
        return np.full(len(cells), 1 / classes if classes else 0.0)
    else:
        start = boosted.init_.predict_proba if classes else boosted.init_.predict
        predicted = start(cells.astype(np.float32))
    return np.asarray(predicted[:, label] if classes else predicted, dtype=np.float64)


def _residuals(boosted: Any, y: Floats, predicted: Floats) -> Floats:
    """Return what the next tree is fitted to: minus the slope of the model's loss at each row."""
    miss: Floats = y - predicted
    match boosted.loss:
        case "absolute_error":
            return np.where(miss > 0, 1.0, -1.0)
        case "quantile":
            return np.where(miss >= 0, 0.0, -1.0) + float(boosted.alpha)
        case "huber":
            most = np.quantile(np.abs(miss), boosted.alpha, method="inverted_cdf")
            return np.asarray(np.clip(miss, -most, most))
        case "exponential":
            return np.asarray(np.sign(miss) * np.sqrt(np.abs(miss) / (1 - np.abs(miss))))
    return miss


def _with_mean_leaves(model: Model, leaves: Ints, residuals: Floats) -> Model:
    """Return the tree as it was grown. The model has since written its steps over the leaves' means."""
    is_leaf = model.children[:, 0] < 0
    means = np.bincount(leaves, residuals, minlength=len(model.rows)) / model.rows
    steps = {leaf: model.values.item(leaf) for leaf in np.flatnonzero(is_leaf).tolist()}
    return replace(model, values=np.where(is_leaf[:, None], means[:, None], model.values), leaf_steps=steps)
