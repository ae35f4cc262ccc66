"""The lessons as written: one TOML file each, in the order of their names.

A file names its `trees` by their links, and may name `moments` in their growth (see `phrases`). Each of its
`steps` is tied to a moment, and its words may quote the facts of that moment or of a named one (see
`captions`). No file holds a step number or a result.
"""

import tomllib
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

CONTENT = Path(__file__).parents[2] / "lessons" / "content"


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
    left: list[str] = field(default_factory=list)  # "panel", "moment.panel", and either with " = Title"
    right: list[str] = field(default_factory=list)
    through: str = ""  # repeat the step for every event up to this moment
    answers: tuple[Answer, ...] = ()
    adjust: str = ""  # "node" or "split": counts for the student to change, in place of other panels
    by: int = 1  # the rows that one press adds or moves


@dataclass(frozen=True)
class Lesson:
    number: int
    title: str
    short_title: str
    trees: dict[str, str]  # the first is meant wherever none is named
    steps: tuple[Step, ...]
    moments: dict[str, str] = field(default_factory=dict)


def _step(entry: dict[str, Any]) -> Step:
    answers: dict[str, Any] = {"answers": tuple(Answer(**answer) for answer in entry.get("answers", ()))}
    return Step(**(entry | answers))


def _in_order(folder: Path) -> dict[int, Lesson]:
    """By the number in a link, in the order of teaching. A file that states none gets the first one free."""
    entries = [tomllib.loads(file.read_text("utf-8")) for file in sorted(folder.glob("*.toml"))]
    stated = {entry.get("number") for entry in entries}
    free = (number for number in count(1) if number not in stated)
    lessons = {}
    for entry in entries:
        entry.pop("version", None)
        number, steps = entry.pop("number", None) or next(free), tuple(map(_step, entry.pop("steps")))
        lessons[number] = Lesson(number, steps=steps, **entry)
    return lessons


LESSONS = _in_order(CONTENT)


def place_of(number: int) -> int:
    """Where a lesson comes in the course, from 1. This is the number that students see."""
    return list(LESSONS).index(number) + 1


def lesson_after(number: int) -> Lesson | None:
    return next(iter(list(LESSONS.values())[place_of(number) :]), None)
