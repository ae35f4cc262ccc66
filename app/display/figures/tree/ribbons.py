"""Branches as ribbons: as wide as their rows, and striped by class, so that a split is seen to sort them."""

from collections.abc import Iterator
from dataclasses import dataclass

from cartcore.criteria import Summary

from ... import theme
from ..drawing import Box, Drawing, Paint, box_path
from .colours import Colours
from .layout import MARGIN, Layout

LEAST_STRIPED = 2.5  # a thinner ribbon is one line, in the colour of its prediction
RIBBON_LAYER = 1  # under every label
SOLID, PALE, FADED = 0.88, 0.38, 0.14


@dataclass(frozen=True)
class End:
    """A ribbon starts or stops at an end, given by its middle across the tree and how far along it is."""

    across: float
    along: float


@dataclass(frozen=True)
class Stripe:
    position: int  # of its class
    colour: str
    rows: int
    start: float  # its first edge at the parent
    stop: float  # and at the child


class Ribbons:
    def __init__(self, layout: Layout, colours: Colours, all_rows: int) -> None:
        self.layout, self.colours, self.per_row = layout, colours, layout.thickness / all_rows

    def stripes(self, parent: End, sides: tuple[Summary, Summary], side: int, child: End) -> Iterator[Stripe]:
        """At the parent, each class's stripe divides into its yes part and its no part."""
        start = parent.across - (sides[0].rows + sides[1].rows) * self.per_row / 2
        stop = child.across - sides[side].rows * self.per_row / 2
        pairs = zip(*map(self.colours.stripes, sides), strict=True)
        for position, pair in enumerate(pairs):
            (colour, rows), yes_width = pair[side], pair[0][1] * self.per_row
            if rows:
                yield Stripe(position, colour, rows, start + side * yes_width, stop)
            start += yes_width + pair[1][1] * self.per_row
            stop += rows * self.per_row

    def branch(
        self,
        drawing: Drawing,
        parent: End,
        sides: tuple[Summary, Summary],
        side: int,
        child: End,
        opacity: float,
    ) -> None:
        if self.layout.format.boxes:
            self.line(
                drawing, Paint(RIBBON_LAYER, "", min(opacity / SOLID, 1), theme.FAINT, 1.5), parent, child
            )
        elif sides[side].rows * self.per_row < LEAST_STRIPED:
            colour, width = self.colours.of_value(sides[side].value), sides[side].rows * self.per_row
            self.line(
                drawing, Paint(RIBBON_LAYER, "", opacity, colour, 1 if width < 1.5 else 2), parent, child
            )
        else:
            for stripe in self.stripes(parent, sides, side, child):
                width = stripe.rows * self.per_row
                there = self._curve(End(stripe.start, parent.along), End(stripe.stop, child.along))
                back = self._curve(
                    End(stripe.stop + width, child.along), End(stripe.start + width, parent.along)
                )
                drawing.paint(Paint(RIBBON_LAYER, stripe.colour, opacity), f"M{there}L{back}Z")

    def line(self, drawing: Drawing, paint: Paint, start: End, stop: End) -> None:
        drawing.paint(paint, f"M{self._curve(start, stop)}")

    def _curve(self, start: End, stop: End) -> str:
        middle = (start.along + stop.along) / 2
        corners = (start.across, start.along), (start.across, middle), (stop.across, middle)
        points = [self.layout.point(*corner) for corner in (*corners, (stop.across, stop.along))]
        return "{}C{} {} {}".format(*(f"{x:.1f},{y:.1f}" for x, y in points))

    def block(self, drawing: Drawing, summary: Summary, end: End, length: float, opacity: float = 1) -> None:
        """Draw a straight piece: the trunk, or the end of a node that is still open."""
        width = max(summary.rows * self.per_row, 24 if self.layout.format.boxes else 3)
        low = end.across - width / 2
        for colour, rows in self.colours.stripes(summary):
            if rows:
                high = low + width * rows / summary.rows
                corners = *self.layout.point(low, end.along), *self.layout.point(high, end.along + length)
                drawing.paint(Paint(RIBBON_LAYER, colour, opacity), box_path(Box(*corners)))
                low = high

    def trunk(self, drawing: Drawing, summary: Summary, root: End) -> None:
        if not self.layout.format.boxes:
            self.block(drawing, summary, End(root.across, MARGIN), root.along - MARGIN, SOLID)

    def outline(self, parent: End, child: End, rows: int) -> Iterator[Box]:
        """Give boxes that cover a ribbon, to keep the legend clear of it."""
        reach, pieces = rows * self.per_row / 2 + 4, 6
        for piece in range(pieces):
            shares = piece / pieces, (piece + 1) / pieces
            across = [parent.across + (child.across - parent.across) * t * t * (3 - 2 * t) for t in shares]
            near, far = (parent.along + (child.along - parent.along) * share for share in shares)
            yield Box(
                *self.layout.point(min(across) - reach, near), *self.layout.point(max(across) + reach, far)
            )
