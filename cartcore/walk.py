"""One row's way down a tree, a question at a time."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from .dataset import Label
from .errors import DataError
from .features import Feature, level_name
from .rules import BY_DEFAULT, BY_RULE, Rule, Split, Surrogate
from .tree import Tree


@dataclass(frozen=True, slots=True)
class Question:
    node: int
    rule: Rule
    value: str  # the row's value of the rule's feature, as text
    gap: Literal["blank", "unseen"] | None  # "unseen": no training row at this node had that level
    yes: bool
    decided_by: Literal["rule", "surrogate", "default"]  # "default" is the side that blanks take
    surrogate: Surrogate | None = None  # the one that decided
    surrogate_value: str | None = None


@dataclass(frozen=True, slots=True)
class Walk:
    questions: tuple[Question, ...]
    leaf: int
    prediction: Label


def walk(tree: Tree, row: "Mapping[str, Any] | pd.Series[Any]") -> Walk:
    """`row` gives each feature's value, or that value as text. None, NaN and "" are blanks."""
    if not isinstance(row, Mapping | pd.Series):
        raise DataError(f"Expected a row as a dict or a pandas Series, not {type(row).__name__}.")
    cells = {str(name): value for name, value in row.items()}
    columns = tree.read(pd.DataFrame([cells]))
    node, questions = tree.nodes[0], []
    while node.split:
        questions.append(_ask(node.id, node.split, columns, cells))
        node = tree.nodes[node.children[0 if questions[-1].yes else 1]]
    return Walk(tuple(questions), node.id, tree.prediction(node.summary))


def _ask(node: int, split: Split, columns: Mapping[str, Feature], cells: Mapping[str, Any]) -> Question:
    left, decided_by = split.route(columns, np.arange(1))
    yes, decider, feature = bool(left[0]), int(decided_by[0]), columns[split.rule.feature]
    gap: Literal["blank", "unseen"] | None = None
    value, cell = feature.text(feature.values[0]), cells[feature.name]
    if decider != BY_RULE or np.isnan(feature.values[0]):
        is_level = feature.kind == "category" and not pd.isna(cell) and level_name(cell)
        gap, value = ("unseen", level_name(cell)) if is_level else ("blank", value)
    if decider in (BY_RULE, BY_DEFAULT):
        return Question(node, split.rule, value, gap, yes, "rule" if decider == BY_RULE else "default")
    surrogate = split.surrogates[decider - 1]
    stand_in = columns[surrogate.rule.feature]
    return Question(
        node, split.rule, value, gap, yes, "surrogate", surrogate, stand_in.text(stand_in.values[0])
    )
