"""A model as its author has it, with its X and y, as one tree and that tree's own rows."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..dataset import Dataset, require_columns, target_name
from ..errors import SettingsError
from .members import Which, member_of
from .model import Model
from .names import listed_names, require_count, with_class_names, with_classes_of
from .original import in_original_columns
from .pipeline import Origin, Tracker, column_names, column_of
from .rows import fitted_names, model_dataset
from .wrappers import Unwrapped


def tree_and_rows(
    found: Unwrapped, x: Any, y: Any, feature_names: Any, class_names: Any, which: Which
) -> tuple[Model, Dataset]:
    """The Dataset's `notes` say which tree this is, and what a pipeline did to its rows."""
    names = None if feature_names is None else listed_names(feature_names, "feature_names")
    got, origins, own_names = x, None, list[str]()
    if steps := [step for step in found.steps if step is not None and not isinstance(step, str)]:
        x = _as_fitted(x, steps[0])
        got, origins, own_names = _through(steps, x, names)
    data = with_class_names(model_dataset(found.estimator, got, y), class_names)
    member = member_of(found.estimator, data, which)
    model, notes = with_classes_of(member.model, member.data), [*found.notes, *member.notes]
    if origins is None:
        names = list(data.columns) if names is None else names
        require_count(names, "feature_names", len(data.features), "feature")
        origins = [Origin(name) for name in names]
    model, features, told = in_original_columns(
        model,
        [data.features[at] for at in member.columns],
        [origins[at] for at in member.columns],
        lambda at: column_of(x, at).rename(own_names[at]),
    )
    target = target_name(member.data.target, [feature.name for feature in features])
    notes += told if steps else []
    return model, replace(member.data, features=features, target=target, notes=tuple(notes)).take(member.rows)


def _as_fitted(x: Any, first_step: Any) -> Any:
    """X in a form whose columns can be picked by position, in the order in which the pipeline got them."""
    if (names := fitted_names(first_step)) and column_names(x) not in ([], names):
        require_columns(names, column_names(x))
        return x[names]
    return np.array(x, dtype=object) if isinstance(x, list | tuple) else x


def _through(steps: Sequence[Any], x: Any, names: list[str] | None) -> tuple[Any, list[Origin], list[str]]:
    """Return what the model got, the origins of its columns, and the names of X's columns.

    `names` may be those of X's columns or, as plot_tree needs them, those of the pipeline's output.
    """
    width = x.shape[1] if len(np.shape(x)) > 1 else 1
    own = column_names(x) or fitted_names(steps[0])
    has_names, own = bool(own), own or [f"x{at}" for at in range(width)]
    got, origins = Tracker(x, own).through(steps)
    if names is None or set(names) == set(own) or names == [origin.name for origin in origins]:
        return got, origins, own
    if len(names) != width:
        require_count(names, "feature_names", len(origins), "feature")
        kept = origins if has_names else [Origin("")] * len(names)
        return got, [replace(origin, name=name) for origin, name in zip(kept, names, strict=True)], own
    sources = pd.Series([origin.source for origin in origins]).dropna()
    if len(origins) == width and not sources.is_monotonic_increasing:
        raise SettingsError(
            "The pipeline reorders the columns, so feature_names could be in either order. "
            "Leave it out, and fit the pipeline on a DataFrame that has those names."
        )
    return *Tracker(x, names).through(steps), names
