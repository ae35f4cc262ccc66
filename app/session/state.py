"""One visitor's session. A user's table, and all that is made from it, lives here and nowhere else."""

import os
import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

import streamlit as st

from cartcore.errors import CartError
from cartcore.progress import Progress

from . import links
from .cursor import Cursor
from .intake.attempt import Attempt
from .intake.summary import announcement
from .links import Option
from .workspace import FIRST_EXAMPLE, Choices, Growth, OwnFile, OwnTable

T = TypeVar("T")
FILE_VARIABLE = "CARTSTEP_FILE"  # the table that the server was started on
SHARED_GROWTHS = 8


@dataclass
class Session:
    choices: Choices
    link: dict[str, list[str]]  # what is still unread of the address that the visit began with
    warnings: list[str] = field(default_factory=list)  # shown once
    news: list[str] = field(default_factory=list)
    own: Choices | None = None  # the user's table, kept while they look at an example
    options: dict[str, tuple[Option[Any], Any]] = field(default_factory=dict)
    grown: Growth | None = None
    pending: Attempt | None = None  # a table that cannot be used until a guess or a role is changed
    reading: threading.Lock = field(default_factory=threading.Lock)  # held while a table is being read
    left_a_table: bool = False  # since the last run, so the pages' work on it can go
    cursors: dict[str, Cursor] = field(default_factory=dict)  # of the players that show this table
    lesson_cursors: dict[str, Cursor] = field(default_factory=dict)

    def cursor(self, name: str) -> Cursor:
        """Lessons bring their own data, so their players stay where they are when the table changes."""
        cursors = self.lesson_cursors if name.startswith("lesson") else self.cursors
        return cursors.setdefault(name, Cursor(name))

    def choose(self, choices: Choices) -> None:
        if choices.source != self.choices.source:
            self.pending = self.grown = None  # they may hold a large table that is no longer wanted
            self.cursors = {}
            self.left_a_table |= isinstance(self.choices.source, OwnTable)
        if choices != self.choices:
            self.options = {name: kept for name, kept in self.options.items() if not kept[0].of_tree}
            self.choices, self.link = choices, {}
        if isinstance(choices.source, OwnTable) and not choices.source.file.example:
            self.own = choices

    def change(self, **changes: Any) -> None:
        """Forced splits belong to particular rows and columns, so they go when those change."""
        keeps_rows = changes.keys() <= {"settings", "forced"}
        self.choose(replace(self.choices, **(changes if keeps_rows else {"forced": (), **changes})))

    def attempt(self) -> Attempt:
        """What the Data page works on."""
        return self.pending or Attempt.of(self.choices)

    def adopt(self, attempt: Attempt) -> None:
        """Use the table if a tree can be grown from it. If not, it waits, and the data in use stays."""
        if attempt.problem or attempt.choices is None:
            self.pending = attempt
        else:
            self.choose(attempt.choices)
            self.pending = None

    def open_table(self, name: str, content: bytes) -> None:
        """Raises CartError if the table cannot be used yet. It then waits on the Data page."""
        attempt = Attempt.reading(OwnFile(name, content))
        self.adopt(attempt)
        if attempt.problem:
            raise CartError(attempt.problem)
        self.news.append(announcement(self.choices))

    def take_from_link(self, option: Option[T]) -> T:
        """The link's value, once; after that, and for a bad value, the default."""
        if texts := self.link.pop(option.name, None):
            try:
                return option.read(texts[-1])
            except ValueError as error:
                self.warnings.append(links.bad_value(option.name, texts[-1], error))
        return option.default

    def get(self, option: Option[T]) -> T:
        if option.name not in self.options:
            self.set(option, self.take_from_link(option))
        value: T = self.options[option.name][1]
        return value

    def set(self, option: Option[T], value: T) -> None:
        self.options[option.name] = option, value

    def query(self) -> list[tuple[str, str]]:
        """The address of what is on screen, but for the step, which the player adds."""
        query = links.to_query(self.choices)
        if not isinstance(self.choices.source, OwnTable):
            query += [
                (name, str(value))
                for name, (option, value) in self.options.items()
                if value != option.default
            ]
            query += [
                (name, texts[-1]) for name, texts in self.link.items() if name not in ("step", "detail")
            ]
        return query

    def growth(self, progress: Progress | None = None) -> Growth:
        if self.grown is None or self.grown.choices != self.choices:
            self.grown = None
            self.grown = growth_of(self.choices, progress)
        return self.grown


def growth_of(choices: Choices, progress: Progress | None = None) -> Growth:
    """Visitors share the trees of bundled examples, so that a class costs little more than one student."""
    if isinstance(choices.source, OwnTable):
        return Growth(choices, progress)
    return _shared_growth(repr(choices), lambda: Growth(choices))


@st.cache_resource(max_entries=SHARED_GROWTHS, show_spinner=False)
def _shared_growth(key: str, _make: Callable[[], Growth]) -> Growth:
    return _make()


def session() -> Session:
    if "session" not in st.session_state:
        st.session_state.session = _begin({name: st.query_params.get_all(name) for name in st.query_params})
    current: Session = st.session_state.session
    return current


def _begin(query: dict[str, list[str]]) -> Session:
    begun = Session(Choices.of_example(FIRST_EXAMPLE), {})
    if file := os.environ.get(FILE_VARIABLE):
        try:
            begun.open_table(Path(file).name, Path(file).read_bytes())
        except (CartError, OSError) as error:
            begun.warnings.append(f"{Path(file).name} could not be opened. {error}")
    choices, warnings = links.from_query(query, begun.own)
    if begun.own and choices != begun.own:
        begun.news.clear()  # it describes the file as first opened
    begun.choose(choices)
    begun.warnings += warnings
    # The rest of a link is about its own data, so it is dropped if that could not be had.
    shown = choices.source if isinstance(choices.source, str) else links.OWN_DATA
    if query.get("data", [shown])[-1] == shown:
        begun.link = {name: texts for name, texts in query.items() if not links.is_choice(name)}
    return begun
