"""What a lesson file holds. Each class is a TOML table, and each field is one of its keys.

A file names its `trees` by their links, and may name `moments` in their growth (see `phrases`). A `Step` is
tied to a moment, and its words may quote that moment's facts (see `captions`). A `PageStep` is a step of
another page, shown as that page shows it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cartcore.reading import ReadOptions
from cartcore.settings import Settings, Task


@dataclass(frozen=True)
class Answer:
    text: str
    why: str
    right: bool = False
    at: str = ""  # the moment to show, and to quote, once this answer is picked


@dataclass(frozen=True)
class Step:
    at: str
    headline: str
    text: str
    left: tuple[str, ...] = ()  # "panel", "moment.panel", and either with " = Title"
    right: tuple[str, ...] = ()
    through: str = ""  # repeat the step for every event up to this moment
    answers: tuple[Answer, ...] = ()
    adjust: str = ""  # something for the student to change: see `counts` and `sliders`
    by: int = 1  # the rows that one press adds or moves


@dataclass(frozen=True)
class PageStep:
    link: str  # as in "prune?data=heart&step=12". Its `data` may name one of the file's tables
    caption: str = ""  # plain text, in place of the page's own sentence
    enlarged: str = ""  # the one panel to show
    options: Mapping[str, str] = field(default_factory=dict)  # the viewer's, such as textbook boxes
    row: Mapping[str, str] = field(default_factory=dict)  # on Predict, a row that was typed


@dataclass(frozen=True)
class CarriedTable:
    """This is a user's table, inside the file."""

    name: str
    target: str
    task: Task
    features: tuple[str, ...]
    csv: str = field(repr=False)
    reading: ReadOptions = field(default_factory=ReadOptions)
    first_settings: tuple[Settings, ...] = ()  # of drawn points; a forest lifts their limits


@dataclass(frozen=True)
class Lesson:
    title: str
    short_title: str = ""
    number: int = 0  # its name in a link. The order of teaching is that of the files' names
    trees: Mapping[str, str] = field(default_factory=dict)  # the first is meant wherever none is named
    moments: Mapping[str, str] = field(default_factory=dict)
    steps: tuple[Step | PageStep, ...] = ()
    tables: Mapping[str, CarriedTable] = field(default_factory=dict)
