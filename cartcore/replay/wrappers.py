"""Find the tree or the ensemble inside a search or a pipeline, or say why there is none to replay."""

from dataclasses import dataclass
from typing import Any

from ..errors import DataError
from ..text import number_text
from ..tree import Tree

ONE_TREE = "DecisionTreeClassifier or DecisionTreeRegressor"


@dataclass(frozen=True)
class Unwrapped:
    steps: tuple[Any, ...]  # what the rows pass through before `estimator` gets them
    estimator: Any
    notes: tuple[str, ...]


def unwrap(model: Any) -> Unwrapped:
    steps: list[Any] = []
    notes, path = [], "model"
    if isinstance(model, type):
        raise DataError(f"{model.__name__} is a class. Make a model from it, and fit that first.")
    while True:
        if hasattr(model, "named_steps"):
            steps += [step for _, step in model.steps[:-1]]
            model, path = model.steps[-1][1], f"{path}[-1]"
        elif hasattr(model, "best_estimator_"):
            chosen = ", ".join(map(_setting_text, model.best_params_.items()))
            notes.append(f"The search's best model: {chosen or 'the only one'}.")
            model, path = model.best_estimator_, f"{path}.best_estimator_"
        else:
            _require_trees(model, path)
            return Unwrapped(tuple(steps), model, tuple(notes))


def _setting_text(setting: tuple[str, object]) -> str:
    """A search names a pipeline's setting after its step, as in tree__max_depth."""
    name, value = setting
    return f"{name.rpartition('__')[2]}={number_text(value) if isinstance(value, float) else value}"


def is_tree(estimator: Any) -> bool:
    return hasattr(estimator, "splitter")


def is_boosted(estimator: Any) -> bool:
    return hasattr(estimator, "subsample") and hasattr(estimator, "ccp_alpha")


def is_forest(estimator: Any) -> bool:
    """Random forests, extra trees and bagging all keep each tree's draw of rows."""
    return hasattr(type(estimator), "estimators_samples_")


def _require_trees(model: Any, path: str) -> None:
    name = type(model).__name__
    if hasattr(model, "best_params_"):
        raise DataError(f"This {name} kept no model. Fit it with refit=True.")
    if isinstance(getattr(model, "tree_", None), Tree):
        raise DataError(f"A {name} is our own tree. For its picture, use cartapp.show({path}.tree_).")
    is_known = is_tree(model) or is_forest(model) or is_boosted(model) or hasattr(model, "refit")
    if is_known and not hasattr(model, "n_features_in_"):
        raise DataError(f"This {name} is not fitted. Call {path.partition('[')[0]}.fit(X, y) first.")
    if (outputs := getattr(model, "n_outputs_", 1)) > 1:
        raise DataError(f"The model has {outputs} outputs. Fit it on one column of y.")
    if is_tree(model) or is_boosted(model):
        return
    if is_forest(model):
        if not is_tree(member := model.estimators_[0]):
            raise DataError(f"This {name} is made of {type(member).__name__}. Fit it with a {ONE_TREE}.")
    elif "Boost" in name or hasattr(model, "n_estimators"):
        kind = "Classifier" if hasattr(model, "classes_") else "Regressor"
        raise DataError(f"The trees of {name} are not replayed. Fit scikit-learn's GradientBoosting{kind}.")
    else:
        raise DataError(f"Expected a tree, a forest or a boosted model, not {name}. Fit a {ONE_TREE}.")
