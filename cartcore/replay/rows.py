"""X and y as a Dataset. As in the model, every feature is a number, and nothing is left out."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .. import limits
from ..dataset import Dataset, require_columns, target_name
from ..errors import DataError, LimitError
from ..features import Feature, Floats, numbers_of
from ..text import counted
from .model import Model

ADVICE = "Pass the same X and y that the model's fit was given."
LARGEST_VALUE = float(np.finfo(np.float32).max)


def model_dataset(model: Model, x: Any, y: Any) -> Dataset:
    limits.check_shape(int(model.rows[0]), model.width)
    frame, targets = _frame(model, x), _targets(y)
    for name, rows in (("X", len(frame)), ("y", len(targets))):
        if rows != model.rows[0]:
            raise DataError(
                f"The model was fitted on {counted(int(model.rows[0]), 'row')}, but {name} has {rows:,}. "
                f"{ADVICE}"
            )
    features = tuple(Feature(name, "number", _numbers(name, frame[name])) for name in frame.columns)
    target, lines = target_name(targets.name, list(frame.columns)), np.arange(len(frame))
    if model.classes:
        return Dataset(features, target, "classification", _positions(model, targets), model.classes, lines)
    values = numbers_of(target, targets)
    if not np.isfinite(values).all():
        raise DataError(f"y has a blank or an infinite value. {ADVICE}")
    return Dataset(features, target, "regression", values, (), lines)


def _frame(model: Model, x: Any) -> pd.DataFrame:
    if isinstance(x, pd.DataFrame):
        frame = x.rename(columns=str)
        if not frame.columns.is_unique:
            raise DataError(f"Two columns of X have the same name. {ADVICE}")
        require_columns(model.names, frame.columns)
        frame = frame[list(model.names)] if model.names else frame
    else:
        frame = _unnamed_frame(x)
    if frame.shape[1] != model.width:
        columns = counted(model.width, "column")
        raise DataError(f"The model was fitted on {columns}, but X has {frame.shape[1]:,}. {ADVICE}")
    return frame.set_axis(list(model.names), axis=1) if model.names else frame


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


def _positions(model: Model, targets: "pd.Series[Any]") -> NDArray[np.uint8]:
    if len(model.classes) > limits.MAX_CLASSES:
        raise LimitError(f"The model has {len(model.classes):,} classes; the limit is {limits.MAX_CLASSES}.")
    if "" in model.classes:
        raise DataError("One of the model's classes is empty text. Give it a name, and fit the model again.")
    codes, labels = pd.factorize(targets, use_na_sentinel=False)
    position = {label: at for at, label in enumerate(model.classes)}
    for label in labels.tolist():
        if label not in position:
            raise DataError(f"y holds {label!r}, which is not one of the model's classes. {ADVICE}")
    return np.array([position[label] for label in labels.tolist()], dtype=np.uint8)[codes]
