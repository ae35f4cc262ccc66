"""Our CART as scikit-learn estimators. This is the only module that needs scikit-learn."""

# ruff: noqa: N803 - scikit-learn calls the features X

from dataclasses import fields, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .dataset import Dataset, target_name
from .features import Floats
from .forest import importance
from .grow import fit
from .prune import prune
from .settings import Settings, Task

try:
    from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
    from sklearn.utils import Tags, check_array, check_consistent_length, column_or_1d
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError(
        "cartcore.estimators needs scikit-learn 1.6.1 or later. "
        'Install it with: pip install "scikit-learn>=1.6.1,<2", or as this package\'s extra "sklearn".'
    ) from error


class _Cart(BaseEstimator):  # type: ignore[misc]
    """The parameters are those of `Settings`, and `ccp_alpha` for pruning. `tree_` is a `cartcore.Tree`."""

    def __init__(
        self,
        *,
        criterion: str | None = None,
        max_depth: int | None = None,
        min_samples_split: float = 2,
        min_samples_leaf: float = 1,
        max_leaf_nodes: int | None = None,
        min_impurity_decrease: float = 0.0,
        require_gain: bool = True,
        thresholds: str = "midpoint",
        missing: str = "learned",
        ccp_alpha: float = 0.0,
    ) -> None:
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_samples_split = min_samples_split
        self.min_samples_leaf = min_samples_leaf
        self.max_leaf_nodes = max_leaf_nodes
        self.min_impurity_decrease = min_impurity_decrease
        self.require_gain = require_gain
        self.thresholds = thresholds
        self.missing = missing
        self.ccp_alpha = ccp_alpha

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags

    @property
    def feature_importances_(self) -> Floats:
        check_is_fitted(self)
        return importance(self.tree_).shares

    def _settings(self) -> Settings:
        given = self.get_params()
        return Settings(**{each.name: given[each.name] for each in fields(Settings) if each.name in given})

    def _grow(self, data: Dataset) -> None:
        tree = fit(data, self._settings())
        self.tree_ = tree if self.ccp_alpha == 0 else prune(tree, self.ccp_alpha)

    def _frame(self, X: Any, reset: bool) -> pd.DataFrame:
        """A DataFrame keeps the type of each column. Columns without names are x0, x1 and so on."""
        # In a list, one word would otherwise turn every number into text.
        cells = np.array(X, dtype=object) if isinstance(X, list | tuple) else X
        is_frame = isinstance(cells, pd.DataFrame)
        cells = validate_data(
            self, cells, reset=reset, skip_check_array=is_frame, dtype=None, ensure_all_finite="allow-nan"
        )
        unnamed = [f"x{column}" for column in range(self.n_features_in_)]
        return pd.DataFrame(cells).set_axis(list(getattr(self, "feature_names_in_", unnamed)), axis=1)

    def _new_rows(self, X: Any) -> pd.DataFrame:
        check_is_fitted(self)
        return self._frame(X, reset=False)

    def _dataset(self, X: Any, targets: NDArray[Any], name: object, task: Task) -> Dataset:
        """Every column is a feature: unlike the app, an estimator leaves nothing out."""
        frame = self._frame(X, reset=True)
        check_consistent_length(frame, targets)
        features = list(frame.columns)
        target = target_name(name, features)
        return Dataset.from_frame(frame.assign(**{target: targets}), target, features, task, counts="")


class CartClassifier(ClassifierMixin, _Cart):  # type: ignore[misc]
    """This is a classification tree. Text and `category` columns are split by subsets of their levels."""

    def fit(self, X: Any, y: Any) -> Self:
        labels = _targets(y, dtype=None)
        check_classification_targets(labels)
        classes, positions = np.unique(labels, return_inverse=True)
        data = self._dataset(X, positions, getattr(y, "name", None), "classification")
        self._grow(replace(data, classes=tuple(classes.tolist())))
        self.classes_ = classes
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        frame = self._new_rows(X)
        leaves = self.tree_.apply(self.tree_.read(frame), len(frame))
        return np.asarray(self.classes_[self.tree_.values[leaves].astype(np.int64)])

    def predict_proba(self, X: Any) -> Floats:
        frame = self._new_rows(X)
        return self.tree_.predict_proba(frame)


class CartRegressor(RegressorMixin, _Cart):  # type: ignore[misc]
    """This is a regression tree. Text and `category` columns are split by subsets of their levels."""

    def fit(self, X: Any, y: Any) -> Self:
        self._grow(self._dataset(X, _targets(y, np.float64), getattr(y, "name", None), "regression"))
        return self

    def predict(self, X: Any) -> Floats:
        frame = self._new_rows(X)
        return self.tree_.predict(frame)


def _targets(y: Any, dtype: type | None) -> NDArray[Any]:
    return np.asarray(check_array(column_or_1d(y, warn=True), ensure_2d=False, dtype=dtype, input_name="y"))
