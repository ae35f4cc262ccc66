"""This module reads one value that a person typed, into a row's form or into a split."""

import numpy as np
import pandas as pd

from ..errors import ReadError
from ..features import Feature
from . import dates, numbers
from .cells import Cells, tidy
from .notes import quoted


def typed_values(feature: Feature, typed: str) -> list[float]:
    """Return the numbers that the text can mean, or its date in seconds.

    "1,250" can mean two numbers. The first is the one that the training file would have meant by it.
    """
    text, name = tidy(typed), quoted(feature.name)
    if feature.kind == "date":
        return [_seconds(feature, text)]
    number, own_unit = numbers.parse(text), feature.notation.unit
    is_own_unit = number is not None and numbers.same_unit(number.unit, own_unit)
    if number is None or not (is_own_unit or numbers.readings(text)):
        raise ReadError(f"{quoted(text)} is not a number, and {name} needs one.")
    if number.unit and own_unit and not is_own_unit:
        raise ReadError(f"{name} is in {own_unit}, and {quoted(text)} is not. Convert it first.")
    marks = (feature.notation.decimal, ".", ",")
    return list(dict.fromkeys(float(number.read(mark)) for mark in marks))


def _seconds(feature: Feature, text: str) -> float:
    day_first = feature.notation.day_first
    found = dates.read_dates(Cells.of(pd.Series([text])), day_first)
    if np.isnat(found.values[0]) or (found.doubtful and day_first is None):
        raise ReadError(f"{quoted(text)} is not clear as a date. Write the year first, as in 2024-12-31.")
    return float(feature.read(pd.Series(found.values)).values[0])


def as_typed(feature: Feature, value: float) -> str:
    """Return one of the feature's values as text that reads back the same."""
    if np.isnan(value):
        return ""
    if feature.kind == "number":
        return numbers.as_typed(value, feature.notation.decimal, feature.notation.unit)
    return feature.text(value)
