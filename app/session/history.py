"""The app's one Undo. It compares snapshots, so no control has to remember to offer it."""

from dataclasses import dataclass, field

from cartcore.limits import MAX_BYTES

from .links import OWN_DATA, SIZE_OPTIONS
from .snapshot import Snapshot

MOST_STEPS = 30
SPLITS_CHANGED = "the change to your own splits"
LECTURE_CHANGED = "the change to your lecture"


@dataclass(frozen=True)
class Step:
    what: str  # completes "Undo …"
    snapshot: Snapshot  # the state to return to


@dataclass
class History:
    past: list[Step] = field(default_factory=list)
    undone: list[Step] = field(default_factory=list)
    last: Snapshot | None = None

    def note(self, now: Snapshot) -> None:
        """Adds a step if any work was replaced or discarded since the last call."""
        if self.last and (what := loss(self.last, now)):
            self.add(what, self.last)
        self.last = now

    def add(self, what: str, before: Snapshot) -> None:
        self.past, self.undone = [*self.past, Step(what, before)][-MOST_STEPS:], []
        while len(self.past) > 1 and self._bytes_held() > MAX_BYTES:
            del self.past[0]

    def move(self, now: Snapshot, forward: bool) -> Snapshot | None:
        """The state to restore for an Undo, or for a Redo if `forward`."""
        source, destination = (self.undone, self.past) if forward else (self.past, self.undone)
        if not source:
            return None
        step, self.last = source.pop(), None
        destination.append(Step(step.what, now))
        return step.snapshot

    def _bytes_held(self) -> int:
        return sum(map(len, {content for step in self.past for content in step.snapshot.contents}))


def loss(before: Snapshot, after: Snapshot) -> str:
    """The change that replaced or discarded work between these two, or "" if there was none."""
    if before.lecture != after.lecture:
        return LECTURE_CHANGED
    return _table_loss(before, after) or _draft_loss(before, after) or _choice_loss(before, after)


def _table_loss(before: Snapshot, after: Snapshot) -> str:
    earlier, files = ([table.file for table in each.tables.values()] for each in (before, after))
    for name, table in before.tables.items():
        if table.file.content not in after.contents:
            return "replacing your table" if name == OWN_DATA else "discarding the table"
    # A reading that fails leaves the table in use as it was, and waits beside it.
    new_readings = [file for file in files if file not in earlier and file.content in before.contents]
    return "the change to how the table is read" if new_readings else ""


def _draft_loss(before: Snapshot, after: Snapshot) -> str:
    return "closing the editor" if before.draft and before.draft.edits and not after.draft else ""


def _choice_loss(before: Snapshot, after: Snapshot) -> str:
    old, new = before.choices, after.choices
    had_size, has_size = (bool(SIZE_OPTIONS & each.options.keys()) for each in (before, after))
    if old.source != new.source:
        splits_lost = old.forced and old.source not in after.tables
        return "the change of data" if splits_lost or had_size else ""
    if old.predicted != new.predicted:
        return "the change of target"
    if old.forced != new.forced:
        return SPLITS_CHANGED
    return "the change that dropped your size of tree" if old != new and had_size and not has_size else ""
