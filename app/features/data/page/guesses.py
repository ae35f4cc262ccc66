"""A menu for each guess that the reader made."""

from dataclasses import replace
from typing import Any

import streamlit as st

from cartcore.reading import NO_HEADER, ReadOptions
from cartcore.reading.cells import BLANK_WORDS

from ....session.intake.attempt import Attempt
from ....session.intake.guesses import Guess, guesses, with_guess
from ....session.state import Session
from ....widgets.binding import bound
from .actions import reread


def show(session: Session, attempt: Attempt) -> None:
    assert attempt.file is not None
    table, given = attempt.table, attempt.options
    found = table.options if table else given
    moot = {"day_first": found.day_first is None, "units_row": found.header_row == NO_HEADER}
    for guess in guesses(attempt.file, attempt.look):
        if not moot.get(guess.field):
            _menu(session, guess, getattr(found, guess.field), given)
    if table and "category" in table.kinds.values():
        _blank_words(session, sorted(found.blank_words or ()), given)


def _menu(session: Session, guess: Guess, value: Any, given: ReadOptions) -> None:
    values = list(guess.choices) + [value] * (value is not None and value not in guess.choices)
    st.selectbox(
        guess.label,
        values,
        format_func=guess.text,
        help=guess.help,
        placeholder="Guessed",
        **bound(
            f"guess-{guess.field}", value, lambda new: reread(session, with_guess(given, guess.field, new))
        ),
    )


def _blank_words(session: Session, words: list[str], given: ReadOptions) -> None:
    st.multiselect(
        "Blank words",
        sorted(BLANK_WORDS.union(words), key=lambda word: (word.casefold(), word)),
        help="Words that mean a blank in a category. Pick some, or type your own.",
        placeholder="No words",
        accept_new_options=True,
        select_all=False,
        wrap=False,
        **bound(
            "guess-blank_words",
            words,
            lambda new: reread(session, replace(given, blank_words=frozenset(map(str.strip, new)))),
        ),
    )
