"""The app's one Undo. Every change to the snapshot is a step, so no control has to remember to offer it."""

from dataclasses import dataclass, field, replace

from cartcore.limits import MAX_BYTES

from .change_names import name_of_change
from .snapshot import Snapshot

MOST_STEPS = 100
PLACE_OPTIONS = ("node", "row")
BYTES_PER_CELL = 60  # of a draft, whose cells are Python strings


@dataclass(frozen=True)
class UndoStep:
    what: str  # completes "Undo …"
    snapshot: Snapshot  # the state to return to


@dataclass
class History:
    past: list[UndoStep] = field(default_factory=list)
    undone: list[UndoStep] = field(default_factory=list)
    last: Snapshot | None = None
    presses: list[bool] = field(default_factory=list)  # not yet acted on: False for Undo, and True for Redo

    def note(self, now: Snapshot, what: str = "") -> None:
        """Add a step if anything has changed since the last call. `what` replaces the step's usual name."""
        if self.last and _without_place(self.last) != _without_place(now):
            step = UndoStep(what or name_of_change(self.last, now), self.last)
            self.past, self.undone = [*self.past, step][-MOST_STEPS:], []
            while len(self.past) > 1 and self._bytes_held() > MAX_BYTES:
                del self.past[0]
        self.last = now

    def settle(self, now: Snapshot) -> None:
        """Count what has changed since the last call as a part of the step before it."""
        self.last = now

    def move(self, now: Snapshot, forward: bool) -> Snapshot | None:
        """Return the state to restore for an Undo, or for a Redo if `forward`."""
        self.note(now)
        source, destination = (self.undone, self.past) if forward else (self.past, self.undone)
        if not source:
            return None
        step = source.pop()
        destination.append(UndoStep(step.what, now))
        return step.snapshot

    def _bytes_held(self) -> int:
        snapshots = [step.snapshot for step in self.past]
        files = {content for each in snapshots for content in each.contents}
        sheets = {id(each.draft.sheet): each.draft.sheet for each in snapshots if each.draft}
        cells = sum(len(sheet.names) * len(sheet.rows) for sheet in sheets.values())
        return sum(map(len, files)) + BYTES_PER_CELL * cells


def _without_place(snapshot: Snapshot) -> Snapshot:
    """Looking at another node or row is not a change, though Undo returns to where a change was made."""
    options = {name: text for name, text in snapshot.options.items() if name not in PLACE_OPTIONS}
    return replace(snapshot, options=options, entries=replace(snapshot.entries, row=0))
