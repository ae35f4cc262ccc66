"""What the player plays. A story knows its steps; the script only shows their frames."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Sequence
from typing import Any, NotRequired, TypedDict

from ..display.markup import Child
from ..display.panel import Panel
from .screen import Column as Column
from .screen import Columns, Screen
from .screen import Slot as Slot

MOST_STOPS_TO_PLAY = 135


class Frame(TypedDict):
    sentence: Child
    panels: dict[str, Panel]
    columns: NotRequired[Columns]  # in place of the story's own
    anchor: NotRequired[Any]  # the page is told when this changes
    provisional: NotRequired[bool]  # something in it is still being worked out, so the script asks again
    awaited: NotRequired[bool]  # it stands in for a step that is not `ready`, so Play waits here
    count: NotRequired[str]  # in place of "Step 3 of 20"
    onward: NotRequired[str]  # a command for the page, which Next gives at this step
    backward: NotRequired[str]  # likewise, for Back
    large: NotRequired[bool]  # its panels have the type of an enlarged panel
    options: NotRequired[Sequence[tuple[str, str]]]  # it was drawn with these, whatever the viewer has set
    variants: NotRequired[
        dict[str, "Frame"]
    ]  # each replaces these parts, after a click on its `data-variant`


class Stops:
    """These are the steps that Next stops at, in order. They include the first and the last."""

    def __init__(self, steps: Sequence[int]) -> None:
        self.steps = steps

    def __len__(self) -> int:
        return len(self.steps)

    def step(self, number: int) -> int:
        return int(self.steps[min(max(number, 0), len(self) - 1)])

    def number(self, step: int) -> int:
        """Return the number of the last stop that is not after this step."""
        return bisect_right(self.steps, step) - 1

    def after(self, step: int) -> int:
        return self.step(self.number(step) + 1)

    def before(self, step: int) -> int:
        return self.step(self.number(max(step - 1, 0)))


def first_view(stops: Sequence[Stops]) -> int:
    """Return the finest view that Play gets through in about a minute, or else the coarsest."""
    return next((at for at, each in enumerate(stops) if len(each) <= MOST_STOPS_TO_PLAY), len(stops) - 1)


class Story(ABC):
    """Steps count from 0 here, and from 1 wherever a person sees them."""

    columns: Columns
    details: tuple[str, ...] = ()  # the views that "Step by" offers, finest first
    first_detail: int = 0  # the one to start with, unless the user or a link has chosen another
    first_step: int = 0  # likewise
    plays: bool = True  # whether it makes sense to let the steps run by themselves
    has_controls: bool = True  # without them, a step is chosen in the panels or by key
    jumps: tuple[str, ...] = ()  # at most two larger strides, each with its own keys
    switch: Child = ""  # buttons among the controls, whose `data-go` is a command for the page

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def frame(self, step: int) -> Frame:
        """Return every panel of a step. A lesson can borrow any of them."""

    def on_screen(self, step: int, detail: int, screen: Screen) -> Frame:
        """Return what is on screen at this detail."""
        return self.frame(step)

    @property
    def labels(self) -> dict[str, str]:
        """Return the title of each panel that brings none of its own."""
        return {slot.name: slot.label for column in self.columns for slot in column.slots}

    def ready(self, step: int) -> bool:
        """Say whether the step exists yet. If not, its frame is `awaited`, and is never sent ahead."""
        return True

    def work_on(self, step: int, seconds: float) -> None:  # noqa: B027 - most stories have nothing slow
        """Start or carry on whatever leaves this step's frame provisional, and wait so long for it."""

    def stops(self, detail: int) -> Stops:
        return Stops(range(len(self)))

    def moves(self, step: int, detail: int = 0) -> dict[str, int]:
        """Say where each control leads: "next" and "back", and the same with a hyphen and a jump's name."""
        stops = self.stops(detail)
        return {"next": stops.after(step), "back": stops.before(step)}

    def matching_step(self, earlier: "Story", step: int) -> int | None:
        """Return the step that is most like a step of the story that this one replaces, if any is."""
        return None

    def ticks(self) -> Sequence[int]:
        """Return steps to mark on the scrubber."""
        return ()

    @property
    def small(self) -> bool:
        """Say whether the browser should fetch every step."""
        return len(self) <= 3000
