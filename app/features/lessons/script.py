"""The course: the lesson files in `CONTENT`, taught in the order of their names."""

from dataclasses import replace
from itertools import count
from pathlib import Path

from cartcore.errors import CartError

from .lesson import Lesson
from .lesson_file import bytes_of, read_lesson

CONTENT = Path(__file__).parents[2] / "lessons" / "content"


def read_course(folder: Path) -> tuple[dict[int, Lesson], list[str]]:
    """Return the lessons by their numbers, and the faults of the files that were left out.

    A file that states no number, or one that is taken, gets the first that is free.
    """
    found, faults = [], []
    for file in sorted(folder.glob("*.toml")):
        try:
            found.append(read_lesson(bytes_of(file)))
        except CartError as error:
            faults.append(f"{file.name} was left out. {error}")
    stated = {lesson.number for lesson in found}
    free = (number for number in count(1) if number not in stated)
    lessons: dict[int, Lesson] = {}
    for lesson in found:
        number = next(free) if lesson.number < 1 or lesson.number in lessons else lesson.number
        lessons[number] = replace(lesson, number=number)
    return lessons, faults


LESSONS, FAULTS = read_course(CONTENT)


def place_of(number: int) -> int:
    """Where a lesson comes in the course, from 1. This is the number that students see."""
    return list(LESSONS).index(number) + 1


def lesson_before(number: int) -> Lesson | None:
    earlier = list(LESSONS.values())[: place_of(number) - 1]
    return earlier[-1] if earlier else None


def lesson_after(number: int) -> Lesson | None:
    return next(iter(list(LESSONS.values())[place_of(number) :]), None)
