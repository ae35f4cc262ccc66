"""This module offers the reader's guesses as menus, and lists the user's changes, each with its undo."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, cast

from cartcore import roles
from cartcore.reading import KINDS, NO_HEADER, SEPARATORS, Kind, ReadOptions
from cartcore.reading.levels import likely_order
from cartcore.reading.notes import a_few, quoted
from cartcore.reading.peek import FIRST_LINES, Peek
from cartcore.text import exact_text

from ...display.markup import shortened
from ..workspace import Choices, OwnFile
from .profile import cell_text, kind_of, reasons_to_leave_out

LEGACY_ENCODINGS = {
    "cp1252": "Western",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Chinese, simplified",
    "big5hkscs": "Chinese, traditional",
    "cp949": "Korean",
    "mac-roman": "Old Mac",
}
ENCODINGS = {"utf-8": "UTF-8", "utf-16": "UTF-16"} | {
    code: f"{script} ({code})" for code, script in LEGACY_ENCODINGS.items()
}
_BY_COLUMN = ("kinds", "merges", "orders", "blank_numbers")
# A change to one of these moves the rows, so what was set for them no longer holds.
RESETS = {
    "sheet": ("header_row", "units_row", "drop_rows", *_BY_COLUMN, "counts", "declined"),
    "header_row": ("units_row", "drop_rows"),
    "units_row": ("drop_rows",),
}
COLUMN_KINDS = (*KINDS, "ordered", "counts")
LAYOUT = ("encoding", "separator", "header_row", "units_row")


@dataclass(frozen=True)
class Guess:
    field: str  # of ReadOptions
    label: str
    help: str
    choices: dict[Any, str]

    def text(self, value: Any) -> str:
        return self.choices.get(value, str(value).upper() if self.field == "encoding" else str(value))


class ReadingChange(NamedTuple):
    text: str
    undone: ReadOptions


def guesses(top: Peek, by_app: bool = False) -> list[Guess]:
    """Return the guesses made for this file. Nothing of the layout is a guess if the app wrote it."""
    lines = {n: f"{n}: {shortened(line, 40)}" for n, line in enumerate(top.lines, 1) if line.strip()}
    lines = lines or {n: f"Line {n}" for n in range(1, FIRST_LINES + 1)}
    every = [
        Guess("sheet", "Sheet", "Which sheet holds the table.", {name: name for name in top.sheets}),
        Guess("encoding", "Encoding", "Change it if letters look wrong.", ENCODINGS),
        Guess(
            "separator",
            "Separator",
            "What stands between the cells of a row.",
            {sign: name.capitalize() for sign, name in SEPARATORS.items()}
            | {sign: f"The sign {sign}" for sign in ":~^"},
        ),
        Guess(
            "header_row",
            "Header row",
            "The line that holds the columns' names. Lines above it are skipped.",
            {NO_HEADER: "None"} | lines,
        ),
        Guess(
            "units_row",
            "Below the header",
            "A line of units is skipped.",
            {False: "Data", True: "Units"},
        ),
        Guess(
            "decimal",
            "Decimal mark",
            "For columns whose own cells leave it open, as 1,234 does.",
            {".": "Point: 1.5", ",": "Comma: 1,5"},
        ),
        Guess(
            "day_first",
            "Dates",
            "For columns whose own cells leave it open, as 01/02/2024 does.",
            {True: "Day first", False: "Month first"},
        ),
    ]
    settled = {"encoding", "separator"} if top.sheets else {"sheet"}
    if by_app:
        settled.update(LAYOUT)
    return [guess for guess in every if guess.field not in settled]


def with_guess(options: ReadOptions, field: str, value: Any) -> ReadOptions:
    """Return the options with one guess set. The value None makes the reader guess again."""
    resets = {name: getattr(ReadOptions(), name) for name in RESETS.get(field, ())}
    return replace(options, **resets, **{field: value})


def changes(file: OwnFile, top: Peek) -> Iterator[ReadingChange]:
    """Yield each thing that the user has set for this file."""
    options = file.options
    for guess in guesses(top, file.written):
        set_by_app = file.written and guess.field == "decimal"  # the editor gives the mark that it wrote
        if (value := getattr(options, guess.field)) is not None and not set_by_app:
            yield ReadingChange(
                f"{guess.label} set to {quoted(guess.text(value))}.", with_guess(options, guess.field, None)
            )
    if (words := options.blank_words) is not None:
        text = f"In categories, {a_few(sorted(words)) or 'no word'} set to mean a blank."
        yield ReadingChange(text, replace(options, blank_words=None))
    for name, kind in options.kinds.items():
        if name not in options.orders:
            yield ReadingChange(f"{quoted(name)} read as a {kind}.", _without(options, "kinds", name))
    for name in options.orders:
        undone = _without(_without(options, "orders", name), "kinds", name)
        yield ReadingChange(f"{quoted(name)} read as an ordered category.", undone)
    for name, twins in options.merges.items():
        yield ReadingChange(f"In {quoted(name)}, {a_few(twins)} merged.", _without(options, "merges", name))
    for blanks in dict.fromkeys(options.blank_numbers.values()):
        names = [name for name, numbers in options.blank_numbers.items() if numbers == blanks]
        text = f"In {a_few(names, 3)}, {' and '.join(map(exact_text, blanks))} made blank."
        yield ReadingChange(text, _without(options, "blank_numbers", *names))
    for row in sorted(options.drop_rows):
        yield ReadingChange(f"Row {row} left out.", replace(options, drop_rows=options.drop_rows - {row}))
    if options.counts is not None:
        text = f"{quoted(options.counts)} read as counts." if options.counts else "No column read as counts."
        yield ReadingChange(text, replace(options, counts=None))
    if options.declined:
        text = f"Kept as it was: {', '.join(sorted(options.declined))}."
        yield ReadingChange(text, replace(options, declined=frozenset()))


def _without(options: ReadOptions, field: str, *names: str) -> ReadOptions:
    rest: Any = {name: value for name, value in getattr(options, field).items() if name not in names}
    return replace(options, **{field: rest})


def column_kind(choices: Choices, name: str) -> str:
    """Return the column's kind as the menu names it, which is one of COLUMN_KINDS."""
    column = choices.frame[name]
    is_used = name == choices.target or name in choices.features
    if reasons_to_leave_out(choices).get(name) == roles.COUNTS and not is_used:
        return "counts"
    return "ordered" if column.dtype == "category" and column.cat.ordered else kind_of(column)


def with_column_kind(options: ReadOptions, choices: Choices, name: str, kind: str) -> ReadOptions:
    options = _without(_without(options, "kinds", name), "orders", name)
    if kind == "counts":
        return replace(options, counts=name)
    if column_kind(choices, name) == "counts":
        options = replace(options, counts="")
    if kind == "ordered":
        return with_order(options, name, likely_order(map(cell_text, choices.frame[name].dropna().unique())))
    return replace(options, kinds={**options.kinds, name: cast(Kind, kind)})


def with_order(options: ReadOptions, name: str, levels: Iterable[str]) -> ReadOptions:
    kinds: dict[str, Kind] = {**options.kinds, name: "category"}
    return replace(options, kinds=kinds, orders={**options.orders, name: tuple(levels)})
