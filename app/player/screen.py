"""The places of a story's panels, and how many pixels each gets on a viewer's screen."""

from dataclasses import dataclass
from typing import Any

from ..display.panel import Room

# In pixels before any zoom, as frame.css has them.
EM, GAP, BORDERS, HEADER = 14, 7.7, 2, 26.6
USUAL_WIDTH, USUAL_HEIGHT = 1248, 576  # of all the panels, in a window of 1280 by 720
STACKED_BELOW, STACKED_HEIGHT = 790, 25 * EM  # on a phone, the panels stand one above another
ENLARGED_HEIGHT = 40 * EM  # there, of an enlarged one
SIZE_RANGE = 240, 2400
MOST_OPTIONS, LONGEST_OPTION = 8, 24


@dataclass(frozen=True)
class Slot:
    """A slot is a panel's place. `height` is in em; panels without one share what is left of their column."""

    name: str
    label: str
    height: float | None = None


@dataclass(frozen=True)
class Column:
    """A column with no width is a strip under the others. It comes last, with one slot of fixed height."""

    width: float  # as a share of all the columns' widths
    slots: tuple[Slot, ...]


Columns = tuple[Column, ...]


@dataclass(frozen=True)
class Screen:
    width: int = USUAL_WIDTH
    height: int = USUAL_HEIGHT
    enlarged: str = ""  # the panel that has it all
    options: tuple[tuple[str, str], ...] = ()

    @classmethod
    def from_script(cls, sent: dict[str, Any]) -> "Screen":
        width, height = (
            min(max(int(sent[side]), SIZE_RANGE[0]), SIZE_RANGE[1]) for side in ("width", "height")
        )
        options = tuple(
            (str(name)[:LONGEST_OPTION], str(value)[:LONGEST_OPTION])
            for name, value in sent["options"][:MOST_OPTIONS]
        )
        return cls(width, height, str(sent["enlarged"])[:LONGEST_OPTION], options)

    @property
    def is_stacked(self) -> bool:
        return self.width < STACKED_BELOW

    def rooms(self, columns: Columns) -> dict[str, Room]:
        rooms, widths = {}, sum(column.width for column in columns)
        upright = [column for column in columns if column.width]
        strips = [(column.slots[0].height or 0) * EM + GAP for column in columns if not column.width]
        for column in columns:
            width = (self.width - GAP * (len(upright) - 1)) * column.width / widths or self.width
            fixed = [slot.height * EM for slot in column.slots if slot.height]
            spare = self.height - sum(strips) - GAP * (len(column.slots) - 1) - sum(fixed)
            sharing = len(column.slots) - len(fixed)
            for slot in column.slots:
                height = slot.height * EM if slot.height else spare / sharing
                rooms[slot.name] = self._room(slot, width, height)
        return rooms

    def _room(self, slot: Slot, width: float, height: float) -> Room:
        is_enlarged = slot.name == self.enlarged
        if self.is_stacked:
            usual = slot.height * EM if slot.height else STACKED_HEIGHT
            width, height = self.width, ENLARGED_HEIGHT if is_enlarged else usual
        elif is_enlarged:
            width, height = self.width, self.height
        can_grow = self.is_stacked and (is_enlarged or not slot.height)
        width, height = int(width - BORDERS), max(int(height - BORDERS - HEADER - 1), 60)
        return Room(width, height, dict(self.options), can_grow, is_enlarged)
