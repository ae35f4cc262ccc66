"""Rows as a bar, with a piece for each class."""

from dataclasses import dataclass

from cartcore.criteria import Summary

from .. import theme
from ..markup import Child, Element, el


@dataclass(frozen=True)
class Segment:
    """A segment is a piece of a bar, measured in shares of the bar's width."""

    start: float
    stop: float
    colour: str


def class_segments(summary: Summary) -> list[Segment]:
    segments, start = [], 0.0
    for position, mass in enumerate(summary.masses):
        if mass:
            segments.append(Segment(start, start + mass / summary.weight, theme.class_colour(position)))
            start = segments[-1].stop
    return segments


def bar(segments: list[Segment], grow: float = 1) -> Child:
    pieces = (
        el("i", style=f"flex:{100 * (each.stop - each.start):.1f};background:{each.colour}")
        for each in segments
    )
    return el("div.bar", *pieces, style=f"flex-grow:{100 * grow:.1f}")


def share_bar(share: float, colour: str) -> Child:
    """Draw a bar that is filled to this share of its width."""
    return bar([Segment(0, share, colour), Segment(share, 1, theme.BORDER)])


def meter(length: float, text: str, colour: str, hint: str) -> list[Element]:
    """Return two cells of a table: a bar that is filled to this share of its width, and its figure."""
    pieces = [Segment(0, length, colour), Segment(length, 1, theme.BORDER)]
    filled = bar([piece for piece in pieces if piece.stop > piece.start])
    return [el("td.meter", filled, title=hint), el("td", text, title=hint)]
