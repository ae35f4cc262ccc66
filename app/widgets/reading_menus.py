"""A menu for each guess about how a file was saved. The Data and Predict pages both show them."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import streamlit as st

from cartcore.reading import NO_HEADER, ReadOptions
from cartcore.reading.cells import BLANK_WORDS

from ..session.intake.guesses import Guess, with_guess
from .binding import bound

Apply = Callable[[ReadOptions], None]


def reading_menus(
    place: str, guesses: Iterable[Guess], given: ReadOptions, found: ReadOptions, apply: Apply
) -> None:
    """`given` is what the user has set, and `found` has the guesses too. `place` keeps the keys apart."""
    for guess in guesses:
        if guess.field != "units_row" or found.header_row != NO_HEADER:
            _menu(place, guess, given, found, apply)


def reading_line(guesses: Iterable[Guess], found: ReadOptions) -> str:
    """Say in one line what the menus would show."""
    texts = {guess.field: guess.text(getattr(found, guess.field)) for guess in guesses}
    phrases = {
        "encoding": texts.get("encoding"),
        "separator": f"{texts.get('separator', '').lower()} between cells",
        "header_row": "no names" if found.header_row == NO_HEADER else f"names in line {found.header_row}",
        "decimal": f"decimal {'comma' if found.decimal == ',' else 'point'}",
        "day_first": texts.get("day_first", "").lower(),
    }
    return "Read with: " + ", ".join(str(phrase) for field, phrase in phrases.items() if field in texts)


def _menu(place: str, guess: Guess, given: ReadOptions, found: ReadOptions, apply: Apply) -> None:
    value, values = getattr(found, guess.field), list(guess.choices)
    if value is not None and value not in values:
        values.append(value)
    st.selectbox(
        guess.label,
        values,
        format_func=guess.text,
        help=guess.help,
        placeholder="Automatic",
        **bound(f"{place}-{guess.field}", value, lambda new: apply(with_guess(given, guess.field, new))),
    )


def blank_words_menu(place: str, given: ReadOptions, found: ReadOptions, apply: Apply) -> None:
    words = sorted(found.blank_words or ())
    st.multiselect(
        "Blank words",
        sorted(BLANK_WORDS.union(words), key=lambda word: (word.casefold(), word)),
        help="Words that mean a blank in a category. Pick some, or type your own.",
        placeholder="No words",
        accept_new_options=True,
        select_all=False,
        wrap=False,
        **bound(
            f"{place}-blank_words",
            words,
            lambda new: apply(replace(given, blank_words=frozenset(map(str.strip, new)))),
        ),
    )
