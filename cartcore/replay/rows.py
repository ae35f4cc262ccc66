"""X and y as the model got them. Every feature is a number, and nothing is left out."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .. import limits
from ..dataset import Dataset, Label, require_columns, target_name
from ..errors import DataError, LimitError
from ..features import Feature, Floats, numbers_of
from ..text import counted

ADVICE = "Pass the same X and y that the model's fit was given."
LARGEST_VALUE = float(np.finfo(np.float32).max)


def as_pandas(table: Any) -> Any:
    """A polars frame or series becomes a pandas one. Anything else stays as it is."""
    return table.to_pandas() if hasattr(table, "to_pandas") else table


def fitted_names(estimator: Any) -> list[str]:
    """The list is empty if the estimator was fitted on an array."""
    return list(map(str, getattr(estimator, "feature_names_in_", ())))


def model_dataset(estimator: Any, x: Any, y: Any) -> Dataset:
    """`estimator` is a tree or an ensemble, and `x` is what it got after any pipeline."""
    frame, targets = _frame(estimator, as_pandas(x)), _targets(as_pandas(y))
    if len(frame) != len(targets):
        raise DataError(f"X has {counted(len(frame), 'row')}, but y has {len(targets):,}. {ADVICE}")
    features = tuple(Feature(name, "number", _numbers(name, frame[name])) for name in frame.columns)
    target, lines = target_name(targets.name or None, list(frame.columns)), np.arange(len(frame))
    if classes := tuple(np.asarray(getattr(estimator, "classes_", [])).tolist()):
        return Dataset(features, target, "classification", _positions(classes, targets), classes, lines)
    values = numbers_of(target, targets)
    if not np.isfinite(values).all():
        raise DataError(f"y has a blank or an infinite value. {ADVICE}")
    return Dataset(features, target, "regression", values, (), lines)


def require_rows(data: Dataset, rows: int) -> None:
    if len(data) != rows:
        raise DataError(f"The model was fitted on {counted(rows, 'row')}, but X has {len(data):,}. {ADVICE}")


def _frame(estimator: Any, x: Any) -> pd.DataFrame:
    names, width = fitted_names(estimator), int(estimator.n_features_in_)
    if width > limits.MAX_COLUMNS:
        raise LimitError(
            f"The model has {width:,} columns, and the limit is {limits.MAX_COLUMNS:,}. "
            f"Fit it on fewer, as in a pipeline after SelectKBest(k={limits.MAX_COLUMNS})."
        )
    if isinstance(x, pd.DataFrame):
        frame = x.rename(columns=str)
        if not frame.columns.is_unique:
            raise DataError(f"Two columns of X have the same name. {ADVICE}")
        require_columns(names, frame.columns)
        frame = frame[names] if names else frame
    else:
        frame = _unnamed_frame(x)
    if frame.shape[1] != width:
        columns = counted(width, "column")
        raise DataError(f"The model was fitted on {columns}, but X has {frame.shape[1]:,}. {ADVICE}")
    limits.check_shape(*frame.shape)
    return frame.set_axis(names, axis=1) if names else frame


def _unnamed_frame(x: Any) -> pd.DataFrame:
    """The columns are named x0, x1 and so on, as scikit-learn names them."""
    if hasattr(x, "toarray"):  # sparse, as a one-hot encoder gives it
        limits.check_shape(x.shape[0], x.shape[-1])
        x = x.toarray()
    cells = np.asarray(x, dtype=object if isinstance(x, list | tuple) else None)
    if cells.ndim != 2:
        raise DataError(
            f"X must be a table, with a row for each target and a column for each feature. {ADVICE}"
        )
    return pd.DataFrame(cells).add_prefix("x")


def _targets(y: Any) -> "pd.Series[Any]":
    if isinstance(y, pd.Series):
        return y
    if isinstance(y, pd.DataFrame) and y.shape[1] == 1:
        return y.iloc[:, 0]
    cells = np.asarray(y, dtype=object if isinstance(y, list | tuple) else None)
    if cells.ndim == 0 or cells.size != len(cells):
        raise DataError(f"y must be one column of targets. {ADVICE}")
    return pd.Series(cells.ravel()).infer_objects()


def _numbers(name: str, column: "pd.Series[Any]") -> Floats:
    try:
        values = numbers_of(name, column)
    except DataError:
        raise DataError(
            f'"{name}" is not all numbers. Pass X as the model got it, after any encoding.'
        ) from None
    if (np.abs(values) > LARGEST_VALUE).any():
        raise DataError(f'"{name}" holds a number too large for the model. {ADVICE}')
    return values


def _positions(classes: Sequence[Label], targets: "pd.Series[Any]") -> NDArray[np.uint8]:
    if len(classes) > limits.MAX_CLASSES:
        raise LimitError(
            f"The model has {len(classes):,} classes; the limit is {limits.MAX_CLASSES}. "
            "If y is an amount, fit a DecisionTreeRegressor."
        )
    if "" in classes:
        raise DataError("One of the model's classes is empty text. Give it a name, and fit the model again.")
    codes, labels = pd.factorize(targets, use_na_sentinel=False)
    position = {label: at for at, label in enumerate(classes)}
    for label in labels.tolist():
        if label not in position:
            raise DataError(f"y holds {label!r}, which is not one of the model's classes. {ADVICE}")
    return np.array([position[label] for label in labels.tolist()], dtype=np.uint8)[codes]
