"""One visitor's session. A user's table, and all that is made from it, lives here and nowhere else."""

from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import streamlit as st

from cartcore.errors import CartError
from cartcore.progress import Progress
from cartcore.text import counted

from . import links
from .cursor import Cursor
from .forcing import still_applying
from .growth import Growth, growth_of
from .hand import Hand
from .history import History
from .intake.attempt import Attempt
from .intake.profile import verdict
from .intake.sheet import Draft
from .links import Option
from .points import Board
from .snapshot import OPEN_PART_OPTIONS, PENDING, Entries, Snapshot, StoredTable, detached
from .stored import Packer
from .view import Page, View
from .work import Latest, TableWork
from .workspace import FIRST_EXAMPLE, Choices, OwnFile, OwnTable

T = TypeVar("T")
FILE_VARIABLE = "CARTSTEP_FILE"  # the table that the server was started on
LESSON_VARIABLE = "CARTSTEP_LESSON"  # likewise, the lesson file
POINTS_PLAYER = "points"


@dataclass
class Session:
    choices: Choices
    options: dict[str, str] = field(default_factory=dict)  # the pages' own settings, as a link writes them
    tables: dict[str, Choices] = field(default_factory=dict)  # the user's, kept while they see an example
    pending: Attempt | None = None  # a table that cannot be used until a guess or a role is changed
    draft: Draft | None = None  # the table in the editor
    board: Board | None = None  # the map on which points are being moved
    hand: Hand = field(default_factory=Hand)
    pasted: str = ""  # the text in the Paste box
    entries: Entries = field(default_factory=Entries)
    lecture: bytes | None = None  # the user's own, as its lesson file
    served_lecture: str = ""  # the hash of the file that the server was started on, as last taken
    lecture_work: Latest = field(default_factory=Latest)
    tree_is_new: bool = False  # a file was just opened, and Grow has yet to show its tree growing
    history: History = field(default_factory=History)
    work: TableWork = field(default_factory=TableWork)
    lasting_cursors: dict[str, Cursor] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)  # shown once
    news: list[str] = field(default_factory=list)
    left_a_table: bool = False  # since the last run, so there is memory to give back
    begun: bool = False  # the tab has handed over its address and its work
    arrival: dict[str, Any] | None = None  # a message from the tab that is still to be acted on
    arrivals: int = 0  # the number of the tab's latest message
    has_position: bool = False  # the page on screen has a player that writes its step in the address
    packer: Packer = field(default_factory=Packer)

    @property
    def own(self) -> Choices | None:
        return self.tables.get(links.OWN_DATA)

    @property
    def is_drawing(self) -> bool:
        """Say whether points that give no tree yet are on screen, in place of the table in use."""
        return self.board is not None and self.board.waiting is not None

    @property
    def data_name(self) -> str:
        return links.DRAW if self.is_drawing else links.data_name(self.choices)

    def cursor(self, name: str) -> Cursor:
        """The players of lessons and of points stay where they are when the table changes."""
        cursors = self.lasting_cursors if name.startswith(("lesson", POINTS_PLAYER)) else self.work.cursors
        return cursors.setdefault(name, Cursor(name))

    def choose(self, choices: Choices) -> None:
        """The user's own splits, and their size of tree, stay as far as they still apply."""
        old = self.choices
        if choices.forced and replace(choices, forced=old.forced) != old:
            forced = still_applying(choices)
            if lost := len(choices.forced) - len(forced):
                self.news.append(f"Dropped {counted(lost, 'split')} of yours that cannot be made now.")
                choices = replace(choices, forced=forced)
        if (choices.source, choices.recipe, choices.predicted) != (old.source, old.recipe, old.predicted):
            self.drop_options(links.TABLE_OPTIONS)
        if choices.recipe != old.recipe:
            self.enter(row=0, cells={})
        if self.is_drawing or _mapped(choices) != _mapped(old):
            self.board = None
        self._use(choices)

    def _use(self, choices: Choices) -> None:
        if choices.source != self.choices.source:
            self.pending, self.work, self.entries = None, TableWork(), Entries()
            self._leave_table()
        self.choices = choices
        if isinstance(choices.source, OwnTable):
            self.tables[links.data_name(choices)] = choices

    def _leave_table(self) -> None:
        """A table's trees refer back to it, so it is freed at once only if they are dropped first."""
        if isinstance(self.choices.source, OwnTable):
            self.choices.source.results.clear()
            self.left_a_table = True

    def __del__(self) -> None:
        self._leave_table()

    def change(self, **changes: Any) -> None:
        self.choose(replace(self.choices, **changes))

    def enter(self, **changes: Any) -> None:
        self.entries = replace(self.entries, **changes)

    def attempt(self) -> Attempt:
        """Return what the Data page works on."""
        return self.pending or Attempt.of(self.choices)

    def adopt(self, attempt: Attempt) -> None:
        """Use the table if a tree can be grown from it. If not, it waits, and the data in use stays."""
        if attempt.problem or attempt.choices is None:
            self.pending = attempt
        else:
            self.choose(attempt.choices)
            self.pending = None

    def open_table(self, name: str, content: bytes) -> None:
        """Raise CartError if the table cannot be used yet. It then waits on the Data page."""
        attempt = Attempt.reading(OwnFile(name, content))
        self.adopt(attempt)
        if attempt.problem:
            raise CartError(attempt.problem)
        self.introduce_tree()

    def introduce_tree(self) -> None:
        """Once a new file has its target, the user sees the tree grow and is told of any rows left out."""
        if not self.choices.target_is_guess:
            self.tree_is_new = True
            self.news += verdict(self.choices).notes

    def snapshot(self) -> Snapshot:
        tables = {
            name: StoredTable(choices.source.file, detached(choices))
            for name, choices in self.tables.items()
            if isinstance(choices.source, OwnTable)
        }
        if (pending := self.pending) and pending.file:
            tables[PENDING] = StoredTable(pending.file, pending.choices and detached(pending.choices))
        options = {name: text for name, text in self.options.items() if name not in OPEN_PART_OPTIONS}
        return Snapshot(
            detached(self.choices),
            tables,
            options,
            self.draft,
            self.pasted,
            self.lecture,
            self.served_lecture,
            self.entries,
            self.board,
        )

    def restore(self, snapshot: Snapshot) -> None:
        """Raise CartError, and change nothing, if it names an example that does not exist."""
        opened = {name: table.opened(list(self.tables.values())) for name, table in snapshot.tables.items()}
        pending = opened.pop(PENDING, None)
        tables = {name: attempt.choices for name, attempt in opened.items() if attempt.choices}
        name = str(snapshot.choices.source)
        if name in links.USERS_DATA:
            choices = tables.get(name) or Choices.of_example(FIRST_EXAMPLE)
        else:
            choices = replace(snapshot.choices, source=Choices.of_example(name).source)
        self.tables = tables
        self._use(choices)
        self.options = {name: text for name, text in self.options.items() if name in OPEN_PART_OPTIONS}
        if links.data_name(choices) == name:
            self.options |= snapshot.options
            self.entries = snapshot.entries
        self.pending, self.draft, self.pasted = pending, snapshot.draft, snapshot.pasted
        self.lecture, self.served_lecture = snapshot.lecture, snapshot.served_lecture
        self.board = snapshot.board if links.data_name(choices) == name else None

    def note(self, what: str = "") -> None:
        """Make one step of Undo from all that has changed since the last call."""
        self.history.note(self.snapshot(), what)

    def undo(self, redo: bool = False) -> None:
        draft = self.draft
        if snapshot := self.history.move(self.snapshot(), forward=redo):
            self.restore(snapshot)
            if self.draft and self.draft != draft:
                self.draft = self.draft.reopened()
            self.history.settle(self.snapshot())

    def forget(self) -> None:
        """Remove all that the user brought, leaving no Undo."""
        if isinstance(self.choices.source, OwnTable):
            self.choose(Choices.of_example(FIRST_EXAMPLE))
        self.tables, self.pending, self.draft, self.pasted, self.entries = {}, None, None, "", Entries()
        self.lecture, self.lecture_work, self.lasting_cursors = None, Latest(), {}
        self.board, self.hand = None, Hand()
        self.history, self.work, self.packer, self.left_a_table = History(), TableWork(), Packer(), True

    def get(self, option: Option[T]) -> T:
        """A link's bad value gives way to the default, with a notice."""
        return option.take(self.options, self.warnings)

    def view(self, page: Page) -> View:
        view = View.read(page, self.choices, self.options, self.warnings)
        return view.with_typed(page.typed(view, self.entries))

    def set(self, option: Option[T], value: T) -> None:
        if value == option.default:
            self.options.pop(option.name, None)
        else:
            self.options[option.name] = str(value)

    def drop_options(self, names: frozenset[str]) -> None:
        self.options = {name: text for name, text in self.options.items() if name not in names}

    def query(self) -> list[tuple[str, str]]:
        """The address of what is on screen, but for the step and detail, which the player adds."""
        if self.is_drawing:
            return [("data", links.DRAW)]
        hidden = links.POSITION_OPTIONS
        if isinstance(self.choices.source, OwnTable):
            hidden |= links.PRIVATE_OPTIONS
        return links.to_query(self.choices) + [pair for pair in self.options.items() if pair[0] not in hidden]

    def growth(self, progress: Progress | None = None) -> Growth:
        work, choices = self.work, self.choices
        if work.growth is None or work.growth.choices != choices:
            work.growth = growth_of(choices, progress)
        return work.growth


def _mapped(choices: Choices) -> object:
    """Give all that decides which points are on the map."""
    return choices.source, choices.recipe, choices.predicted, choices.task, choices.features


def session() -> Session:
    if "session" not in st.session_state:
        st.session_state["session"] = Session(Choices.of_example(FIRST_EXAMPLE))
    current: Session = st.session_state["session"]
    return current
