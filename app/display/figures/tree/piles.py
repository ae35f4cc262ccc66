"""Each row as a dot, piled up beyond the node that it has reached."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, repeat

import numpy as np

from cartcore.criteria import Summary
from cartcore.features import Floats

from ..drawing import Box, Drawing, Paint
from .colours import Colours
from .dots import dot
from .labels import SMALL_LINE
from .layout import MARGIN, Layout

MOST_ROWS = 600
PITCHES = (18, 14, 11, 9, 8, 7, 6, 5, 4)  # from one dot to the next
CAPTION = 48  # the room that a leaf's label and caption take, in a tree that grows downwards
WIDEST = 220
DEEPEST = 115

Targets = Callable[[int], Floats]  # of a node's rows


@dataclass(frozen=True)
class Dot:
    x: float
    y: float
    position: int  # of its class
    colour: str


def room_wanted(rows: int) -> float:
    """Return the height to keep free under the deepest leaves."""
    return min(DEEPEST, 16 + 6 * math.sqrt(rows))


class DotPiles:
    """These are the rows as dots under a tree that grows downwards. `nodes` are those that may get a pile."""

    def __init__(self, layout: Layout, colours: Colours, targets: Targets, nodes: dict[int, Summary]) -> None:
        self.layout, self.colours, self.targets = layout, colours, targets
        # The most is set by the table, so that dots keep their size from one split to the next.
        most = max(110 / math.sqrt(sum(summary.rows for summary in nodes.values()) or 1), 11)
        fitting = (
            pitch
            for pitch in PITCHES
            if pitch <= most
            and all(
                self._box(node, summary.rows, pitch).bottom <= layout.height - MARGIN
                for node, summary in nodes.items()
            )
        )
        self.pitch = 0 if layout.format.sideways or layout.format.boxes else next(fitting, 0)

    def _box(self, node: int, rows: int, pitch: float) -> Box:
        place = self.layout.places[node]
        width = min(2 * min(place.across - place.low, place.high - place.across) - 6, WIDEST)
        columns = min(max(int(width // pitch), 1), rows)
        left, top = place.across - columns * pitch / 2, place.along + CAPTION
        if self.layout.format.stacked:
            top += SMALL_LINE
        return Box(left, top, left + columns * pitch, top + math.ceil(rows / columns) * pitch)

    def box(self, node: int, summary: Summary) -> Box:
        return self._box(node, summary.rows, self.pitch)

    def dots(self, node: int, summary: Summary) -> Iterator[Dot]:
        """The commonest class comes first, so that the mistakes are seen at the end."""
        if summary.counts:
            order = sorted(range(len(summary.counts)), key=lambda position: -summary.counts[position])
            values = list(chain.from_iterable(repeat(each, summary.counts[each]) for each in order))
        else:
            values = np.sort(self.targets(node)).tolist()
        box = self.box(node, summary)
        columns = round((box.right - box.left) / self.pitch)
        for number, value in enumerate(values):
            row, column = divmod(number, columns)
            x, y = box.left + (column + 0.5) * self.pitch, box.top + (row + 0.5) * self.pitch
            yield Dot(x, y, value if summary.counts else 0, self.colours.of_value(value))

    def draw(self, drawing: Drawing, node: int, summary: Summary) -> None:
        for each in self.dots(node, summary):
            drawing.paint(Paint(1, each.colour), dot(each.x, each.y, 0.8 * self.pitch, each.position))
