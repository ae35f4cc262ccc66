"""The form in which a browser's tab keeps a user's work. Nothing of it is written on the server."""

import base64
import hashlib
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from cartcore.errors import CartError
from cartcore.limits import MAX_BYTES, MEGABYTE

from .history import History, UndoStep
from .plain import from_plain, to_plain
from .snapshot import Snapshot

VERSION = 2
ROOM = 4 * MEGABYTE  # of packed files. Browsers give each tab about 5 million characters
ROOM_FOR_STEPS = 400_000  # characters, for the steps of Undo and Redo without their files
LARGEST_TRIED = 10 * ROOM  # few tables compress to less than a tenth
UNREADABLE = "The work that this tab kept could not be opened."


@dataclass(frozen=True)
class Stored:
    now: Snapshot
    past: tuple[UndoStep, ...] = ()
    undone: tuple[UndoStep, ...] = ()
    too_large: tuple[str, ...] = ()  # the names of the files that were left out
    version: int = VERSION


@dataclass(frozen=True)
class Packed:
    name: str
    text: str | None  # None if it cannot fit

    @classmethod
    def of(cls, content: bytes) -> "Packed":
        if len(content) > LARGEST_TRIED:
            return cls("", None)
        text = base64.b64encode(zlib.compress(content, 3)).decode()
        return cls(hashlib.sha256(content).hexdigest(), text if len(text) <= ROOM else None)


@dataclass
class Packer:
    """Remembers what it has packed, since that is slow and most runs change nothing."""

    too_large: tuple[str, ...] = ()
    is_refused: bool = False  # the browser gives the tab no storage, or too little
    told: str = ""  # what the user was last told that a reload would lose
    _packed: dict[bytes, Packed] = field(default_factory=dict)
    _latest: tuple[Stored, dict[str, Any], dict[str, str]] | None = None

    def pack(self, now: Snapshot, history: History) -> tuple[dict[str, Any], dict[str, str]]:
        """Return as much of the work as fits, as plain data, and the files that it names."""
        whole = Stored(now, tuple(history.past), tuple(history.undone))
        if self._latest is None or self._latest[0] != whole:
            shelf = _Shelf(self._packed)
            # The server has its own file, and the user may have changed that by the next visit.
            stored = shelf.what_fits(_with_served_bytes(whole, b""))
            self._packed, self.too_large = shelf.packed, stored.too_large
            self._latest = whole, shelf.plain(stored), shelf.files
        return self._latest[1:]

    def risk_to(self, now: Snapshot, history: History) -> str:
        """Return a sentence about what a reload would lose, or "" if the tab keeps everything."""
        self.pack(now, history)
        if self.is_refused and holds_work(now):
            return "This browser does not let the tab keep your work. A reload would lose it."
        if self.too_large:
            verb, them = ("is", "it") if len(self.too_large) == 1 else ("are", "them")
            names = " and ".join(self.too_large)
            return f"{names} {verb} too large for this tab to keep. A reload would lose {them}."
        return ""


@dataclass
class _Shelf:
    """This is the room that a tab has, as it is filled."""

    packed_before: dict[bytes, Packed]
    packed: dict[bytes, Packed] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)
    room_for_steps: int = ROOM_FOR_STEPS

    def what_fits(self, whole: Stored) -> Stored:
        now = self._trimmed(whole.now)
        undone = self._latest_steps(whole.undone)
        too_large = tuple(dict.fromkeys(self.left_out))  # old steps of Undo are dropped with no notice
        return Stored(now, self._latest_steps(whole.past), undone, too_large)

    def plain(self, value: Stored | UndoStep) -> Any:
        return to_plain(value, lambda content: self.packed[content].name)

    def _takes(self, name: str, content: bytes) -> bool:
        file = self.packed.get(content) or self.packed_before.get(content) or Packed.of(content)
        self.packed[content] = file
        if file.text and sum(map(len, (self.files | {file.name: file.text}).values())) <= ROOM:
            self.files[file.name] = file.text
            return True
        self.left_out.append(name)
        return False

    def _trimmed(self, snapshot: Snapshot) -> Snapshot:
        """The lecture comes first, since it may exist nowhere else."""
        lecture, entries = snapshot.lecture, snapshot.entries
        if lecture and not self._takes("Your lecture", lecture):
            lecture = None
        tables = {
            name: table
            for name, table in snapshot.tables.items()
            if self._takes(table.file.name, table.file.content)
        }
        if entries.new_rows and not self._takes(entries.new_rows.name, entries.new_rows.content):
            entries = replace(entries, new_rows=None)
        return replace(snapshot, tables=tables, lecture=lecture, entries=entries)

    def _latest_steps(self, steps: tuple[UndoStep, ...]) -> tuple[UndoStep, ...]:
        """The steps stop at the first that does not fit, since to skip one would take back two changes."""
        taken: list[UndoStep] = []
        for step in reversed(steps):
            if self._trimmed(step.snapshot) != step.snapshot:
                break
            if (size := len(json.dumps(self.plain(step)))) > self.room_for_steps:
                break
            self.room_for_steps -= size
            taken.append(step)
        return tuple(reversed(taken))


def holds_work(snapshot: Snapshot) -> bool:
    """Say whether the user has brought or typed anything, which no address could bring back."""
    points = snapshot.board and snapshot.board.waiting
    return bool(snapshot.contents or snapshot.draft or snapshot.pasted or snapshot.entries.cells or points)


def unpack(plain: Any, files: Any, served: bytes) -> Stored:
    """Raise CartError unless it is what `pack` gave. `served` is the file that the server was started on."""
    try:
        if plain["version"] == 1:
            plain = _from_version_1(**plain)
        if plain["version"] != VERSION:
            raise CartError(f"{UNREADABLE} Another version of the app stored it.")
        return _with_served_bytes(from_plain(Stored, plain, _unpacked(files)), served)
    except CartError:
        raise
    except (TypeError, ValueError, LookupError, AttributeError, RecursionError, zlib.error) as error:
        raise CartError(UNREADABLE) from error


def _from_version_1(undo: Any = None, **rest: Any) -> dict[str, Any]:
    """Version 1 kept one step of Undo, and none of Redo."""
    return rest | {"past": [undo] if undo else [], "version": 2}


def _unpacked(files: Mapping[str, str]) -> dict[str, bytes]:
    contents, room = {}, MAX_BYTES
    for name, text in files.items():
        contents[name] = zlib.decompressobj().decompress(base64.b64decode(text), room + 1)
        room -= len(contents[name])
        if room < 0 or hashlib.sha256(contents[name]).hexdigest() != name:
            raise CartError(UNREADABLE)
    return contents


def _with_served_bytes(stored: Stored, content: bytes) -> Stored:
    def filled(snapshot: Snapshot) -> Snapshot:
        tables = {
            name: replace(table, file=replace(table.file, content=content)) if table.file.served else table
            for name, table in snapshot.tables.items()
        }
        return replace(snapshot, tables=tables)

    past, undone = (
        tuple(UndoStep(step.what, filled(step.snapshot)) for step in steps)
        for steps in (stored.past, stored.undone)
    )
    return replace(stored, now=filled(stored.now), past=past, undone=undone)
