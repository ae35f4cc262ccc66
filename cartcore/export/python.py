"""This module writes the tree as Python that needs nothing installed. Users' text is only in strings."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from ..features import Feature
from ..rules import Blank, Rule, Subset
from ..text import date_text
from ..tree import Tree
from .branches import Language, lines
from .plain_cells import asked_features, blank_texts, is_typed_only, level_texts

_HEAD = '''"""A decision tree from CART Stepper. Call predict(row) with a dict from column names to values.

Give plain numbers, ISO dates and exact levels, typed or as text. Anything else raises a ValueError.
None, NaN, "" and a missing key are blanks. A blank fails every test, so "not x > 2" is "x <= 2 or blank".
"""

import re
from datetime import datetime, timezone

BLANK = float("nan")
'''
_PREDICT = """}


def predict(row):
    check_names(row)
    row = {name: read(name, row.get(name), **column) for name, column in COLUMNS.items()}
"""
_GUARD = r'''

def read(name, value, kind, blanks, levels=(), others=()):
    text = str(value).strip()
    if text in blanks or (not isinstance(value, str) and text in ("None", "nan", "NaT", "<NA>")):
        return BLANK
    if text in levels or text in others:
        return text if text in levels else others[text]
    if kind == "date" and re.fullmatch(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:[\d.]+)?(Z|[-+]\d\d:\d\d)?)?", text):
        return seconds(text)
    may_be_number = kind == "number" or (kind == "typed number" and not isinstance(value, str))
    if may_be_number and re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", text, re.ASCII):
        return BLANK if float(value) in blanks else float(value)
    raise ValueError(f"{name!r} holds {value!r}, which is not a {kind} that this tree can read.")


def seconds(date):
    moment = datetime.fromisoformat(date)
    return moment.replace(tzinfo=moment.tzinfo or timezone.utc).timestamp()


def check_names(row):
    """A column under a slightly different name must not pass for a blank."""
    keys = {re.sub(r"[\W_]", "", str(key)).casefold() for key in row.keys() if key not in FEATURES}
    for name in COLUMNS:
        if name not in row and (re.sub(r"[\W_]", "", name).casefold() in keys or 0 < len(keys) == len(row)):
            raise KeyError(f"The row has no key {name!r}. Check how its keys are spelt.")
    if None in row:  # csv.DictReader puts the extra cells under this key
        raise ValueError("The row has more cells than column names, so they may be out of line.")
'''


def python_module(tree: Tree, statements: Sequence[str] = ()) -> Iterator[str]:
    features = {feature.name: feature for feature in asked_features(tree)}
    yield f"{_HEAD}TARGET = {tree.target!r}\nFEATURES = {[feature.name for feature in tree.features]!r}\n"
    if statements:
        yield f"NOTES = {list(statements)!r}\n"
    yield "COLUMNS = {  # those that the tree asks about\n"
    yield from (f"    {name!r}: {_column(feature)!r},\n" for name, feature in features.items())
    yield _PREDICT
    for line in lines(tree, Language(partial(_answers, features), "not {}", "or", "and")):
        statement = f"if {line.condition}:" if line.condition else f"return {line.prediction!r}"
        yield f"{'    ' * (line.depth + 1)}{statement}\n"
    yield _GUARD


def _column(feature: Feature) -> Mapping[str, object]:
    if feature.kind == "category":
        texts = level_texts(feature, ("True", "False"))
        others = {text: level for text, level in texts.items() if text != level}
        column = {"kind": "level", "blanks": blank_texts(feature), "levels": list(feature.levels)}
        return column | {"others": others} if others else column
    kind = "typed number" if is_typed_only(feature) else feature.kind
    return {"kind": kind, "blanks": [*blank_texts(feature), *feature.notation.blank_numbers]}


def _answers(features: dict[str, Feature], rule: Rule, yes: bool) -> str:
    cell = f"row[{rule.feature!r}]"
    if isinstance(rule, Blank):
        return f"{cell} {'is' if yes else 'is not'} BLANK"
    if isinstance(rule, Subset):
        return f"{cell} in {list(rule.levels if yes else rule.others)!r}"
    is_date = features[rule.feature].kind == "date"
    bound = f"seconds({date_text(rule.threshold)!r})" if is_date else repr(float(rule.threshold))
    return f"{cell} {'<=' if yes else '>'} {bound}"
