"""The outlines, bars and edges of a drawn tree, in pixels, for any medium."""

import math
from dataclasses import dataclass

from cartcore.criteria import Summary
from cartcore.rules import Rule, Subset
from cartcore.tree import Tree

from .. import theme
from ..markup import shortened
from ..words.vocabulary import some_levels
from .tree_layout import NODE_HEIGHT, NODE_WIDTH

Point = tuple[float, float]

TITLE_CHARACTERS = 17
BAR_WIDTH = NODE_WIDTH - 16
# From a node's centre:
TITLE_Y, LINE_HEIGHT, BAR_TOP, BAR_BOTTOM, FOOT_Y = -17, 14, 0, 14, 23.5
RADIUS = 7
_OUTLINE = [
    (
        round(across * (NODE_WIDTH / 2 - RADIUS) + RADIUS * math.cos(angle), 1),
        round(down * (NODE_HEIGHT / 2 - RADIUS) + RADIUS * math.sin(angle), 1),
    )
    for quarter, (across, down) in enumerate([(1, 1), (-1, 1), (-1, -1), (1, -1)])
    for angle in (math.pi / 2 * (quarter + part / 3) for part in range(4))
]
_CURVE = [
    (share * share * (3 - 2 * share), share * (1.5 - 1.5 * share + share * share))
    for share in (step / 12 for step in range(13))
]


@dataclass(frozen=True)
class Segment:
    """A piece of a node's bar, as shares of its width."""

    start: float
    stop: float
    colour: str


class Bars:
    """A node's bar: its class shares, or where its prediction lies between the tree's lowest and highest."""

    def __init__(self, tree: Tree) -> None:
        values = tree.values
        self.low, self.high = float(values.min()), float(values.max())

    def share(self, value: float) -> float:
        return min(max((value - self.low) / (self.high - self.low), 0), 1) if self.high > self.low else 0.5

    def of(self, summary: Summary) -> list[Segment]:
        if not summary.masses:
            share = self.share(summary.value)
            reach = 0.06 + 0.94 * share
            pale = theme.translucent(theme.scale_colour(share), 0.45)  # the mean is written over it
            return [Segment(0, reach, pale), Segment(reach, 1, theme.BORDER)]
        segments, start = [], 0.0
        for position, mass in enumerate(summary.masses):
            if mass:
                segments.append(Segment(start, start + mass / summary.weight, theme.class_colour(position)))
                start = segments[-1].stop
        return segments


def outline(x: float, y: float) -> list[Point]:
    return [(round(x + across, 1), round(y + down, 1)) for across, down in _OUTLINE]


def edge(parent: Point, child: Point) -> list[Point]:
    (x, top), bottom = (parent[0], parent[1] + NODE_HEIGHT / 2), child[1] - NODE_HEIGHT / 2
    return [
        (round(x + (child[0] - x) * across, 1), round(top + (bottom - top) * down, 1))
        for across, down in _CURVE
    ]


def edge_width(rows: int, of: int) -> float:
    return 1.5 + round(7 * rows / of)


def answer_place(parent: Point, yes: bool) -> Point:
    """Where "yes" or "no" stands: by the parent, since a child may be out of view."""
    return parent[0] + (-56 if yes else 56), parent[1] + NODE_HEIGHT / 2 + 8


def foot_size(line: str) -> float:
    return 11.5 if len(line) <= 20 else 10.5 if len(line) <= 22 else 9.8


def title_size(line: str) -> float:
    """The type size at which a bold line stays inside its box, judged from the letters in it."""
    ems = sum(
        0.95 if letter in "mwMW…%@" else 0.72 if letter.isupper() else 0.3 if letter in " .,fijlt" else 0.57
        for letter in line
    )
    return next((size for size in (13, 11.5, 10) if size * ems <= NODE_WIDTH - 9), 9)


def rule_lines(rule: Rule, suffix: str = "") -> tuple[str, ...]:
    """A rule on one line or, if too long, with the feature on a line of its own."""
    text = str(rule)
    if len(text + suffix) <= TITLE_CHARACTERS:
        return (text + suffix,)
    operator, _, value = text[len(rule.feature) + 1 :].partition(" ")
    name = shortened(rule.feature, TITLE_CHARACTERS - (3 if isinstance(rule, Subset) else 1))
    if isinstance(rule, Subset):
        room = TITLE_CHARACTERS - len(suffix)
        many = len(rule.levels) > 2 and len(value) > room
        return f"{name} {operator}", (
            some_levels(rule.levels, room) if many else shortened(value, room)
        ) + suffix
    return name, shortened(f"{operator} {value}", TITLE_CHARACTERS + 2 - len(suffix)) + suffix
