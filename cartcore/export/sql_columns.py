"""How the SQL reads a column, whether the database holds it as text or as its own type.

SQLite turns any text into a number without complaint: "45,000" becomes 45, and "NA" becomes 0.
So each column comes with tests that find the cells that cannot be trusted.
"""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable

from ..dataset import Label
from ..features import Feature
from ..reading.cells import PADDING
from ..reading.numbers import PLAIN
from .spellings import database_spellings, doubtful_spellings

USUAL_BLANKS = ("", "NA", "?", "nan")
MOST_BLANKS = 8
_DIGITS = "'0123456789'"
_ASCII = "".join(map(chr, range(32, 127)))
_PADDING = "'" + PADDING.replace("\r", "") + "'"  # a carriage return would not survive in a text file
_NO_SUCH_DAYS = ("02-30", "02-31", "04-31", "06-31", "09-31", "11-31")


def literal(value: Label) -> str:
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    text = str(value).upper()
    if isinstance(value, float) and "E" not in text:
        return f"{text}E0"  # DuckDB would read 2.7 as a DECIMAL, which can round differently
    return text


def listed(texts: Iterable[str]) -> str:
    return f"({', '.join(map(literal, texts))})"


def _identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


class Column(ABC):
    def __init__(self, feature: Feature) -> None:
        self.feature, self.name = feature, _identifier(feature.name)
        # MySQL would read the quoted name as a string. It has no cast to TEXT, so it stops with an error.
        self.text = f"TRIM(CAST({self.name} AS TEXT))"

    @abstractmethod
    def is_blank(self) -> str: ...

    @abstractmethod
    def unreadable(self) -> list[str]:
        """Tests of a cell. If any one is true, the tree's answer is not known."""


class OrderedColumn(Column):
    """Numbers or dates."""

    @property
    def _blanks(self) -> str:
        """A file may have had many odd cells. Those left out here are unreadable, and give NULL."""
        met = sorted(self.feature.written.blanks, key=len)[:MOST_BLANKS]
        return listed(dict.fromkeys([*USUAL_BLANKS, *met]))

    def _unless_blank(self, expression: str) -> str:
        return f"CASE WHEN {self.text} NOT IN {self._blanks} THEN {expression} END"

    def _filled_and_any(self, tests: list[str]) -> str:
        joined = "\n      OR ".join(tests)
        return f"{self.text} NOT IN {self._blanks} AND (\n      {joined})"

    @abstractmethod
    def value(self) -> str:
        """NULL for a blank."""

    def is_blank(self) -> str:
        return f"({self.value()}) IS NULL"

    def unreadable(self) -> list[str]:
        return [_missing(self), self._filled_and_any(self._faults())]

    @abstractmethod
    def _faults(self) -> list[str]: ...


class NumberColumn(OrderedColumn):
    @property
    def _plain(self) -> str:
        """The text without the training file's unit, and with a decimal point."""
        text, written = self.text, self.feature.written
        if written.unit:
            text = f"TRIM(REPLACE({text}, {literal(written.unit)}, ''))"
        return f"REPLACE({text}, ',', '.')" if written.decimal == "," else text

    def value(self) -> str:
        source = self.name if self._plain == self.text else self._plain
        value = f"CAST({self._unless_blank(source)} AS DOUBLE PRECISION)"
        for blank in self.feature.written.blanks:
            if PLAIN["."].fullmatch(blank):  # a code such as -999, which may be stored as -999.0
                value = f"NULLIF({value}, {literal(float(blank))})"
        return value

    def _faults(self) -> list[str]:
        # There is no pattern matching that all databases share, so the parts of a number are trimmed off.
        text = f"LOWER({self._plain})"
        exponent = f"LTRIM(LTRIM(LTRIM(LTRIM({text}, '+-'), {_DIGITS}), '.'), {_DIGITS})"
        faults = [
            f"RTRIM({exponent}, {_DIGITS}) NOT IN ('', 'e', 'e+', 'e-')",
            f"RTRIM({text}, {_DIGITS}) = {text}",
            f"LTRIM({text}, '+-.') LIKE 'e%' OR {text} LIKE '%..%'",
            f"SUBSTR({text}, 2, 1) IN ('+', '-')",
        ]
        if self.feature.written.decimal == ",":  # in such a file, 45.000 is 45000
            faults.append(f"TYPEOF({self.name}) IN ('text', 'VARCHAR') AND {self.text} LIKE '%.___%'")
        return faults


