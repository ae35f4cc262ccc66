"""The reader's guesses as menus, and the user's changes to them, each with its way back."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from cartcore.reading import NO_HEADER, SEPARATORS, ReadOptions
from cartcore.reading.notes import listed, quoted
from cartcore.reading.peek import FIRST_LINES, Peek

from ...display.markup import shortened
from ..workspace import OwnFile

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
    "cp950": "Chinese, traditional",
    "cp949": "Korean",
    "mac-roman": "Old Mac",
}
ENCODINGS = {"utf-8": "UTF-8", "utf-16": "UTF-16"} | {
    code: f"{script} ({code})" for code, script in LEGACY_ENCODINGS.items()
}
# A change to one of these moves the rows, so what was set by line or row no longer holds.
RESETS = {
    "sheet": ("header_row", "units_row", "drop_rows", "kinds", "merges"),
    "header_row": ("units_row", "drop_rows"),
    "units_row": ("drop_rows",),
}
LAYOUT = ("encoding", "separator", "header_row", "units_row")


@dataclass(frozen=True)
class Guess:
    field: str  # of ReadOptions
    label: str
    help: str
    choices: dict[Any, str]

    def text(self, value: Any) -> str:
        return self.choices.get(value, str(value).upper() if self.field == "encoding" else str(value))


class Change(NamedTuple):
    text: str
    undone: ReadOptions


def guesses(file: OwnFile, look: Peek) -> list[Guess]:
    """Those that were made for this file."""
    lines = {n: f"{n}: {shortened(line, 40)}" for n, line in enumerate(look.lines, 1) if line.strip()}
    lines = lines or {n: f"Line {n}" for n in range(1, FIRST_LINES + 1)}
    every = [
        Guess("sheet", "Sheet", "Which sheet holds the table.", {name: name for name in look.sheets}),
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
    settled = ("encoding", "separator") if look.sheets else ("sheet", *LAYOUT * file.written)
    return [guess for guess in every if guess.field not in settled]


def with_guess(options: ReadOptions, field: str, value: Any) -> ReadOptions:
    """None has the reader guess again."""
    resets = {name: getattr(ReadOptions(), name) for name in RESETS.get(field, ())}
    return replace(options, **resets, **{field: value})


def changes(file: OwnFile, look: Peek) -> Iterator[Change]:
    """All that the user has set for this file."""
    options = file.options
    for guess in guesses(file, look):
        if (value := getattr(options, guess.field)) is not None:
            yield Change(
                f"{guess.label} set to {quoted(guess.text(value))}.", with_guess(options, guess.field, None)
            )
    if (words := options.blank_words) is not None:
        text = f"In categories, {listed(sorted(words)) or 'no word'} set to mean a blank."
        yield Change(text, replace(options, blank_words=None))
    for name, kind in options.kinds.items():
        others = {column: kind for column, kind in options.kinds.items() if column != name}
        yield Change(f"{quoted(name)} read as a {kind}.", replace(options, kinds=others))
    for name, twins in options.merges.items():
        rest = {column: twins for column, twins in options.merges.items() if column != name}
        yield Change(f"In {quoted(name)}, {listed(twins)} merged.", replace(options, merges=rest))
    for row in sorted(options.drop_rows):
        yield Change(f"Row {row} left out.", replace(options, drop_rows=options.drop_rows - {row}))
