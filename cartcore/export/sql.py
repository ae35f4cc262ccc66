"""This module writes the tree as one flat CASE expression in SQL, for SQLite and DuckDB.

SQLite turns any text into a number without complaint: "45,000" becomes 45, and "NA" becomes 0.
So each column first has a guard, which gives NULL for a cell that is not plain.
"""

from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from functools import partial

from ..dataset import Label
from ..features import Feature
from ..outline import one_line
from ..reading.numbers import PLAIN
from ..rules import Blank, Rule, Subset
from ..text import EPOCH
from ..tree import Tree
from .branches import Language, lines
from .plain_cells import asked_features, blank_texts, is_typed_only, level_texts

HEAD = (
    "A CART Stepper tree for SQLite or DuckDB, not MySQL. Use: SELECT <this> FROM your_table",
    "A cell that is no plain number, ISO date, exact level or blank gives NULL.",
)
BOOLEANS = ("true", "false", "1", "0")  # as DuckDB and SQLite write them
# In these tests, @ stands for the cell's text. GLOB is the only pattern matching that both databases have.
NOT_A_NUMBER = (
    "LTRIM(@, '0123456789+-.eE') <> '' OR NOT @ GLOB '*[0-9]' OR LTRIM(@, '+-.') GLOB '[eE]*'",
    "@ GLOB '*[0-9.+-][+-]*' OR @ GLOB '*[.eE]*.*' OR @ GLOB '*[eE]*[eE]*'",
)
NOT_TYPED = "SUBSTR(TYPEOF(@), 1, 4) IN ('text', 'VARC', 'ENUM')"
NOT_A_DATE = (
    "NOT @ || ' 00:00' GLOB '[1-9][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9][ T][0-2][0-9]:[0-5][0-9]*'",
    "NOT RTRIM(SUBSTR(@, 17), 'Z') || ':00.' GLOB ':[0-5][0-9][.:]*'",
    "LTRIM(LTRIM(SUBSTR(@, 20), '.'), '0123456789Z') <> '' OR SUBSTR(@, 12, 2) > '23'",
)
# This test casts, so it may see only text that is shaped as a date. The long string has each month's days.
# A year such as 1900 is a leap year only if its first two digits divide by 4.
NO_SUCH_DAY = (
    (
        "SUBSTR(@, 9, 2) NOT BETWEEN '01' AND "
        "SUBSTR('00312931303130313130313031', 2 * CAST(SUBSTR(@, 6, 2) AS INT) + 1, 2)"
    ),
    "@ LIKE '%-02-29%' AND CAST(SUBSTR(REPLACE(@, '00-', '  '), 1, 4) AS INT) % 4 > 0",
)


def sql_case(tree: Tree, statements: Sequence[str] = ()) -> Iterator[str]:
    columns = {feature.name: _Column(feature) for feature in asked_features(tree)}
    yield "CASE\n"
    yield from (f"  -- {one_line(line)}\n" for line in (*HEAD, *statements))
    guards = [guard for column in columns.values() for guard in column.guards()]
    for guard in guards or ["CAST(1 AS TEXT) = ''"]:  # a CASE needs at least one WHEN
        yield f"  WHEN {guard} THEN NULL\n"
    yield "  -- One line for each leaf:\n"
    conditions: list[str] = []
    for line in lines(tree, Language(partial(_answers, columns), "({}) IS NOT TRUE", "OR", "AND")):
        del conditions[line.depth :]
        if line.condition:
            conditions.append(line.condition)
        else:
            start = f"WHEN {' AND '.join(conditions)} THEN" if conditions else "ELSE"
            yield f"  {start} {_literal(line.prediction)}\n"
    yield "END\n"


class _Column:
    def __init__(self, feature: Feature) -> None:
        self.feature, self.name = feature, _identifier(feature.name)
        self.blanks, self.levels = blank_texts(feature), level_texts(feature, BOOLEANS)
        # MySQL would read the quoted name as a string. It has no cast to TEXT, so it stops with an error.
        self.text = (
            f"CAST({self.name} AS TEXT)" if feature.kind == "date" else f"TRIM(CAST({self.name} AS TEXT))"
        )
        self.is_filled = f"{self.text} NOT IN {_in_list(self.blanks)}"

    def value(self) -> str:
        """Return the number, or the date as text that sorts rightly. A blank gives NULL."""
        if self.feature.kind == "date":
            return f"CASE WHEN {self.is_filled} THEN RTRIM(REPLACE({self.text}, 'T', ' '), 'Z') END"
        value = f"CASE WHEN {self.is_filled} THEN CAST({self.name} AS DOUBLE) END"
        for number in self.feature.notation.blank_numbers:
            value = f"NULLIF({value}, {_literal(number)})"
        return value

    def holds(self, levels: Iterable[str]) -> str:
        wanted = set(levels)
        return f"{self.text} IN {_in_list(text for text, level in self.levels.items() if level in wanted)}"

    def guards(self) -> Iterator[str]:
        name = self.feature.name
        # SQLite reads a quoted name as a string if there is no such column. That must not pass for a cell.
        if name in (*self.blanks, *self.levels) or name[:1].isdigit() or PLAIN["."].fullmatch(name):
            other = "".join(letter.swapcase() if letter.isascii() else letter for letter in name)
            yield f"{self.text} = {_literal(name)} AND CAST({_identifier(other)} AS TEXT) = {_literal(other)}"
        if self.feature.kind == "category":
            yield f"{self.text} NOT IN {_in_list([*self.levels, *self.blanks])}"
        elif self.feature.kind == "date":
            shape, day = self._any(NOT_A_DATE), self._any(NO_SUCH_DAY)
            yield f"{self.is_filled} AND CASE WHEN{shape} THEN TRUE ELSE{day} END"
        elif is_typed_only(self.feature):
            yield f"{self.is_filled} AND {NOT_TYPED.replace('@', self.name)}"
        else:
            yield f"{self.is_filled} AND ({self._any(NOT_A_NUMBER)})"

    def _any(self, tests: Iterable[str]) -> str:
        text = f"{self.name}||''" if self.feature.kind == "date" else self.text  # a shorter cast
        return "\n    " + "\n    OR ".join(test.replace("@", text) for test in tests)


def _answers(columns: dict[str, _Column], rule: Rule, yes: bool) -> str:
    column = columns[rule.feature]
    if isinstance(rule, Subset):
        return column.holds(rule.levels if yes else rule.others)
    if isinstance(rule, Blank):
        value = column.is_filled if column.feature.kind == "category" else f"{column.value()} IS NOT NULL"
        return f"({value}) IS NOT TRUE" if yes else value
    bound = _literal(float(rule.threshold))
    if column.feature.kind == "date":
        bound = _literal((EPOCH + timedelta(seconds=rule.threshold)).isoformat(" ", "microseconds"))
    return f"{column.value()} {'<=' if yes else '>'} {bound}"


def _literal(value: Label) -> str:
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    text = str(value).upper()
    if isinstance(value, float) and "E" not in text:
        return f"{text}E0"  # DuckDB would read 2.7 as a DECIMAL, which can round differently
    return text


def _in_list(texts: Iterable[str]) -> str:
    return f"({', '.join(map(_literal, texts))})"


def _identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
