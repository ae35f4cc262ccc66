"""This module proposes what each column is for: the target, its task, the counts, and those to leave out.

What a file declares, or a user sets as it is read, comes first. The reader leaves that in `frame.attrs`.
"""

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
NUMBER_WORDS = {"#", "no", "nr", "num", "number"}
COUNTER_WORDS = NUMBER_WORDS | set(
    "index idx row rowid rownames obs observation case instance example record "
    "sample serial sno unnamed item point patient student customer person subject".split()
)
REMARK_WORDS = {"remark", "remarks", "note", "notes", "comment", "comments", "source"}
CLASS_WORDS = {"class", "label", "category", "klasse", "classe", "clase", "类别"}
COUNT_NAME = re.compile(
    "n|cnt|counts?|freq|frequency|frequencies|anzahl|häufigkeit|effectifs?|frecuencia|频数|计数|人数"
    "|(?:(?:number|num|no) (?:of )?)?(?:instances|cases|examples|records|rows|people|observations)"
)
FORM_TIME_NAMES = {
    "timestamp", "start time", "completion time", "submitted at", "zeitstempel", "horodateur",
    "marca temporal", "carimbo de data hora", "sygnatura czasowa", "отметка времени", "时间戳记",
}  # fmt: skip
VARIABLE_NAME = re.compile(r"[A-Za-zα-ω]|[^\W\d_]+[ _]?\d+")  # x, x1, a3, column 1
CONSTANT = "the same value in every row"
COUNTS = "each row stands for this many"
# The keys in `frame.attrs`.
DECLARED_TARGET = "cart target"
DECLARED_TASK = "cart task"
DECLARED_UNUSED = "cart unused"
DECLARED_COUNTS = "cart counts"
MAX_CLASS_CODES = 10
FEW_ROWS = 20  # up to here, a table may be a homework exercise
MANY_VALUES = 50
GLANCE = 64  # the first rows settle most questions, without a pass over the column


def propose_target(frame: pd.DataFrame) -> str:
    """Return a column named as targets usually are, or else the last one that could be predicted."""
    if frame.columns.empty:
        raise DataError("The table has no columns. Give it a target and at least one feature.")
    return likely_targets(frame)[0]


def likely_targets(frame: pd.DataFrame) -> list[str]:
    """Return the columns that could be the target, the likeliest first."""
    names, unsuitable = list(frame.columns), left_out(frame, target="")
    usable = [name for name in names if name not in unsuitable and not is_datetime64_any_dtype(frame[name])]
    # A constant or blank target is still proposed: the user should be told, not get another column's tree.
    by_lower_name = {
        name.lower(): name
        for name in names
        if name in usable or (name.lower() in SURE_TARGET_NAMES and frame[name].nunique() < 2)
    }
    if "z" in by_lower_name or ("x" in by_lower_name and len(usable) > 2):
        by_lower_name.pop("y", None)  # a coordinate
    declared = [name for name in names if name == frame.attrs.get(DECLARED_TARGET)]
    named = [by_lower_name[word] for word in TARGET_NAMES if word in by_lower_name]
    is_remark = REMARK_WORDS.intersection(_words(names[-1]))
    one_class = [names[-1]] if unsuitable.get(names[-1]) == CONSTANT and not is_remark else []
    # A last column that is mostly blank holds remarks.
    rest = sorted(usable, key=lambda name: 2 * frame[name].count() >= len(frame))[::-1]
    return list(dict.fromkeys(declared + named + one_class + rest)) or names[-1:]


def propose_counts(frame: pd.DataFrame) -> str | None:
    """Return the column that says how many rows each row stands for, if this is a table of counts."""
    if (declared := frame.attrs.get(DECLARED_COUNTS)) is not None:
        return str(declared) if declared in frame.columns else None
    name = possible_counts(frame)
    if name is None:
        return None
    others = _described_by(frame, name)
    is_plain = all(_is_like_category(frame[other]) for other in others)
    return name if is_plain and not frame.duplicated(others).any() else None


def possible_counts(frame: pd.DataFrame) -> str | None:
    """Return a column of whole numbers named like Count or Freq, if most of the others are categories."""
    for name in frame.columns:
        if COUNT_NAME.fullmatch(" ".join(_words(str(name)))) and holds_counts(frame[name]):
            others = _described_by(frame, name)
            numbers = [other for other in others if not _is_like_category(frame[other])]
            are_whole = all(holds_counts(frame[other]) for other in numbers)  # such as ages
            if len(others) > 1 and are_whole and len(numbers) <= min(2, len(others) / 2):
                return str(name)
    return None


def counts_note(name: str) -> str:
    return f'Each row stands for as many rows as "{name}" says.'


def holds_counts(column: pd.Series) -> bool:
    return (
        column.dtype.kind in "iuf" and not column.hasnans and bool(((column >= 0) & (column % 1 == 0)).all())
    )


def _described_by(frame: pd.DataFrame, counts: str) -> list[str]:
    names = [name for name in frame.columns if name != counts and not _reason_to_leave_out(frame[name])]
    return [name for name in names if not _counts_up(frame[name])]


