"""The user can set every guess that the reader makes."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from numbers import Integral

from ..errors import ReadError, SettingsError
from ..features import Kind

KINDS: tuple[Kind, ...] = ("number", "date", "category")
SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "pipe", " ": "spaces"}
NO_HEADER = 0


@dataclass(frozen=True)
class ReadOptions:
    """A field that is None is guessed. Names of columns that the file lacks are ignored."""

    encoding: str | None = None
    separator: str | None = None  # " " stands for any run of spaces and tabs
    sheet: str | None = None
    header_row: int | None = None  # the line with the names, from 1; or NO_HEADER
    units_row: bool | None = None  # whether the line below the names is units, not data
    decimal: str | None = None  # "." or ",", for columns whose own cells do not show which
    day_first: bool | None = None  # likewise, for dates such as 01/02/2024
    blank_words: frozenset[str] | None = None  # words such as NA that mean a blank in text columns
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    merges: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # column -> level -> new level
    drop_rows: frozenset[int] = frozenset()  # rows below the header, from 1
    orders: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # column -> levels, lowest first
    blank_numbers: Mapping[str, tuple[float, ...]] = field(default_factory=dict)  # column -> such as -999
    counts: str | None = None  # the column that says how many rows each row stands for; "" if there is none
    declined: frozenset[str] = frozenset()  # the keys of remedies that are neither applied nor offered

    def __post_init__(self) -> None:
        separator = self.separator
        if separator is not None and separator not in SEPARATORS and separator not in tuple("!#$%&*/:@^~"):
            raise SettingsError(
                f"The separator must be a comma, semicolon, tab, space or one such sign, not {separator!r}."
            )
        if self.decimal not in (None, ".", ","):
            raise SettingsError(f"The decimal mark must be a point or a comma, not {self.decimal!r}.")
        if self.header_row is not None and not (
            isinstance(self.header_row, Integral) and self.header_row >= 0
        ):
            raise SettingsError("The header row must be a line number from 1, or 0 if there is none.")
        for name, kind in self.kinds.items():
            if kind not in KINDS:
                raise SettingsError(f'The kind of "{name}" must be number, date or category, not {kind!r}.')
        for name in ("blank_words", "drop_rows", "declined"):
            if (items := getattr(self, name)) is not None:
                object.__setattr__(self, name, frozenset(_several(name, items)))
        for name, items in (*self.orders.items(), *self.blank_numbers.items()):
            _several(f'the value for "{name}"', items)


def _several(what: str, items: object) -> Collection[object]:
    if isinstance(items, str) or not isinstance(items, Collection):
        raise SettingsError(f"Give {what} as a list, such as [{items!r}].")
    return items


def given_options(options: ReadOptions | None) -> ReadOptions:
    if not isinstance(options, ReadOptions | None):
        raise ReadError(f"Expected ReadOptions(...), not {type(options).__name__}.")
    return options or ReadOptions()
