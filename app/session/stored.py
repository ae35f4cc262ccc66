"""The form in which a browser's tab keeps a user's work. Nothing of it is written on the server."""

import base64
import hashlib
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from cartcore.errors import CartError
from cartcore.limits import MAX_BYTES, MEGABYTE

from .history import Step
from .plain import from_plain, to_plain
from .snapshot import Snapshot

VERSION = 1
ROOM = 4 * MEGABYTE  # of packed files. Browsers give each tab about 5 million characters
LARGEST_TRIED = 10 * ROOM  # few tables compress to less than a tenth
UNREADABLE = "The work that this tab kept could not be opened."


@dataclass(frozen=True)
class Stored:
    now: Snapshot
    undo: Step | None = None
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
    """Remembers the files that it has packed, since that is slow and most runs change none."""

    too_large: tuple[str, ...] = ()
    _packed: dict[bytes, Packed] = field(default_factory=dict)

    def pack(self, now: Snapshot, undo: Step | None) -> tuple[dict[str, Any], dict[str, str]]:
        """The work as plain data, and the files that it names."""
        now = _without_served_bytes(now)
        undo = undo and replace(undo, snapshot=_without_served_bytes(undo.snapshot))
        contents = now.contents | (undo.snapshot.contents if undo else set())
        packed = self._packed = {each: self._packed.get(each) or Packed.of(each) for each in contents}
        files: dict[str, str] = {}

        def fits(content: bytes) -> bool:
            file = packed[content]
            if file.text and file.name not in files and sum(map(len, [file.text, *files.values()])) <= ROOM:
                files[file.name] = file.text
            return file.name in files

        # The lecture comes first, since it may exist nowhere else.
        lecture = now.lecture if now.lecture and fits(now.lecture) else None
        tables = {name: table for name, table in now.tables.items() if fits(table.file.content)}
        left_out = [table.file.name for name, table in now.tables.items() if name not in tables]
        if lecture != now.lecture:
            left_out.append("Your lecture")
        entries = now.entries
        if entries.new_rows and not fits(entries.new_rows.content):
            left_out.append(entries.new_rows.name)
            entries = replace(entries, new_rows=None)
        self.too_large = tuple(dict.fromkeys(left_out))
        if undo and not all(map(fits, undo.snapshot.contents)):
            undo = None
        stored = Stored(replace(now, tables=tables, lecture=lecture, entries=entries), undo, self.too_large)
        return to_plain(stored, lambda content: packed[content].name), files


def unpack(plain: Any, files: Any, served: bytes) -> Stored:
    """Raises CartError unless it is what `pack` gave. `served` is the file that the server was started on."""
    try:
        if plain["version"] != VERSION:
            raise CartError(f"{UNREADABLE} Another version of the app stored it.")
        stored: Stored = from_plain(Stored, plain, _unpacked(files))
    except CartError:
        raise
    except (TypeError, ValueError, LookupError, AttributeError, RecursionError, zlib.error) as error:
        raise CartError(UNREADABLE) from error
    undo = stored.undo and replace(stored.undo, snapshot=_with_served_bytes(stored.undo.snapshot, served))
    return replace(stored, now=_with_served_bytes(stored.now, served), undo=undo)


def _unpacked(files: Mapping[str, str]) -> dict[str, bytes]:
    contents, room = {}, MAX_BYTES
    for name, text in files.items():
        contents[name] = zlib.decompressobj().decompress(base64.b64decode(text), room + 1)
        room -= len(contents[name])
        if room < 0 or hashlib.sha256(contents[name]).hexdigest() != name:
            raise CartError(UNREADABLE)
    return contents


def _without_served_bytes(snapshot: Snapshot) -> Snapshot:
    """The server has that file, and the user may have changed it by the next visit."""
    return _with_served_bytes(snapshot, b"")


def _with_served_bytes(snapshot: Snapshot, content: bytes) -> Snapshot:
    tables = {
        name: replace(table, file=replace(table.file, content=content)) if table.file.served else table
        for name, table in snapshot.tables.items()
    }
    return replace(snapshot, tables=tables)
