"""The lessons as written: one TOML file each, in the order of their names.

A file names its `trees` by their links, and may name `moments` in their growth (see `phrases`). Each of its
`steps` is tied to a moment, and its words may quote the facts of that moment or of a named one (see
`captions`). No file holds a step number or a result.
"""

import tomllib
from dataclasses import dataclass, field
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


def _lesson(number: int, file: Path) -> Lesson:
    entry = tomllib.loads(file.read_text("utf-8"))
    steps = tuple(map(_step, entry.pop("steps")))
    return Lesson(number, steps=steps, **entry)


LESSONS = {
    number: _lesson(number, file) for number, file in enumerate(sorted(CONTENT.glob("*.toml")), start=1)
}
