"""The colours of a tree's rows, and the legend that says what they mean."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cartcore.criteria import Summary
from cartcore.tree import Tree

from ... import theme
from ...words.vocabulary import Words, compact_text
from ..drawing import Box, Drawing, Paint, Type, box_path
from ..lettering import cut, text_width
from .dots import dot
from .labels import SMALL
from .layout import MARGIN

LINE = 17
KEY, SCALE_WIDTH, SPACE = 13, 64, 11
MOST_CLASSES, WIDEST_NAME = 24, 280
LEGEND_TYPE = Type(SMALL, theme.MUTED, anchor="start")


class Colours:
    """Classes have a colour each. A number's colour says where it lies from `low` to `high`.

    With `rate_of`, the position of a class, a leaf has more of that class's colour the higher its rate is.
    """

    def __init__(self, tree: Tree, rate_of: int | None = None) -> None:
        self.tree, self.rate_of, values = tree, rate_of, tree.values
        if rate_of is not None:
            summaries = tree.arrays.summaries
            values = (summaries.counts[:, rate_of] / summaries.rows)[~tree.arrays.is_split]
        self.low, self.high = float(values.min()), float(values.max())

    def of_leaf(self, summary: Summary) -> str:
        if self.rate_of is None:
            return self.of_value(summary.value)
        rate = summary.counts[self.rate_of] / summary.rows
        return theme.shade_of(theme.class_colour(self.rate_of), rate / (self.high or 1))

    def of_value(self, value: float) -> str:
        if self.tree.classes:
            return theme.class_colour(int(value))
        span = self.high - self.low
        return theme.scale_colour((value - self.low) / span if span else 0.5)

    def stripes(self, summary: Summary) -> list[tuple[str, int]]:
        """Return the colour and the rows of each stripe of a ribbon, in a fixed order."""
        if not summary.counts:
            return [(self.of_value(summary.value), summary.rows)]
        return [(theme.class_colour(position), count) for position, count in enumerate(summary.counts)]


@dataclass(frozen=True)
class _Item:
    text: str
    position: int | None = None  # of its class
    scale_to: str = ""  # it is the colour scale, from `text` to this

    @property
    def width(self) -> float:
        if self.scale_to:
            return text_width(self.text + self.scale_to, SMALL) + SCALE_WIDTH + 8
        return text_width(self.text, SMALL) + (0 if self.position is None else KEY)


class Legend:
    def __init__(self, colours: Colours, words: Words) -> None:
        tree, names = colours.tree, [str(name) for name in colours.tree.classes]
        target = cut(tree.target, SMALL, 130)
        if names:
            self.items = [_Item(f"{target}:")]
            listed = enumerate(names[:MOST_CLASSES])
            self.items += [_Item(cut(name, SMALL, WIDEST_NAME, names), position) for position, name in listed]
            if len(names) > MOST_CLASSES:
                self.items.append(_Item(f"and {len(names) - MOST_CLASSES} more"))
            if colours.rate_of is not None:
                self.items.append(_Item(f"% is the rate of {cut(names[colours.rate_of], SMALL, 130, names)}"))
        else:
            low, high = (compact_text(value, 3) for value in (colours.low, colours.high))
            self.items = [_Item(f"{words.centre} {target}")]
            if low != high:
                self.items.append(_Item(low, scale_to=high))

    def rows(self, width: float) -> list[list[_Item]]:
        rows: list[list[_Item]] = [[]]
        for item in self.items:
            if rows[-1] and _width([*rows[-1], item]) > width:
                rows.append([])
            rows[-1].append(item)
        return rows

    def strip_height(self, width: float) -> float:
        return len(self.rows(width - 2 * MARGIN)) * LINE + MARGIN

    def corners(self, width: float, height: float) -> Iterator[tuple[Box, list[list[_Item]]]]:
        """Give the places where the legend could stand, if the tree leaves one free."""
        for rows in (self.rows(width - 2 * MARGIN), self.rows(170), self.rows(0)):
            across, down = max(map(_width, rows)) + 4 * MARGIN, len(rows) * LINE
            if down <= height:
                yield Box(width - across, 0, width, down), rows
                yield Box(MARGIN, 0, MARGIN + across, down), rows
                yield Box(MARGIN, height - down, MARGIN + across, height), rows

    def draw(self, drawing: Drawing, left: float, top: float, rows: Sequence[Sequence[_Item]]) -> None:
        for number, row in enumerate(rows):
            x, y = left + MARGIN, top + (number + 0.5) * LINE
            for item in row:
                _draw_item(drawing, item, x, y)
                x += item.width + SPACE


def _width(row: Sequence[_Item]) -> float:
    return sum(item.width + SPACE for item in row) - SPACE


def _draw_item(drawing: Drawing, item: _Item, x: float, y: float) -> None:
    if item.position is not None:
        drawing.paint(Paint(1, theme.class_colour(item.position)), dot(x + 4.5, y, 9, item.position))
        x += KEY
    drawing.write(LEGEND_TYPE, x, y, item.text)
    if item.scale_to:
        x += text_width(item.text, SMALL) + 3
        step = SCALE_WIDTH / len(theme.SCALE)
        for at, colour in enumerate(theme.SCALE):
            drawing.paint(
                Paint(1, colour), box_path(Box(x + at * step, y - 5, x + (at + 1) * step + 0.3, y + 5))
            )
        drawing.write(LEGEND_TYPE, x + SCALE_WIDTH + 4, y, item.scale_to)
