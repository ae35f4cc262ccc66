"""What a panel of the player holds."""

from typing import NotRequired, TypedDict

from .markup import Child, Part

LOWER = 12.6  # the height of a panel that stands under a picture, in em

Span = tuple[float | None, float | None]


class Mark(TypedDict):
    """Something light laid over a figure, in its data coordinates. None stands for the axis's end."""

    kind: str  # CSS classes
    x: Span
    y: Span
    body: NotRequired[Child]
    stems: NotRequired[bool]  # join the first trace's points in this stretch of x to this height
    width: NotRequired[float]  # be this wide, and slide from the first x towards the second to stay in view


class Panel(TypedDict, total=False):
    title: str
    aside: Child  # beside the title
    body: Child
    figure: Part  # redrawn only when it differs from the last one
    marks: list[Mark]
    inset: Child  # in a corner of the figure
    handle: Part  # {"axis": "x" or "y", "places": one per step}: dragging goes to the nearest
