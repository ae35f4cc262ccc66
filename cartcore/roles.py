"""Proposals for what each column is for: the target, its task, and the columns to leave out."""

import re
from typing import Literal

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_datetime64_any_dtype, is_numeric_dtype

from .errors import DataError

# Most telling first: a table with both "survived" and "class" is about survival.
TARGET_NAMES = "target label outcome response survived diagnosis churn class species y price".split()
SURE_TARGET_NAMES = {"target", "label", "outcome", "response", "class", "y"}
IDENTIFIER_WORDS = {"id", "tid", "rid", "uid", "uuid", "guid", "identifier"}
COUNTER_WORDS = set(
    "# no nr num number index idx row rowid rownames obs observation case instance example record "
    "sample serial sno unnamed item point patient student customer person subject".split()
)
MAX_CLASS_CODES = 10
FEW_ROWS = 20  # up to here, a table may be a homework exercise
MANY_VALUES = 50
GLANCE = 64  # the first rows settle most questions, without a pass over the column


def propose_target(frame: pd.DataFrame) -> str:
    """A column named as targets usually are, or else the last one that could be predicted."""
    names = list(frame.columns)
    if not names:
        raise DataError("The table has no columns. Give it a target and at least one feature.")
    usable = [
        name
        for name in names
        if not is_datetime64_any_dtype(frame[name]) and not _reason_to_leave_out(frame[name])
    ]
    # Even if it is constant or blank: the user should hear of that, not get a tree for another column.
    by_lower_name = {
        name.lower(): name
        for name in names
        if name in usable or (name.lower() in SURE_TARGET_NAMES and frame[name].nunique() < 2)
    }
    if "z" in by_lower_name or ("x" in by_lower_name and len(usable) > 2):
        by_lower_name.pop("y", None)  # a coordinate
    named = (by_lower_name[word] for word in TARGET_NAMES if word in by_lower_name)
    # A last column that is mostly blank holds remarks.
    filled = (name for name in reversed(usable) if 2 * frame[name].count() >= len(frame))
    return next(named, None) or next(filled, (usable or names)[-1])


def propose_task(column: pd.Series) -> Literal["classification", "regression"]:
    """Classification for text, two whole numbers, or repeated codes such as 0, 1, 2."""
    if is_datetime64_any_dtype(column):
        return "regression"
    if is_bool_dtype(column) or not is_numeric_dtype(column):
        return "classification"
    if column.iloc[:GLANCE].nunique() > MAX_CLASS_CODES:
        return "regression"
    values = column.dropna().unique().astype(float)
    if len(values) > MAX_CLASS_CODES or (values != np.round(values)).any():
        return "regression"
    if len(values) <= 2:
        return "classification"
    like_codes = values.min() in (-1, 0, 1) and values.max() - values.min() <= len(values)
    return "classification" if like_codes and column.count() >= 2 * len(values) else "regression"


def left_out(frame: pd.DataFrame, target: str) -> dict[str, str]:
    """The columns that should not be features unless asked for, each with its reason."""
    reasons = {name: _reason_to_leave_out(frame[name]) for name in frame.columns if name != target}
    return {name: reason for name, reason in reasons.items() if reason}


def _reason_to_leave_out(column: pd.Series) -> str | None:
    if _looks_constant(column.iloc[:GLANCE]) and _looks_constant(column):
        return "every cell is blank" if column.count() == 0 else "the same value in every row"
    if is_datetime64_any_dtype(column) or is_bool_dtype(column):
        return None
    words = _words(str(column.name))
    return _numbering(column, words) if is_numeric_dtype(column) else _naming(column, words)


def _looks_constant(column: pd.Series) -> bool:
    # One value among blanks is not constant: "is blank" can split it.
    return len(column.unique()) <= 1


def _words(name: str) -> list[str]:
    """The words of "PassengerId", "order_id" or "S.No", in lower case."""
    return re.findall(r"[^\W\d_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def _named_as_identifier(words: list[str]) -> bool:
    return bool(IDENTIFIER_WORDS.intersection(words[:1] + words[-1:]))


def _numbering(column: pd.Series, words: list[str]) -> str | None:
    """Values alone cannot tell x = 1..6 from a row number, so the name must agree."""
    identifier = _named_as_identifier(words) or words == ["row", "name"]
    nameless = words in ([], ["column"]) and len(column) > FEW_ROWS
    if not (identifier or nameless or COUNTER_WORDS.intersection(words[-1:])):
        return None
    values = column.dropna().to_numpy(dtype=float)
    if len(values) > 2 and values[0] in (0, 1) and (np.diff(values) == 1).all():
        return "row numbers"
    if identifier and (values == np.round(values)).all():
        distinct = column.nunique()
        if distinct == len(values) or distinct > MANY_VALUES:
            return "an identifier"
    return None


def _naming(column: pd.Series, words: list[str]) -> str | None:
    """Text that hardly repeats lets a tree memorise the rows, and says nothing of new ones."""
    distinct, filled = column.nunique(), column.count()
    identifier = _named_as_identifier(words)
    if identifier and (distinct == filled or distinct > MANY_VALUES):
        return "an identifier"
    if distinct == filled == len(column) and (filled >= 8 or "name" in words or _is_serial(column)):
        return "a name or identifier: different in every row"
    if distinct > FEW_ROWS and distinct > filled / 2:
        return "names or free text: most values occur once"
    return None


def _is_serial(column: pd.Series) -> bool:
    """Whether the values run D1, D2, D3 and so on."""
    stem = str(column.iloc[0]).removesuffix("1")
    return all(value == f"{stem}{number}" for number, value in enumerate(column, start=1))
