"""Send X through a pipeline's steps, and follow which of its columns each new column comes from."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ..errors import DataError
from ..features import Feature, Floats, level_name
from .rows import ADVICE, as_pandas, fitted_names

BLANK_LEVEL = "blank"


@dataclass(frozen=True, eq=False)
class Origin:
    """Where one column comes from. Whether its numbers were only rescaled is tested later, on the values."""

    name: str  # the pipeline's name for the column
    source: int | None = None  # the column of X that it seems to be
    category: Feature | None = None  # what an encoder made it from
    levels: tuple[str, ...] | None = None  # of `category`, those for which a one-hot column is 1
    blanks_as: str | None = None  # the level that X's blanks were given


class Tracker:
    """This follows the columns of one X."""

    def __init__(self, x: Any, names: Sequence[str]) -> None:
        self.x, self.names = x, names

    def through(self, steps: Sequence[Any]) -> tuple[Any, list[Origin]]:
        """Return what the model got, and the origin of each of its columns."""
        return self._steps(steps, self.x, [Origin(name, at) for at, name in enumerate(self.names)])

    def _steps(self, steps: Sequence[Any], x: Any, origins: list[Origin]) -> tuple[Any, list[Origin]]:
        for step in steps:
            if step is None or isinstance(step, str):  # "passthrough"
                continue
            if hasattr(step, "named_steps"):
                x, origins = self._steps([each for _, each in step.steps], x, origins)
            else:
                before, x = x, _transformed(step, x)
                origins = self._step(step, before, x, origins)
        return x, origins

    def _step(self, step: Any, before: Any, after: Any, origins: list[Origin]) -> list[Origin]:
        given = fitted_names(step) or [origin.name for origin in origins]
        if hasattr(step, "transformers_"):
            made = self._by_parts(step, before, origins)
            if len(made) == after.shape[1] and not hasattr(after, "columns"):
                return made
        names = _output_names(step, given, after)
        if hasattr(step, "categories_"):
            made = self._encoded(step, before, after, origins, names)
        elif not hasattr(step, "transformers_"):
            by_name = dict(zip(given, origins, strict=False))
            made = [by_name.get(name, Origin(name)) for name in names]
        if len(made) != len(names):
            return [Origin(name) for name in names]
        return [replace(origin, name=name) for origin, name in zip(made, names, strict=True)]

    def _by_parts(self, step: Any, x: Any, origins: list[Origin]) -> list[Origin]:
        """A ColumnTransformer puts the outputs of its parts side by side."""
        places = pd.Series(range(len(origins)), index=column_names(x) or None)
        made = []
        for prefix, part, chosen in step.transformers_:
            outputs = step.output_indices_[prefix]
            if outputs.start == outputs.stop:
                continue
            picked = _places(chosen, places)
            inputs = [origins[at] for at in np.ravel(picked)]
            part_x = x.iloc[:, picked] if isinstance(x, pd.DataFrame) else x[:, picked]
            lead = f"{prefix}__" if step.verbose_feature_names_out else ""
            made += [replace(each, name=lead + each.name) for each in self._steps([part], part_x, inputs)[1]]
        return made

    def _encoded(
        self, encoder: Any, before: Any, after: Any, origins: list[Origin], names: list[str]
    ) -> list[Origin]:
        """A one-hot encoder gives a column for most levels, and an ordinal one gives each level a number."""
        is_one_hot, made = hasattr(encoder, "drop_idx_"), list[Origin]()
        if not is_one_hot and not hasattr(encoder, "encoded_missing_value"):  # another library's encoder
            return []
        after = after.tocsc() if hasattr(after, "tocsc") else after
        for at, origin in enumerate(origins):
            cells = column_of(before, at)
            origin = self._checked(origin, cells)  # noqa: PLW2901
            name = origin.name if origin.source is None else self.names[origin.source]
            if is_one_hot:
                places = range(len(made), len(made) + _one_hot_width(encoder, at))
                outputs = [column_of(after, place).to_numpy(np.float64) for place in places]
                made += _one_hot(origin, name, cells, outputs)
            else:
                made.append(_ordinal(origin, name, cells, column_of(after, at).to_numpy(np.float64)))
        return made

    def _checked(self, origin: Origin, cells: "pd.Series[Any]") -> Origin:
        """The cells count as a column of X only if no step has changed them, except to fill its blanks."""
        if origin.source is None or origin.category:
            return Origin(origin.name)
        own = column_of(self.x, origin.source)
        blank = own.isna().to_numpy()
        if cells[~blank].hasnans or own[~blank].tolist() != cells[~blank].tolist():
            return Origin(origin.name)
        return replace(origin, blanks_as=_level(cells[blank].iloc[0])) if blank.any() else origin


def column_names(x: Any) -> list[str]:
    return list(map(str, getattr(x, "columns", ())))


def column_of(x: Any, at: int) -> "pd.Series[Any]":
    if isinstance(x, pd.DataFrame):
        return x.iloc[:, at]
    if hasattr(x, "toarray"):
        return pd.Series(x.tocsc()[:, [at]].toarray().ravel())
    return pd.Series(as_pandas(x[:, at] if len(x.shape) > 1 else x))


def _places(chosen: Any, places: "pd.Series[int]") -> Any:
    """Return the positions of a part's columns, which it may give by name, position, slice or mask."""
    with warnings.catch_warnings(action="ignore", category=FutureWarning):  # that positions will become names
        ends = [chosen.start, chosen.stop] if isinstance(chosen, slice) else np.ravel(chosen)
        by_name = any(isinstance(end, str) for end in ends)
        return np.asarray(places.loc[chosen] if by_name else places.to_numpy()[chosen]).tolist()


