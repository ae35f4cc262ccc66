"""What a panel of the player holds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NotRequired, TypedDict

from .markup import Child, Part

LOWER = 12.6  # the height of a panel that stands under a picture, in em

Span = tuple[float | None, float | None]


@dataclass(frozen=True)
class Room:
    """A room is the pixels under a panel's title, with the viewer's `data-option` choices."""

    width: float
    height: float
    options: Mapping[str, str] = field(default_factory=dict)
    can_grow: bool = False  # on a phone, where the page scrolls, a panel may ask for more height
    is_enlarged: bool = False


class Mark(TypedDict):
    """A mark is a light shape over a figure, in its data coordinates. None stands for the end of the axis."""

    kind: str  # CSS classes
    x: Span
    y: Span
    body: NotRequired[Child]
    stems: NotRequired[bool]  # join the first trace's points in this stretch of x to this height


class Panel(TypedDict, total=False):
    title: str
    aside: Child  # beside the title
    tools: Child  # after that
    body: Child
    figure: Part  # redrawn only when it differs from the last one
    marks: list[Mark]
    handle: Part  # {"axis": "x" or "y", "places": [...], "steps": [...]}: dragging goes to the nearest place
    motion: dict[str, Any]  # dots that fly over the figure on arriving at this step
    pad: dict[str, Any]  # the figure's points, if the user may change them
    height: float  # that it needs under its title on a phone, in pixels
    below: "Panel"  # a second figure, on the same x axis
    beside: "Panel"  # and a third, on the same y axis
    draw: Callable[[Room], "Panel"]  # gives the parts that depend on the room; the panel's own come first


def drawn_in(panel: Panel, room: Room) -> Panel:
    if "draw" not in panel:
        return panel
    whole = panel["draw"](room) | panel
    del whole["draw"]
    return whole
