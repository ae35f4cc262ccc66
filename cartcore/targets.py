"""What a tree may predict: the likeliest columns of a table, and a number as above or below a cut."""

import math
import re
from collections.abc import Container
from itertools import islice
from pathlib import PurePath

import numpy as np
import pandas as pd

from . import limits, roles
from .errors import DataError
from .features import Floats, numbers_of
from .text import exact_text

CUT_CLASSES = ("No", "Yes")  # the answers to "is it above the cut?"
MOST_LIKELY = 5
SHORTEST_NAME_IN_A_WORD = 5  # "quality" is found in "winequality", but "age" is not found in "mortgage"


def is_target_clear(frame: pd.DataFrame) -> bool:
    """Say whether the file declares its target, or has a column that is named as targets are."""
    proposed = roles.propose_target(frame)
    return proposed == frame.attrs.get(roles.DECLARED_TARGET) or proposed.lower() in roles.TARGET_NAMES


def ranked_targets(frame: pd.DataFrame, file_name: str = "") -> list[str]:
    """Give the few columns that someone is most likely to want predicted, the likeliest first.

    A clear target leads. Then come a column named like the file, the last, the first, any of two values,
    and the last that holds quantities.
    """
    proposed = roles.likely_targets(frame)
    sizes = {name: frame[name].nunique() for name in proposed}
    usable = [name for name in proposed if sizes[name] > 1 and not has_too_many_classes(frame[name])]
    in_order = [name for name in frame.columns if name in usable]
    ranked = [
        *(proposed[:1] if is_target_clear(frame) else []),
        *(name for name in usable if _is_named_like(name, file_name)),
        *usable[:1],
        *in_order[:1],
        *(name for name in in_order if sizes[name] == 2),
        *islice((name for name in usable if roles.propose_task(frame[name]) == "regression"), 1),
    ]
    return list(dict.fromkeys(ranked))[:MOST_LIKELY]


def has_too_many_classes(column: pd.Series) -> bool:
    return roles.propose_task(column) == "classification" and column.nunique() > limits.MAX_CLASSES


def _is_named_like(column: str, file_name: str) -> bool:
    words = re.findall(r"[^\W_]+", PurePath(file_name).stem.casefold())
    name = re.sub(r"[\W_]", "", column.casefold())
    is_long = len(name) >= SHORTEST_NAME_IN_A_WORD
    return name in words or (is_long and name in "".join(words))


def cut_text(column: str, cut: float | None) -> str:
    """Name a target: "Sales > 8", or just "Sales" when there is no cut."""
    return column if cut is None else f"{column} > {exact_text(cut)}"


def column_and_cut(target: str, columns: Container[str]) -> tuple[str, float | None]:
    """Read what `cut_text` wrote. A column that really has such a name is taken as it is."""
    found = re.fullmatch(r"(.+?)\s*([<>≤≥]=?)([^<>≤≥]*)", target, re.DOTALL)
    if target in columns or not found:
        return target, None
    column, sign, number = found.groups()
    if column not in columns:
        return column, None
    cut = float(pd.to_numeric(number.strip(), errors="coerce"))
    if sign != ">" or not math.isfinite(cut):
        raise DataError(f'Write a cut with ">" and a plain number, as in "{column} > 8.5".')
    return column, float(number)


def above_cut(column: pd.Series, cut: float) -> pd.Series:
    """Answers Yes for each value above the cut and No for the others. A blank stays a blank."""
    values = _numbers_to_cut(column)
    above, filled = values > cut, ~np.isnan(values)
    if filled.any() and above.sum() in (0, filled.sum()):
        low, high = exact_text(np.nanmin(values)), exact_text(np.nanmax(values))
        raise DataError(
            f'{"Every" if above.any() else "No"} row has "{column.name}" above {exact_text(cut)}, so there '
            f"is nothing to separate. Its values run from {low} to {high}."
        )
    answers = pd.Categorical.from_codes(np.where(filled, above, -1), pd.Index(CUT_CLASSES))
    return pd.Series(answers, column.index, name=cut_text(str(column.name), cut))


def middle_cut(column: pd.Series) -> float:
    """Proposes a short number near the median that has rows on both sides, if any number has."""
    values = _numbers_to_cut(column)
    values = values[np.isfinite(values)]
    if not len(values):
        return 0.0
    middle = float(np.quantile(values, 0.5, method="lower"))
    if middle == values.max() > values.min():
        middle = float(values[values < middle].max())
    share = (values > middle).mean()
    for digits in range(1, 17):
        short = float(f"{middle:.{digits}g}")
        if abs((values > short).mean() - share) <= 0.1 * min(share, 1 - share):
            return short
    return middle


def _numbers_to_cut(column: pd.Series) -> Floats:
    if column.dtype.kind == "M":
        raise DataError(f'A cut needs numbers, and "{column.name}" holds dates.')
    try:
        return numbers_of(str(column.name), column)
    except DataError as error:
        raise DataError(f"A cut needs numbers. {error}") from None
