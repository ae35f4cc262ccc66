"""What a user has brought and chosen, without anything made from it. Undo and the tab both keep these."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from .intake.attempt import Attempt
from .intake.sheet import Draft
from .links import POSITION_OPTIONS, data_name
from .points import Board
from .workspace import Choices, OwnFile, OwnTable

PENDING = "pending"  # the name of a table that cannot be used yet
# These say which part of a page is open. A snapshot leaves them out, so Undo leaves them alone.
OPEN_PART_OPTIONS = POSITION_OPTIONS | {"part", "mode", "lesson", "member", "beside"}


def detached(choices: Choices) -> Choices:
    """Return a copy with the table's name in place of the table, so that the table can be freed."""
    return replace(choices, source=data_name(choices))


@dataclass(frozen=True)
class StoredTable:
    file: OwnFile
    choices: Choices | None  # detached; None if the file could not be read

    def opened(self, known: list[Choices]) -> Attempt:
        """The file is read again, unless one of the `known` choices already has it."""
        same = [each for each in known if isinstance(each.source, OwnTable) and each.source.file == self.file]
        fresh = Attempt.of(same[0]) if same else Attempt.reading(self.file)
        if self.choices and not (self._suits(fresh) or self.file.options.encoding):
            # Earlier releases took more files for Western, and the stored names are spelt as they read them.
            western = fresh.with_options(replace(self.file.options, encoding="cp1252"))
            fresh = western if self._suits(western) else fresh
        if self.choices and fresh.choices and self._suits(fresh):
            return Attempt.of(replace(self.choices, source=fresh.choices.source))
        return fresh

    def _suits(self, attempt: Attempt) -> bool:
        """Say whether the table has every column that the stored choices name."""
        if not (self.choices and attempt.choices):
            return False
        return set(attempt.choices.frame.columns) >= {self.choices.target, *self.choices.features}


@dataclass(frozen=True)
class Entries:
    """What the user has entered on Predict and Practice. It is dropped with the table in use."""

    new_rows: OwnFile | None = None  # the file to predict
    with_shares: bool = False
    with_groups: bool = False
    row: int = 0  # the row to walk, and the cells typed over it
    cells: Mapping[str, str] = field(default_factory=dict)
    guessed_on: Choices | None = None  # detached; the guesses are about the tree that these give
    guesses: Mapping[str, str] = field(default_factory=dict)  # a node's path, and the split as text


@dataclass(frozen=True)
class Snapshot:
    choices: Choices  # detached
    tables: Mapping[str, StoredTable] = field(default_factory=dict)
    options: Mapping[str, str] = field(default_factory=dict)
    draft: Draft | None = None
    pasted: str = ""
    lecture: bytes | None = None
    served_lecture: str = ""
    entries: Entries = field(default_factory=Entries)
    board: Board | None = None

    @property
    def contents(self) -> set[bytes]:
        files = [*(table.file for table in self.tables.values()), self.entries.new_rows]
        contents = {file.content for file in files if file}
        return contents | {self.lecture} if self.lecture else contents
