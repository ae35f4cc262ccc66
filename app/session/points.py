"""A small table as points on a map, and what a user's hand does to them."""

import math
from dataclasses import dataclass, field, replace
from string import ascii_uppercase
from typing import Any

import numpy as np

from cartcore.dataset import Dataset
from cartcore.features import Feature, Floats, level_name
from cartcore.settings import Settings, Task

from ..display.figures.points import PointPlot
from ..display.figures.regions import is_mappable
from ..display.figures.scales import Scale
from .intake.profile import remembered, verdict
from .intake.sheet import MOST_ROWS, Sheet, is_small
from .workspace import STARTING_DEPTH, Choices

MOVE, ADD, ERASE, CLEAR = "move", "add", "erase", "clear"
DRAWING = "Your points"
MOST_CLASSES = 6  # "+ Class" is offered until there are so many
LEAST_PLACES = 15, 60  # along an axis: for a table of round values, and for any other

Place = tuple[float, float]


@dataclass(frozen=True)
class Point:
    """A blank coordinate is None. With only one feature, `y` is the target, and `outcome` is unused."""

    x: float | None
    y: float | None
    outcome: str = ""  # its class, or its number as text
    line: int = field(default=-1, compare=False)  # its place in the table; a new point has none


Points = tuple[Point, ...]


@dataclass(frozen=True)
class Axis:
    name: str
    low: float
    high: float
    decimals: int  # new values are rounded to so many, so that the splits can be checked by hand

    @classmethod
    def of(cls, scale: Scale, values: Floats) -> "Axis":
        """A table of round values keeps them round, unless a point would then have too few places."""
        coarse, fine = (math.ceil(-math.log10((scale.high - scale.low) / places)) for places in LEAST_PLACES)
        is_round = np.array_equal(values, values.round(coarse), equal_nan=True)
        return cls(scale.title, scale.low, scale.high, coarse if is_round else fine)

    def rounded(self, value: float) -> float:
        return round(min(max(value, self.low), self.high), self.decimals) + 0.0


@dataclass(frozen=True)
class Gesture:
    """This is one drag, click or press. A move has two places: where the point was, and where it is."""

    number: int
    verb: str
    places: tuple[Place, ...] = ()
    outcome: str = ""  # of the points that it adds

    @classmethod
    def from_script(cls, sent: dict[str, Any]) -> "Gesture":
        places = ((float(x), float(y)) for x, y in sent["places"][: 2 * MOST_ROWS])
        finite = tuple(place for place in places if all(map(math.isfinite, place)))
        return cls(int(sent["number"]), str(sent["verb"]), finite, str(sent["outcome"]))