def _is_like_category(column: pd.Series) -> bool:
    if is_datetime64_any_dtype(column):
        return False
    return not is_numeric_dtype(column) or column.nunique() <= min(MAX_CLASS_CODES, max(2, len(column) // 2))


def propose_task(column: pd.Series) -> Literal["classification", "regression"]:
    """Propose classification for text, two whole numbers, or codes such as 0, 1, 2 that repeat."""
    if is_datetime64_any_dtype(column):
        return "regression"
    if is_bool_dtype(column) or not is_numeric_dtype(column):
        return "classification"
    if column.attrs.get(DECLARED_TASK) == "regression" and column.name == column.attrs[DECLARED_TARGET]:
        return "regression"
    named_as_classes = bool(CLASS_WORDS.intersection(_words(str(column.name))[-1:]))
    most = max(MAX_CLASS_CODES, min(MANY_VALUES, len(column) // 10)) if named_as_classes else MAX_CLASS_CODES
    if column.iloc[:GLANCE].nunique() > most:
        return "regression"
    values = column.dropna().unique().astype(float)
    if len(values) > most or (values != np.round(values)).any():
        return "regression"
    if len(values) <= 2 or named_as_classes:
        return "classification"
    like_codes = values.min() in (-1, 0, 1) and values.max() - values.min() <= len(values)
    return "classification" if like_codes and column.count() >= 2 * len(values) else "regression"


def left_out(frame: pd.DataFrame, target: str) -> dict[str, str]:
    """Return the columns that should not be features unless asked for, each with its reason."""
    reasons = {name: _reason_to_leave_out(frame[name]) for name in frame.columns}
    reasons |= dict.fromkeys(frame.attrs.get(DECLARED_UNUSED, ()), "the file says that it is no feature")
    if counts := propose_counts(frame):
        reasons[counts] = COUNTS
    usable = [name for name in frame.columns if not reasons[name]]
    orderings = {name: reason for name in usable if (reason := _ordering(frame, name))}
    if len(usable) - len(orderings) >= 2:  # a target and a feature remain
        reasons |= orderings
    return {name: reason for name in frame.columns if name != target and (reason := reasons[name])}


def _ordering(frame: pd.DataFrame, name: str) -> str | None:
    """Say why the column only tells the rows' order, from which a tree would learn how they were sorted."""
    column = frame[name]
    if is_datetime64_any_dtype(column):
        return "when the row was entered" if " ".join(_words(str(name))) in FORM_TIME_NAMES else None
    if name == frame.columns[0] and not VARIABLE_NAME.fullmatch(str(name)) and _counts_up(column):
        return "row numbers"
    return None


def doubt_of_row_numbers(frame: pd.DataFrame) -> str:
    """Return a sentence if the first column counts 1, 2, 3, but is not named as row numbers are.

    A number of hours in a small exercise may well run so.
    """
    first = frame.iloc[:, 0]
    if (
        len(frame) > MANY_VALUES
        or left_out(frame, "").get(str(first.name)) != "row numbers"
        or _reason_to_leave_out(first)
    ):
        return ""
    return f'"{first.name}" counts up by one, so it was left out as row numbers.'


def doubt_of_codes(frame: pd.DataFrame) -> str:
    """Return a sentence if the first column holds long whole numbers that hardly repeat."""
    first, words = frame.iloc[:, 0], _words(str(frame.columns[0]))
    may_be_named_so = words == ["column"] or bool((COUNTER_WORDS | {"code"}).intersection(words[-1:]))
    if not may_be_named_so or first.dtype.kind not in "iuf" or _reason_to_leave_out(first):
        return ""
    values = first.dropna()
    if (
        len(values) < 5
        or values.median() < 10_000
        or (values % 1).any()
        or values.nunique() < 0.8 * len(values)
    ):
        return ""
    return f'"{first.name}" looks like codes that name the rows, but was kept as a number.'


def _counts_up(column: pd.Series) -> bool:
    """Say whether the values run 1, 2, 3 and so on, or do so from 0."""
    if column.dtype.kind not in "iuf":
        return False
    values = column.dropna().to_numpy(dtype=float)
    return len(values) > 2 and values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def _reason_to_leave_out(column: pd.Series) -> str | None:
    if _looks_constant(column.iloc[:GLANCE]) and _looks_constant(column):
        return "every cell is blank" if column.count() == 0 else CONSTANT
    if is_datetime64_any_dtype(column) or is_bool_dtype(column):
        return None
    words = _words(str(column.name))
    return _numbering(column, words) if is_numeric_dtype(column) else _naming(column, words)


def _looks_constant(column: pd.Series) -> bool:
    # One value among blanks is not constant: "is blank" can split it.
    return len(column.unique()) <= 1


def _words(name: str) -> list[str]:
    """Return the words of "PassengerId", "order_id" or "S.No", in lower case."""
    return re.findall(r"[^\W\d_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def _named_as_identifier(words: list[str]) -> bool:
    return bool(IDENTIFIER_WORDS.intersection(words[:1] + words[-1:]))


def _numbering(column: pd.Series, words: list[str]) -> str | None:
    """Return a reason if the column's name and its numbers both say that it identifies the rows."""
    identifier = _named_as_identifier(words) or words == ["row", "name"]
    nameless = words in ([], ["column"]) and len(column) > FEW_ROWS
    if not (identifier or nameless or COUNTER_WORDS.intersection(words[-1:])):
        return None
    if _counts_up(column):
        return "row numbers"
    values = column.dropna().to_numpy(dtype=float)
    if (values != np.round(values)).any():
        return None
    distinct = column.nunique()
    if identifier and (distinct == len(values) or distinct > MANY_VALUES):
        return "an identifier"
    # "Staff No" names its rows. A count, such as "clutch number", repeats in a table of this size.
    if NUMBER_WORDS.intersection(words[-1:]) and distinct == len(values) > MANY_VALUES:
        return "an identifier"
    return None


def _naming(column: pd.Series, words: list[str]) -> str | None:
    """Return a reason if the text hardly repeats, since a tree would only memorise the rows by it."""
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
    """Say whether the values run D1, D2, D3 and so on."""
    stem = str(column.iloc[0]).removesuffix("1")
    return all(value == f"{stem}{number}" for number, value in enumerate(column, start=1))
