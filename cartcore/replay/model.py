"""A fitted scikit-learn tree in our terms, or the reason why it cannot be replayed."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..criteria import CRITERIA_BY_NAME
from ..dataset import Label
from ..errors import DataError, SettingsError
from ..features import Bools, Floats, Ints
from ..settings import Settings
from ..tree import Tree

# The trees inside gradient boosting name "friedman_mse", which ranks splits as squared error does.
OUR_CRITERIA = {"log_loss": "entropy", "friedman_mse": "squared_error"}


@dataclass(frozen=True, eq=False)
class Model:
    """A copy, so that fitting the estimator again changes nothing. The arrays go by the model's node ids."""

    settings: Settings
    classes: tuple[Label, ...]
    names: tuple[str, ...]  # empty if it was fitted on an array
    width: int  # the number of features
    features_drawn: int  # at each node
    random_thresholds: bool
    ccp_alpha: float
    min_weight_fraction_leaf: float
    children: Ints  # left and right; negative at a leaf
    columns: Ints
    thresholds: Floats  # for float64 values; infinite where the blanks are parted from the rest
    blanks_left: Bools
    rows: Ints
    weights: Floats
    impurities: Floats  # per row
    values: Floats  # each class's share, or the prediction
    depths: Ints

    def is_leaf(self, node: int) -> bool:
        return bool(self.children[node, 0] < 0)

    @property
    def leaves(self) -> int:
        return (len(self.rows) + 1) // 2

    @property
    def depth(self) -> int:
        return int(self.depths.max())

    def down_to(self, depth: int) -> "Model":
        """With leaves at this depth. `leaves` and `depth` still describe the whole model."""
        settings = replace(self.settings, max_depth=depth)
        if depth >= self.depth:
            return self
        children = np.where(self.depths[:, None] < depth, self.children, -1)
        return replace(self, settings=settings, children=children)


def read_model(estimator: Any) -> Model:
    _require_one_fitted_tree(estimator)
    _refuse_what_we_lack(estimator)
    tree = estimator.tree_
    classes = tuple(np.asarray(getattr(estimator, "classes_", [])).tolist())
    return Model(
        settings=_settings(estimator, classes),
        classes=classes,
        names=tuple(map(str, getattr(estimator, "feature_names_in_", ()))),
        width=int(tree.n_features),
        features_drawn=int(estimator.max_features_),
        random_thresholds=estimator.splitter == "random",
        ccp_alpha=float(estimator.ccp_alpha),
        min_weight_fraction_leaf=float(estimator.min_weight_fraction_leaf),
        children=np.column_stack([tree.children_left, tree.children_right]),
        columns=np.array(tree.feature),
        thresholds=float64_thresholds(tree.threshold),
        blanks_left=np.array(tree.missing_go_to_left, dtype=bool),
        rows=np.array(tree.n_node_samples),
        weights=np.array(tree.weighted_n_node_samples),
        impurities=np.array(tree.impurity),
        values=np.array(tree.value[:, 0]),
        depths=tree.compute_node_depths() - 1,
    )


def float64_thresholds(thresholds: Floats) -> Floats:
    """The model rounds a value to float32 before it compares. These send every unrounded value the same way.

    Each is the largest float64 that rounds to a float32 at or below the model's threshold.
    """
    below = thresholds.astype(np.float32)
    below = np.where(below > thresholds, np.nextafter(below, np.float32(-np.inf)), below)
    above = np.nextafter(below, np.float32(np.inf))
    halfway = (below.astype(np.float64) + above) / 2
    return np.where(halfway.astype(np.float32) == below, halfway, np.nextafter(halfway, -np.inf))


def _require_one_fitted_tree(estimator: Any) -> None:
    name = type(estimator).__name__
    if isinstance(estimator, type):
        raise DataError(f"{estimator.__name__} is a class. Make a model from it, and fit that first.")
    if hasattr(estimator, "named_steps"):
        raise DataError(
            f"A {name} changes the rows before its tree sees them. Pass its last step, and the rows as that "
            "step got them: pipeline[-1], pipeline[:-1].transform(X), y."
        )
    if hasattr(estimator, "best_estimator_"):
        raise DataError(f"A {name} tries many models. Pass the one that it chose: its best_estimator_.")
    if hasattr(estimator, "estimators_") or hasattr(estimator, "n_estimators"):
        raise DataError(f"A {name} is many trees, each with its own rows or weights. Pass a single tree.")
    if isinstance(getattr(estimator, "tree_", None), Tree):
        raise DataError(f"A {name} is our own tree. Use its tree_, or grow a cartcore.Trace to watch it.")
    if not hasattr(estimator, "splitter"):
        raise DataError(f"Expected a fitted DecisionTreeClassifier or DecisionTreeRegressor, not {name}.")
    if not hasattr(estimator, "tree_"):
        raise DataError(f"This {name} is not fitted. Call its fit(X, y) first.")


def _refuse_what_we_lack(estimator: Any) -> None:
    tree = estimator.tree_
    if tree.n_outputs > 1:
        raise DataError(f"The model has {tree.n_outputs} outputs. Only a tree with one target is replayed.")
    if np.any(getattr(estimator, "is_categorical_", None)):
        raise DataError(
            "The model has categorical splits, which came after scikit-learn 1.9 and are not replayed. "
            "Fit it on encoded columns, or use cartcore.estimators, which split categories."
        )
    if np.any(getattr(estimator, "monotonic_cst", None)):
        raise SettingsError("monotonic_cst changes the predictions of leaves. Fit the model without it.")
    is_weighted = np.any(tree.weighted_n_node_samples != tree.n_node_samples)
    if is_weighted and getattr(estimator, "class_weight", None) is None:
        raise DataError(
            "The model was fitted with sample_weight, as a tree of a forest also is, and such weights "
            "are not replayed. Fit it without them. class_weight is fine."
        )


def _settings(estimator: Any, classes: tuple[Label, ...]) -> Settings:
    criterion = OUR_CRITERIA.get(estimator.criterion, estimator.criterion)
    if criterion not in CRITERIA_BY_NAME:
        ours = "gini, entropy or log_loss" if classes else "squared_error or absolute_error"
        raise SettingsError(f"The model's criterion is {criterion!r}, which we lack. Fit it with {ours}.")
    weights = getattr(estimator, "class_weight", None)
    if isinstance(weights, dict):
        weights = {label: weights[label] for label in classes if label in weights}
    return Settings(
        criterion=criterion,
        max_depth=estimator.max_depth,
        min_samples_split=estimator.min_samples_split,
        min_samples_leaf=estimator.min_samples_leaf,
        max_leaf_nodes=estimator.max_leaf_nodes,
        min_impurity_decrease=estimator.min_impurity_decrease,
        class_weight=weights,
        require_gain=False,  # scikit-learn also makes a split that gains nothing
    )
