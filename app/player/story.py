"""What the player plays. A story knows its steps; the script only projects their frames."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NotRequired, TypedDict

from ..display.markup import Child
from ..display.panel import Panel


class Frame(TypedDict):
    sentence: Child
    panels: dict[str, Panel]
    anchor: NotRequired[Any]  # the page hears when this changes
    skim: NotRequired["Frame"]  # replaces these parts at any detail but the finest
    variants: NotRequired[dict[str, "Frame"]]  # likewise, after a click on that `data-variant`


@dataclass(frozen=True)
class Slot:
    """A panel's place. `height` is in em; panels without one share what is left of their column."""

    name: str
    label: str
    height: float | None = None


@dataclass(frozen=True)
class Column:
    width: float
    slots: tuple[Slot, ...]


class Story(ABC):
    """Steps count from 0 here, and from 1 wherever a person sees them."""

    columns: tuple[Column, ...]
    details: tuple[str, ...] = ()  # what Next can mean, finest first
    first_detail: int = 0  # the one to start with, unless the user or a link has chosen another
    plays: bool = True  # whether it makes sense to let the steps run by themselves
    jumps: tuple[str, ...] = ()  # at most two larger strides, each with its own buttons and keys

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def frame(self, step: int) -> Frame: ...

    def moves(self, step: int) -> dict[str, int]:
        """Where each control leads: "next-" or "back-", then a detail's number or a jump's name."""
        return {"next-0": min(step + 1, len(self) - 1), "back-0": max(step - 1, 0)}

    def ticks(self) -> Sequence[int]:
        """Steps to mark on the scrubber."""
        return ()

    @property
    def small(self) -> bool:
        """Whether the browser should fetch every step."""
        return len(self) <= 3000