class DateColumn(OrderedColumn):
    """Dates written year first sort as their text does."""

    @property
    def _plain(self) -> str:
        text, day_first = self.text, self.feature.written.day_first
        if day_first is not None:  # the training file had dates such as 28/02/2023
            first, second = f"SUBSTR({text}, 1, 2)", f"SUBSTR({text}, 4, 2)"
            day, month = (first, second) if day_first else (second, first)
            year_first = f"SUBSTR({text}, 7, 4) || '-' || {month} || '-' || {day} || SUBSTR({text}, 11)"
            marks = f"SUBSTR({text}, 3, 1) || SUBSTR({text}, 6, 1)"
            text = f"CASE WHEN {marks} IN ('//', '..', '--') THEN {year_first} ELSE {text} END"
        return f"RTRIM(REPLACE({text}, 'T', ' '), 'Z')"

    def value(self) -> str:
        return self._unless_blank(self._plain)

    def _faults(self) -> list[str]:
        text = self._plain
        shape = text
        for digit in "123456789":
            shape = f"REPLACE({shape}, '{digit}', '0')"
        return [
            f"'0000-00-00 00:00:00.000000' NOT LIKE {shape} || '%' OR LTRIM({text}, '0123456789-:. ') <> ''",
            f"LENGTH({text}) NOT IN (10, 16) AND LENGTH({text}) < 19",
            f"SUBSTR({text}, 6, 2) NOT BETWEEN '01' AND '12'",
            f"SUBSTR({text}, 9, 2) NOT BETWEEN '01' AND '31'",
            f"SUBSTR({text}, 6, 5) IN {listed(_NO_SUCH_DAYS)} OR SUBSTR({text}, 12, 2) > '23'",
            f"SUBSTR({text}, 6, 5) = '02-29' AND SUBSTR({text}, 3, 2) NOT IN "
            + listed(f"{year:02}" for year in range(0, 100, 4)),
        ]


class CategoryColumn(Column):
    def __init__(self, feature: Feature) -> None:
        super().__init__(feature)
        self.spellings = database_spellings(feature)

    def _texts(self, levels: Iterable[str]) -> list[str]:
        return [text for level in levels for text in self.spellings.get(level, [level])]

    def holds(self, levels: Iterable[str]) -> str:
        """NULL for a NULL."""
        return f"{self.text} IN {listed(self._texts(levels))}"

    def is_blank(self) -> str:
        return f"NOT COALESCE({self.holds(self.feature.levels)}, FALSE)"

    def unreadable(self) -> list[str]:
        """A new level goes as a blank does, unless it may be a known level in another spelling."""
        texts = self._texts(self.feature.levels)
        doubt = f"LOWER(TRIM({self.text}, {_PADDING})) IN {listed(doubtful_spellings(texts))}"
        if any(unicodedata.normalize("NFD", text) != text for text in texts):  # accents have many spellings
            doubt = f"({doubt} OR LTRIM({self.text}, {literal(_ASCII)}) <> '')"
        return [_missing(self), f"{self.text} NOT IN {listed(texts)}\n      AND {doubt}"]


def _missing(column: Column) -> str:
    """SQLite reads a quoted name as a string if the table has no such column."""
    name = column.feature.name
    test = f"CAST({column.name} AS TEXT) = {literal(name)}"
    if name in column.feature.position_of:
        # A real column is also found by its name in another case, and then still holds the same text.
        other = "".join(letter.swapcase() if letter.isascii() else letter for letter in name)
        test += f" AND CAST({_identifier(other)} AS TEXT) = {literal(other)}"
    return test


def column_of(feature: Feature) -> Column:
    if feature.kind == "category":
        return CategoryColumn(feature)
    return DateColumn(feature) if feature.kind == "date" else NumberColumn(feature)
