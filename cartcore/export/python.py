"""The tree as a Python module that needs nothing installed. Users' text appears only in string literals."""

from collections.abc import Iterator, Sequence

from ..features import Feature
from ..reading.cells import NO_VALUE, PADDING
from ..rules import Rule, Subset, Threshold
from ..tree import Node, Tree
from .spellings import asked_features, file_spellings

_HEAD = '''"""A decision tree from CART Stepper. Call predict(row) with a dict from column names to values.

None, NaN, "" and a missing key are blanks, and so is a level that the tree has not met.
Values may be text, as csv.DictReader gives them: numbers and dates as the training file wrote them.
Text that cannot be read for certain raises a ValueError.
"""

import re
import unicodedata
from datetime import datetime, timezone

'''
_NODES = """
# A leaf is {"predict": ...}. Any other node asks its questions in turn until one can be answered;
# those after the first are surrogates. If none can, "blank" is the answer. Dates are seconds since 1970.
NODES = {
"""
_TAIL = """}


def predict(row):
    if None in row:  # csv.DictReader puts the extra cells under this key
        raise ValueError("The row has more cells than column names, so they may be out of line.")
    if len(row) > len(KINDS) and not any(key in KINDS or _tidy(key) in KINDS for key in row.keys()):
        raise ValueError(f"The row has none of the tree's columns: {', '.join(KINDS)}.")
    node = NODES[0]
    while "predict" not in node:
        answers = (_ask(question, _value(row, question["feature"])) for question in node["ask"])
        yes = next((answer for answer in answers if answer is not None), node["blank"])
        node = NODES[node["yes" if yes else "no"]]
    return node["predict"]


def _ask(question, value):
    if "is_blank" in question:
        return value is None
    if value is None:
        return None
    if "at_most" in question:
        return value <= question["at_most"]
    if "above" in question:
        return value > question["above"]
    if value in question["in"]:
        return True
    return False if value in question["not_in"] else None


def _value(row, feature):
    value, column = _cell(row, feature), COLUMNS[feature]
    text = _tidy(value)
    if not text or (not isinstance(value, str) and text in ("None", "nan", "NaT", "<NA>")):
        return None
    if column["kind"] == "category":
        return _level(feature, value, text)
    if text in NO_VALUE or text in column["blanks"]:
        return None
    if column["kind"] == "date":
        return _seconds(feature, text)
    number = _number(feature, text) if isinstance(value, str) else float(value)
    return None if repr(number).removesuffix(".0") in column["blanks"] else number


def _cell(row, feature):
    if feature in row:
        return row[feature]
    for key in row.keys():
        if key not in KINDS and _tidy(key) == feature:
            return row[key]
        if key not in KINDS and _loose(key) == _loose(feature):
            raise KeyError(f"The row has {key!r}, but the feature is spelt {feature!r}.")
    return None


def _level(feature, value, text):
    levels = COLUMNS[feature]["levels"]  # each spelling, and its level
    if isinstance(value, float):
        text = text.removesuffix(".0")
    for spelling in (str(value).strip(), text):
        if spelling in levels:
            return levels[spelling]
    for spelling in levels if text not in NO_VALUE else ():
        if _loose(spelling) == _loose(text):
            raise ValueError(f"{feature!r} holds {text!r}, but the level is spelt {spelling!r}.")
    return None


def _number(feature, text):
    mark, unit = COLUMNS[feature]["decimal"], COLUMNS[feature]["unit"]
    thousands = "," if mark == "." else "."
    plain = text.removeprefix(unit).removesuffix(unit).strip()
    if re.fullmatch(f"[-+]?[1-9][0-9]{{0,2}}([{thousands}][0-9]{{3}})+([{mark}][0-9]*)?", plain):
        plain = plain.replace(thousands, "")
    plain = plain.replace(mark, ".")
    if not re.fullmatch("[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?", plain):
        raise ValueError(f"{feature!r} holds {text!r}. Write it as a plain number.")
    return float(plain)


def _seconds(feature, text):
    day_first, iso = COLUMNS[feature]["day_first"], text
    parts = re.fullmatch("([0-9]{1,2})[-/.]([0-9]{1,2})[-/.]([0-9]{4}|[0-9]{2})( .*|T.*|)", text)
    if parts and day_first is not None:
        day, month = parts.group(1, 2) if day_first else parts.group(2, 1)
        century = "19" if parts[3] >= "69" else "20"
        year = parts[3] if len(parts[3]) == 4 else century + parts[3]
        iso = f"{year}-{month:0>2}-{day:0>2}{parts[4]}"
    try:
        moment = datetime.fromisoformat(iso)
    except ValueError:
        raise ValueError(f"{feature!r} holds {text!r}. Write it as a date such as 2024-12-31.") from None
    return (moment if moment.tzinfo else moment.replace(tzinfo=timezone.utc)).timestamp()


def _tidy(value):
    return unicodedata.normalize("NFC", str(value).strip(PADDING).strip())


def _loose(value):
    return "".join(_tidy(value).casefold().replace("_", " ").split()).strip('"')
"""


def python_module(tree: Tree, statements: Sequence[str] = ()) -> Iterator[str]:
    """A table of nodes and a loop, since Python cannot nest ifs as deeply as a tree can grow."""
    kinds = {feature.name: feature.kind for feature in tree.features}
    yield f"{_HEAD}TARGET = {tree.target!a}\nKINDS = {kinds!a}\n"
    if statements:
        yield f"NOTES = {list(statements)!a}\n"
    yield f"NO_VALUE = {sorted(NO_VALUE)!a}  # blanks among numbers and dates\nPADDING = {PADDING!a}\n"
    yield "\n# How the training file wrote the columns that the tree asks about.\nCOLUMNS = {\n"
    for feature in asked_features(tree):
        yield f"    {feature.name!a}: {_column(feature)!a},\n"
    yield "}\n" + _NODES
    for node in tree.nodes:
        yield f"    {node.id}: {_described(tree, node)!a},\n"
    yield _TAIL


def _column(feature: Feature) -> dict[str, object]:
    written = feature.written
    if feature.kind == "category":
        levels = {level: level for level in feature.levels}
        return {"kind": feature.kind, "levels": levels | file_spellings(feature)}
    if feature.kind == "date":
        return {"kind": feature.kind, "day_first": written.day_first, "blanks": written.blanks}
    return {"kind": feature.kind, "decimal": written.decimal, "unit": written.unit, "blanks": written.blanks}


def _described(tree: Tree, node: Node) -> dict[str, object]:
    if node.split is None:
        return {"predict": tree.prediction(node.summary)}
    asked = [(node.split.rule, False), *((each.rule, each.flipped) for each in node.split.surrogates)]
    questions = [_question(rule, flipped) for rule, flipped in asked]
    yes, no = node.children
    return {"ask": questions, "blank": bool(node.split.rule.blanks_left), "yes": yes, "no": no}


def _question(rule: Rule, flipped: bool) -> dict[str, object]:
    named: dict[str, object] = {"feature": rule.feature}
    if isinstance(rule, Threshold):
        return named | {"above" if flipped else "at_most": float(rule.threshold)}
    if isinstance(rule, Subset):
        yes, no = (rule.others, rule.levels) if flipped else (rule.levels, rule.others)
        return named | {"in": yes, "not_in": no}
    return named | {"is_blank": True}
