"""The tree as a Python module that needs nothing installed. Users' text appears only in string literals."""

from collections.abc import Iterator, Mapping

from ..features import Feature
from ..reading.cells import NO_VALUE
from ..rules import Rule, Subset, Threshold
from ..tree import Node, Tree

_HEAD = '''"""A decision tree from CART Stepper. Call predict(row) with a dict from column names to values.

None, NaN, "" and a missing key are blanks, and so is a level that the tree has not met.
Values may be text, as csv.DictReader gives them: numbers such as 1,234.5 and dates such as 2024-12-31.
"""

import re
from datetime import datetime, timezone

'''
_NODES = """
# A leaf is {"predict": ...}. Any other node asks its questions in turn until one can be answered;
# those after the first are surrogates. If none can, "blank" is the answer. Dates are seconds since 1970.
NODES = {
"""
_TAIL = """}


def predict(row):
    node = NODES[0]
    while "predict" not in node:
        answers = (_ask(question, _value(row, question["feature"])) for question in node["ask"])
        yes = next((answer for answer in answers if answer is not None), node["blank"])
        node = NODES[node["yes" if yes else "no"]]
    return node["predict"]


def _ask(question, value):
    if "is_blank" in question:
        return value is None or ("levels" in question and value not in question["levels"])
    if value is None:
        return None
    if "at_most" in question:
        return value <= question["at_most"]
    if "above" in question:
        return value > question["above"]
    return True if value in question["in"] else False if value in question["not_in"] else None


def _value(row, feature):
    for key in () if feature in row else row:
        if key not in KINDS and str(key).strip().casefold() == feature.casefold():
            raise KeyError(f"The row has {key!r}, but the feature is spelt {feature!r}.")
    value = row.get(feature)
    text = str(value).strip()
    if not text or (not isinstance(value, str) and text in ("None", "nan", "NaT", "<NA>")):
        return None
    if KINDS[feature] == "category":
        return text.removesuffix(".0") if isinstance(value, float) else text
    if text in NO_VALUE:
        return None
    if KINDS[feature] == "date":
        moment = datetime.fromisoformat(text)
        return (moment if moment.tzinfo else moment.replace(tzinfo=timezone.utc)).timestamp()
    if re.fullmatch("[-+]?[1-9][0-9]{0,2}(,[0-9]{3})+([.][0-9]*)?", text):
        value = text.replace(",", "")
    try:
        return None if float(value) != float(value) else float(value)
    except ValueError:
        raise ValueError(f"{feature!r} holds {text!r}. Write it as a plain number.") from None
"""


def python_module(tree: Tree) -> Iterator[str]:
    """A table of nodes and a loop, since Python cannot nest ifs as deeply as a tree can grow."""
    features = {feature.name: feature for feature in tree.features}
    kinds = {name: feature.kind for name, feature in features.items()}
    yield f"{_HEAD}TARGET = {tree.target!a}\nKINDS = {kinds!a}\n"
    yield f"NO_VALUE = {sorted(NO_VALUE)!a}  # blanks among numbers and dates\n{_NODES}"
    for node in tree.nodes:
        yield f"    {node.id}: {_described(tree, node, features)!a},\n"
    yield _TAIL


def _described(tree: Tree, node: Node, features: Mapping[str, Feature]) -> dict[str, object]:
    if node.split is None:
        return {"predict": tree.prediction(node.summary)}
    asked = [(node.split.rule, False), *((each.rule, each.flipped) for each in node.split.surrogates)]
    questions = [_question(rule, flipped, features[rule.feature]) for rule, flipped in asked]
    yes, no = node.children
    return {"ask": questions, "blank": bool(node.split.rule.blanks_left), "yes": yes, "no": no}


def _question(rule: Rule, flipped: bool, feature: Feature) -> dict[str, object]:
    named: dict[str, object] = {"feature": rule.feature}
    if isinstance(rule, Threshold):
        return named | {"above" if flipped else "at_most": float(rule.threshold)}
    if isinstance(rule, Subset):
        yes, no = (rule.others, rule.levels) if flipped else (rule.levels, rule.others)
        return named | {"in": yes, "not_in": no}
    return named | {"is_blank": True} | ({"levels": feature.levels} if feature.kind == "category" else {})
