"""A fitted scikit-learn tree in our terms, or the reason why it cannot be replayed."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ..criteria import CRITERIA_BY_NAME
from ..dataset import Label
from ..errors import DataError, SettingsError
from ..features import Bools, Floats, Ints
from ..rules import Subset
from ..settings import Settings
from .scaling import Scaling

# The trees inside gradient boosting name "friedman_mse", which ranks splits as squared error does.
OUR_CRITERIA = {"log_loss": "entropy", "friedman_mse": "squared_error"}


@dataclass(frozen=True, eq=False)
class Model:
    """This copies a fitted tree, so that fitting it again changes nothing. The arrays go by its node ids."""

    settings: Settings
    classes: tuple[Label, ...]
    width: int  # the number of columns that the model got
    features_drawn: int  # at each node
    random_thresholds: bool
    ccp_alpha: float
    min_weight_fraction_leaf: float
    children: Ints  # left and right; negative at a leaf
    columns: Ints  # positions in the features of the replay's Dataset
    thresholds: Floats  # for float64 values; infinite where the blanks are parted from the rest
    blanks_left: Bools
    rows: Ints  # with a forest's repeats
    weights: Floats
    impurities: Floats  # per row
    values: Floats  # each class's share, or the prediction
    depths: Ints
    # A pipeline's model is told in the columns that the pipeline got.
    subsets: Mapping[int, Subset] = field(default_factory=dict)  # the splits that are on a category
    one_hot: Mapping[str, list[tuple[str, ...]]] = field(default_factory=dict)  # the levels of each column
    scalings: Mapping[str, Scaling] = field(default_factory=dict)
    # Boosting may put a step of its own in each leaf, in place of the mean in `values`.
    leaf_steps: Mapping[int, float] = field(default_factory=dict)

    def is_leaf(self, node: int) -> bool:
        return bool(self.children[node, 0] < 0)

    def yes_and_no(self, node: int) -> list[int]:
        """The model puts a side of only blanks on the right, but "is blank" is a yes."""
        children: list[int] = self.children[node].tolist()
        return children[::-1] if np.isinf(self.thresholds[node]) else children

    @property
    def leaves(self) -> int:
        return (len(self.rows) + 1) // 2

    @property
    def depth(self) -> int:
        return int(self.depths.max())

    def down_to(self, depth: int) -> "Model":
        """Return the model with leaves at this depth. `leaves` and `depth` still describe the whole."""
        settings = replace(self.settings, max_depth=depth)  # which checks it
        if depth >= self.depth:
            return self
        children = np.where(self.depths[:, None] < depth, self.children, -1)
        return replace(self, settings=settings, children=children)


def read_model(estimator: Any) -> Model:
    """`estimator` is one fitted tree."""
    _refuse_what_we_lack(estimator)
    tree = estimator.tree_
    classes = tuple(np.asarray(getattr(estimator, "classes_", [])).tolist())
    return Model(
        settings=_settings(estimator, classes),
        classes=classes,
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


def _refuse_what_we_lack(estimator: Any) -> None:
    if np.any(getattr(estimator, "is_categorical_", None)):
        raise DataError(
            "The model has categorical splits, which came after scikit-learn 1.9 and are not replayed. "
            "Fit it in a pipeline, after a OneHotEncoder."
        )
    if np.any(getattr(estimator, "monotonic_cst", None)):
        raise SettingsError(
            "monotonic_cst changes the predictions of leaves. Fit it with monotonic_cst=None."
        )


def _settings(estimator: Any, classes: tuple[Label, ...]) -> Settings:
    criterion = OUR_CRITERIA.get(estimator.criterion, estimator.criterion)
    if criterion not in CRITERIA_BY_NAME:
        ours = 'criterion="gini"' if classes else 'criterion="squared_error"'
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
