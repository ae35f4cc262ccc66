"""Tell a pipeline's tree in the columns that the pipeline got, wherever its steps can be undone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ..features import Feature, Floats
from ..rules import Subset
from .model import Model
from .pipeline import Origin
from .scaling import Scaling

MOST_NAMED = 3


@dataclass(frozen=True, eq=False)
class Undone:
    """This is one of the model's columns, as a feature that people know."""

    feature: Feature
    origin: Origin
    scaling: Scaling | None = None  # None if the column is shown as the model got it
    blanks_as: float = np.nan  # what the model got for X's blanks, if the pipeline gave them all one value
    is_filled: bool = False


def in_original_columns(
    model: Model,
    columns: Sequence[Feature],
    origins: Sequence[Origin],
    own_column: Callable[[int], "pd.Series[Any]"],
) -> tuple[Model, tuple[Feature, ...], list[str]]:
    """Return the model, its features and some notes. `own_column` gives a column of X, with its name."""
    features: dict[str, Feature] = {}
    undone = []
    for column, origin in zip(columns, origins, strict=True):
        each = _undone(column, origin, own_column)
        if each is None or features.get(each.feature.name, each.feature) is not each.feature:
            name = origin.name
            while name in features:  # as for a column that the pipeline uses twice
                name += "′"
            each = Undone(replace(column, name=name), Origin(name))
        features[each.feature.name] = each.feature
        undone.append(each)
    return _retold(model, undone, list(features)), tuple(features.values()), _notes(undone)


def _undone(column: Feature, origin: Origin, own_column: Callable[[int], "pd.Series[Any]"]) -> Undone | None:
    if feature := origin.category:
        own = feature.values
        if origin.levels is not None:
            own = np.isin(own, [feature.position_of[level] for level in origin.levels]).astype(np.float64)
        scaling = Scaling.between(own, column.values)
        if not scaling or not np.array_equal(np.isnan(own), np.isnan(column.values)):
            return None
        return Undone(feature, origin, scaling, is_filled=origin.blanks_as not in (None, "blank"))
    if origin.source is None:
        return None
    cells = own_column(origin.source).infer_objects()
    if not pd.api.types.is_numeric_dtype(cells):
        return None
    return _in_own_units(str(cells.name), cells.to_numpy(np.float64, na_value=np.nan), column.values, origin)


def _in_own_units(name: str, own: Floats, scaled: Floats, origin: Origin) -> Undone | None:
    scaling = Scaling.between(own, scaled)
    if scaling is None:
        return None
    filled, values = np.isnan(own) & ~np.isnan(scaled), own.copy()
    fillings, place = np.unique(scaled[filled], return_inverse=True)
    values[filled] = np.array([_filling(scaling, filling) for filling in fillings.tolist()])[place]
    if filled.any() and not (scaling := Scaling.between(values, scaled)):
        return None
    blanks_as = fillings.item() if len(fillings) == 1 else np.nan
    return Undone(Feature(name, "number", values), origin, scaling, blanks_as, bool(filled.any()))


def _filling(scaling: Scaling, scaled: float) -> float:
    """Return a filled cell in the column's own units, without the noise of scaling there and back."""
    value = scaling.back(scaled)
    return value if value in scaling.own else round(value, 11 - int(np.log10(np.abs(scaling.own).max() or 1)))


def _retold(model: Model, undone: list[Undone], names: list[str]) -> Model:
    place = {name: at for at, name in enumerate(names)}
    columns, children = model.columns.copy(), model.children.copy()
    thresholds, blanks_left, subsets = model.thresholds.copy(), model.blanks_left.copy(), {}
    for node in np.flatnonzero(children[:, 0] >= 0).tolist():
        each, threshold = undone[model.columns[node]], model.thresholds.item(node)
        feature, origin = each.feature, each.origin
        columns[node] = place[feature.name]
        if each.scaling is None or np.isinf(threshold):
            continue
        thresholds[node] = each.scaling.back(threshold)
        if not np.isnan(each.blanks_as):
            blanks_left[node] = each.blanks_as <= threshold
        if feature.kind != "category":
            continue
        levels = origin.levels
        if levels is None:
            levels = feature.levels[: int(thresholds[node]) + 1]
        else:  # the model's left side has the rows that are not of these levels
            children[node], blanks_left[node] = model.children[node, ::-1], False
        if origin.blanks_as in feature.position_of:
            blanks_left[node] = origin.blanks_as in levels
        others = tuple(level for level in feature.levels if level not in levels)
        subsets[node] = Subset(feature.name, levels, others, blanks_left.item(node))
    one_hot: dict[str, list[tuple[str, ...]]] = {}
    for each in undone:
        if each.origin.levels is not None:
            one_hot.setdefault(each.feature.name, []).append(each.origin.levels)
    return replace(
        model,
        columns=columns,
        children=children,
        thresholds=thresholds,
        blanks_left=blanks_left,
        subsets=subsets,
        one_hot=one_hot,
        scalings={each.feature.name: each.scaling for each in undone if each.scaling},
    )


def _notes(undone: list[Undone]) -> list[str]:
    filled = [each.feature.name for each in undone if each.is_filled]
    made = [each.feature.name for each in undone if each.origin.source is None]
    return [
        f"{lead} {_first_names(list(dict.fromkeys(names)))}."
        for lead, names in (
            ("The pipeline filled the blanks of", filled),
            ("These columns are as the pipeline made them:", made),
        )
        if names
    ]


def _first_names(names: list[str]) -> str:
    more = f" and {len(names) - MOST_NAMED:,} more" if len(names) > MOST_NAMED else ""
    return ", ".join(names[:MOST_NAMED]) + more