def _transformed(step: Any, x: Any) -> Any:
    name = type(step).__name__
    if not hasattr(step, "transform"):
        raise DataError(
            f"The pipeline's {name} changes which rows there are. "
            "Fit the tree by itself on the resampled X and y, and pass those."
        )
    if hasattr(step, "encodings_"):
        raise DataError(
            f"The pipeline's {name} gave the tree other numbers in fitting than it gives now. "
            "Fit it with a OneHotEncoder in that place."
        )
    try:
        return step.transform(x.copy() if hasattr(x, "copy") else x)  # some steps write into what they get
    except (ValueError, TypeError, KeyError) as error:
        raise DataError(f"The pipeline's {name} refuses X: {str(error).strip()} {ADVICE}") from error


def _output_names(step: Any, given: list[str], after: Any) -> list[str]:
    """A step without names of its own is taken to keep its columns in place, if it keeps their number."""
    if names := column_names(after):
        return names
    width = after.shape[1] if len(after.shape) > 1 else 1
    try:
        return list(map(str, step.get_feature_names_out(given)))
    except (AttributeError, ValueError):
        return given if len(given) == width else [f"{type(step).__name__.lower()}{at}" for at in range(width)]


def _one_hot_width(encoder: Any, at: int) -> int:
    """The rare levels share one column, and one level may have none."""
    rare = getattr(encoder, "infrequent_categories_", None)
    shared = len(rare[at]) - 1 if rare and rare[at] is not None else 0
    dropped = encoder.drop_idx_ is not None and encoder.drop_idx_[at] is not None
    return len(encoder.categories_[at]) - shared - dropped


def _level(cell: Any) -> str:
    return BLANK_LEVEL if pd.isna(cell) else level_name(cell) or BLANK_LEVEL


def _one_hot(origin: Origin, name: str, cells: "pd.Series[Any]", outputs: list[Floats]) -> list[Origin]:
    codes, distinct = pd.factorize(cells, use_na_sentinel=False)
    levels = [_level(cell) for cell in distinct]
    if len(set(levels)) < len(levels):  # as "a" and "a ", which we would take for one level
        return [Origin(origin.name)] * len(outputs)
    groups = [np.unique(codes[output == 1]).tolist() for output in outputs]
    # A level without a column comes last, so that our search also asks about the others.
    order = list(dict.fromkeys([*(code for group in groups for code in group), *range(len(levels))]))
    values = np.argsort(order)[codes].astype(np.float64)
    category = Feature(name, "category", values, tuple(levels[code] for code in order))
    return [replace(origin, category=category, levels=tuple(levels[at] for at in group)) for group in groups]


def _ordinal(origin: Origin, name: str, cells: "pd.Series[Any]", output: Floats) -> Origin:
    known = ~np.isnan(output)
    numbers, first = np.unique(output[known], return_index=True)
    levels = tuple(_level(cell) for cell in cells[known].iloc[first])
    if not len(set(levels)) == len(levels) == cells[known].nunique(dropna=False):
        return Origin(origin.name)
    values = np.where(known, numbers.searchsorted(output), np.nan)
    return replace(origin, category=Feature(name, "category", values, levels, ordered=True))
