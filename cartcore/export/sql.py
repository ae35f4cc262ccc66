"""The tree as one CASE expression in standard SQL.

It is flat, since databases limit nesting. At each node the smaller branch is listed first, under its
condition. The larger branch then needs none, so no line has more than log₂(leaves) conditions.
"""

from collections.abc import Iterator, Mapping
from datetime import timedelta

from ..dataset import Label
from ..features import Feature
from ..rules import Blank, Split, Subset, Threshold
from ..text import EPOCH
from ..tree import Tree

_AS_BITS = {"True": "1", "False": "0"}  # how databases without a boolean type store them


def sql_case(tree: Tree) -> Iterator[str]:
    features = {feature.name: feature for feature in tree.features}
    sizes = [1] * len(tree.nodes)
    for node in reversed(tree.nodes):
        sizes[node.id] = sum(sizes[child] for child in node.children) or 1
    yield "CASE\n" if sizes[0] > 1 else "CASE\n  WHEN 1 = 0 THEN NULL\n"
    waiting: list[tuple[int, tuple[str, ...]]] = [(0, ())]
    while waiting:
        number, conditions = waiting.pop()
        node = tree.nodes[number]
        if node.split:
            smaller, larger = sorted(node.children, key=sizes.__getitem__)
            condition = _takes(node.split, smaller == node.children[0], features)
            waiting += [(larger, conditions), (smaller, (*conditions, condition))]
        else:
            value = _literal(tree.prediction(node.summary))
            yield f"  WHEN {' AND '.join(conditions)} THEN {value}\n" if conditions else f"  ELSE {value}\n"
    yield "END\n"


def _takes(split: Split, yes: bool, features: Mapping[str, Feature]) -> str:
    """True exactly for the rows that take this side."""
    if isinstance(split.rule, Blank):
        feature = features[split.rule.feature]
        blank = _unanswered(feature, feature.levels)
        return blank if yes else f"NOT ({blank})"
    asked = [(split.rule, yes), *((each.rule, yes != each.flipped) for each in split.surrogates)]
    # What rows that cannot answer must meet, from the last question back: nothing, or the impossible.
    rest = "" if split.rule.blanks_left == yes else None
    for rule, answer in reversed(asked):
        feature = features[rule.feature]
        met = _answers(rule, answer, feature)
        unanswered = _unanswered(feature, (*rule.levels, *rule.others) if isinstance(rule, Subset) else ())
        rest = met if rest is None else f"({met} OR {unanswered}{rest and f' AND {rest}'})"
    return rest or ""


def _answers(rule: Threshold | Subset, yes: bool, feature: Feature) -> str:
    if isinstance(rule, Subset):
        return f"{_name(feature)} IN {_listed(rule.levels if yes else rule.others, feature)}"
    # The casts matter where a CSV was imported as text, which would otherwise be compared letter by letter.
    value, bound = f"CAST({_name(feature)} AS DOUBLE PRECISION)", _literal(float(rule.threshold))
    if feature.kind == "date":
        value = f"REPLACE(CAST({_name(feature)} AS VARCHAR), 'T', ' ')"
        bound = _literal((EPOCH + timedelta(seconds=rule.threshold)).isoformat(" ", "microseconds"))
    return f"{_filled(feature)} IS NOT NULL AND {value} {'<=' if yes else '>'} {bound}"


def _filled(feature: Feature) -> str:
    """NULL for a blank. Such an import stores blanks as empty text, which a cast would read as 0."""
    return f"NULLIF(CAST({_name(feature)} AS VARCHAR), '')"


def _unanswered(feature: Feature, known: tuple[str, ...]) -> str:
    null = f"{_name(feature) if known else _filled(feature)} IS NULL"
    return f"({null} OR {_name(feature)} NOT IN {_listed(known, feature)})" if known else null


def _listed(levels: tuple[str, ...], feature: Feature) -> str:
    bits = [_AS_BITS[level] for level in levels] if _AS_BITS.keys() >= set(feature.levels[:3]) else []
    return f"({', '.join(map(_literal, [*levels, *bits]))})"


def _name(feature: Feature) -> str:
    return '"' + feature.name.replace('"', '""') + '"'


def _literal(value: Label) -> str:
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    return str(value).upper()
