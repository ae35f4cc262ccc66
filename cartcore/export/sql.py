"""The tree as one CASE expression in SQL.

It is flat, since databases limit nesting. At each node the smaller branch is listed first, under its
condition. The larger branch then needs none, so no line has more than log₂(leaves) conditions.
"""

from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta

from ..outline import one_line
from ..rules import Blank, Split, Subset, Threshold
from ..text import EPOCH
from ..tree import Tree
from .spellings import asked_features
from .sql_columns import CategoryColumn, Column, OrderedColumn, column_of, literal

HEAD = (
    "A decision tree from CART Stepper, for SQLite and DuckDB. It does not run on MySQL.",
    "Use it as: SELECT <this expression> FROM your_table",
)
UNREADABLE = "It gives NULL if a column is missing, or a cell is in doubt. Write 45000 and 2024-12-31."


def sql_case(tree: Tree, statements: Sequence[str] = ()) -> Iterator[str]:
    columns = {feature.name: column_of(feature) for feature in asked_features(tree)}
    yield "CASE\n"
    yield from (f"  -- {one_line(line)}\n" for line in (*HEAD, *statements, UNREADABLE))
    tests = [test for column in columns.values() for test in column.unreadable()]
    for test in tests or ["CAST(1 AS TEXT) = ''"]:  # a CASE needs at least one WHEN
        yield f"  WHEN {test} THEN NULL\n"
    yield "  -- The tree: one line for each leaf.\n"
    yield from _leaves(tree, columns)
    yield "END\n"


def _leaves(tree: Tree, columns: Mapping[str, Column]) -> Iterator[str]:
    sizes = [1] * len(tree.nodes)
    for node in reversed(tree.nodes):
        sizes[node.id] = sum(sizes[child] for child in node.children) or 1
    waiting: list[tuple[int, tuple[str, ...]]] = [(0, ())]
    while waiting:
        number, conditions = waiting.pop()
        node = tree.nodes[number]
        if node.split:
            smaller, larger = sorted(node.children, key=sizes.__getitem__)
            condition = _takes(node.split, smaller == node.children[0], columns)
            waiting += [(larger, conditions), (smaller, (*conditions, condition))]
        else:
            value = literal(tree.prediction(node.summary))
            yield f"  WHEN {' AND '.join(conditions)} THEN {value}\n" if conditions else f"  ELSE {value}\n"


def _takes(split: Split, yes: bool, columns: Mapping[str, Column]) -> str:
    """True exactly for the rows that take this side: the first question that has an answer decides."""
    if isinstance(split.rule, Blank):
        blank = columns[split.rule.feature].is_blank()
        return blank if yes else f"NOT ({blank})"
    asked = [(split.rule, yes), *((each.rule, yes != each.flipped) for each in split.surrogates)]
    answers = [_answer(rule, side, columns[rule.feature]) for rule, side in asked]
    return f"COALESCE({', '.join(answers)}, {literal(bool(split.rule.blanks_left == yes))})"


def _answer(rule: Threshold | Subset, yes: bool, column: Column) -> str:
    """Whether a row takes this side of the rule, or NULL if it cannot answer."""
    if isinstance(rule, Subset):
        assert isinstance(column, CategoryColumn)
        this, other = (rule.levels, rule.others) if yes else (rule.others, rule.levels)
        return f"CASE WHEN {column.holds(this)} THEN TRUE WHEN {column.holds(other)} THEN FALSE END"
    assert isinstance(column, OrderedColumn)
    bound = literal(float(rule.threshold))
    if column.feature.kind == "date":
        bound = literal((EPOCH + timedelta(seconds=rule.threshold)).isoformat(" ", "microseconds"))
    return f"{column.value()} {'<=' if yes else '>'} {bound}"