@dataclass(frozen=True)
class Board:
    """A board is the map that is open for changes. Its axes are those of the moment when it was opened."""

    x: Axis
    y: Axis
    target: str
    classes: tuple[str, ...] = ()  # a class stays on offer after its last point is erased
    extremes: tuple[str, ...] = ()  # the numbers that a new point may have, if the target is on no axis
    waiting: Points | None = None  # points that give no tree yet, and so are not the table in use
    settings: Settings = field(default_factory=Settings)  # for those points

    @classmethod
    def empty(cls) -> "Board":
        x, y = Axis("x1", 0, 10, 1), Axis("x2", 0, 10, 1)
        return cls(x, y, "class", ("A", "B"), waiting=(), settings=Settings(max_depth=STARTING_DEPTH))

    @classmethod
    def of(cls, choices: Choices) -> "Board":
        data = choices.dataset()
        plot = PointPlot.of(data, data.features[0], slice(None), *data.features[1:])
        x, y = Axis.of(plot.x, plot.across.values), Axis.of(plot.y, plot.up.values if plot.up else data.y)
        extremes = (data.y.min(), data.y.max()) if plot.up and not data.classes else ()
        return cls(x, y, data.target, tuple(map(level_name, data.classes)), tuple(map(level_name, extremes)))

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(axis.name for axis in (self.x, self.y) if axis.name != self.target)

    @property
    def task(self) -> Task:
        return "classification" if self.classes else "regression"

    @property
    def next_class(self) -> str | None:
        if not 0 < len(self.classes) < MOST_CLASSES:
            return None
        if all(name.isdecimal() for name in self.classes):
            return str(max(map(int, self.classes)) + 1)
        return next(letter for letter in ascii_uppercase if letter not in self.classes)

    def after(self, gesture: Gesture, points: Points) -> tuple["Board", Points]:
        """A gesture names its points by their places, so it does nothing to one that has since gone."""
        places = [(self.x.rounded(x), self.y.rounded(y)) for x, y in gesture.places]
        if gesture.verb == CLEAR:
            return self, ()
        if gesture.verb == ERASE:
            erased = set(gesture.places)
            return self, tuple(point for point in points if (point.x, point.y) not in erased)
        if gesture.verb == MOVE and len(places) == 2 and gesture.places[0] != gesture.places[1]:
            at = position_of(gesture.places[0], points)
            if at is not None:
                # A coordinate that the hand left alone keeps all its digits.
                x, y = (
                    old if old == new else near
                    for old, new, near in zip(*gesture.places, places[1], strict=True)
                )
                return self, (*points[:at], replace(points[at], x=x, y=y), *points[at + 1 :])
        offered = (*self.classes, *self.extremes, self.next_class) if len(self.features) == 2 else ("",)
        if gesture.verb == ADD and gesture.outcome in offered:
            # A point on top of its twin could not be seen, and a double click would make one.
            wanted, present = dict.fromkeys(Point(x, y, gesture.outcome) for x, y in places), set(points)
            added = tuple(each for each in wanted if each not in present)[: max(MOST_ROWS - len(points), 0)]
            is_new = added and gesture.outcome == self.next_class
            return self._with_class(gesture.outcome) if is_new else self, points + added
        return self, points

    def _with_class(self, name: str) -> "Board":
        """The classes keep the order that the core would give them, since a tie goes to the first."""
        classes = (*self.classes, name)
        return replace(self, classes=classes if name.isdecimal() else tuple(sorted(classes)))

    def dataset(self, points: Points) -> Dataset:
        """This skips the reader, which would be too slow during a drag, and allows a class with no points."""
        x, y = np.array([(point.x, point.y) for point in points], dtype=np.float64).reshape(-1, 2).T.copy()
        features = (Feature(self.x.name, "number", x), Feature(self.y.name, "number", y))[
            : len(self.features)
        ]
        if self.classes:
            y = np.array([self.classes.index(point.outcome) for point in points], dtype=np.uint8)
        elif self.extremes:
            y = np.array([float(point.outcome) for point in points])
        return Dataset(features, self.target, self.task, y, self.classes, np.arange(len(points)))

    def plot(self, data: Dataset) -> PointPlot:
        blanks = {feature.name for feature in data.features if np.isnan(feature.values).any()}
        x, y = (Scale(axis.name, axis.low, axis.high, axis.name in blanks) for axis in (self.x, self.y))
        return PointPlot(data, data.features[0], x, y, *data.features[1:])


def position_of(place: Place, points: Points) -> int | None:
    """Of several points in one place, the last is taken."""
    return next((at for at in reversed(range(len(points))) if (points[at].x, points[at].y) == place), None)


def can_move(choices: Choices) -> bool:
    """Say whether a map shows the whole table, with one point for each line."""

    def judge() -> bool:
        if not is_small(choices.frame) or choices.cut is not None or verdict(choices).problem:
            return False
        data = choices.dataset()
        is_plane = len(data.features) == 2 or not data.classes
        has_numbers = is_mappable(data) and all(feature.kind == "number" for feature in data.features)
        is_once = len(set(data.source_rows.tolist())) == len(data)
        return is_plane and has_numbers and is_once and len(Sheet.of(choices).rows) == len(choices.frame)

    return remembered(choices, ("can move", choices.predicted, choices.task, choices.features), judge)


def points_of(choices: Choices) -> Points:
    def read() -> Points:
        data = choices.dataset()
        columns = [*(feature.values for feature in data.features), data.y][:2]
        x, y = ([None if math.isnan(value) else value for value in each.tolist()] for each in columns)
        outcomes = [level_name(data.classes[value] if data.classes else value) for value in data.y.tolist()]
        if len(data.features) == 1:
            outcomes = [""] * len(data)
        return tuple(map(Point, x, y, outcomes, data.source_rows.tolist()))

    return remembered(choices, ("points", choices.predicted, choices.task, choices.features), read)
