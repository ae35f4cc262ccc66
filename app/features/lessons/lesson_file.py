"""Reading and writing a lesson file. It may come from anyone, so every key and every value is checked."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import MISSING, fields, is_dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar, get_origin, get_type_hints

import tomlkit

from cartcore.errors import CartError, LimitError
from cartcore.limits import MAX_COLUMNS, MEGABYTE

from ...display.markup import shortened
from ...session.plain import from_plain
from .lesson import Answer, CarriedTable, Lesson, PageStep, Step

T = TypeVar("T")
VERSION = 2  # a file that states none is of version 1, which is a part of this one
MOST_BYTES = 10 * MEGABYTE
MOST = {"steps": 200, "trees": 40, "moments": 200, "tables": 20, "answers": 10, "left": 4, "right": 4}
LONGEST = {
    "title": 200,
    "short_title": 60,
    "caption": 400,
    "link": 50_000,
    "trees": 50_000,
    "csv": MOST_BYTES,
}
LONGEST_TEXT = 4000
TOO_LARGE = f"A lesson file holds at most {MOST_BYTES // MEGABYTE} MB, with its tables."
_KIND_NAMES = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    tuple: "a list of texts",
    Mapping: "a table of texts",
}
_NOT_LITERAL = re.compile("'''|[\x00-\x08\x0b-\x1f\x7f]")  # what TOML's literal strings cannot hold


@contextmanager
def fault_in(place: str) -> Iterator[None]:
    """Say where in a file a fault lies."""
    try:
        yield
    except CartError as error:
        raise CartError(f"{place}: {error}") from None


def bytes_of(file: Path) -> bytes:
    """No more of the file than it takes to see that it is too large."""
    try:
        with file.open("rb") as opened:
            return opened.read(MOST_BYTES + 1)
    except OSError as error:
        raise CartError(f"It cannot be read. {error.strerror}.") from None


def read_lesson(content: bytes) -> Lesson:
    """Raise CartError. Whether each step can be shown is for the story to find."""
    if len(content) > MOST_BYTES:
        raise LimitError(TOO_LARGE)
    try:
        entry = tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise CartError("A lesson file is TOML text, saved as UTF-8. This file is not.") from None
    except (ValueError, RecursionError) as error:
        raise CartError(f"This is not a lesson file in TOML. {shortened(str(error), 200)}.") from None
    if entry.pop("version", 1) not in range(1, VERSION + 1):
        raise CartError(f"This CART Stepper reads lesson files up to version {VERSION}. Upgrade it.")
    _check_sizes(entry)
    steps, tables = _entries(entry.pop("steps", []), "steps"), entry.pop("tables", {})
    if not isinstance(tables, dict):
        raise CartError("Write each table under [tables.NAME].")
    return _built(
        Lesson,
        entry,
        steps=tuple(_step(each, number) for number, each in enumerate(steps, start=1)),
        tables={name: _table(each, name) for name, each in tables.items()},
    )


def _entries(value: Any, name: str) -> list[dict[str, Any]]:
    if not isinstance(value, list) or not all(isinstance(each, dict) for each in value):
        raise CartError(f"Write each of these under [[{name}]].")
    return value


def _step(entry: dict[str, Any], number: int) -> Step | PageStep:
    with fault_in(f"Step {number}"):
        if "link" in entry:
            return _built(PageStep, entry)
        _check_sizes(entry)
        answers = _entries(entry.pop("answers", []), "steps.answers")
        return _built(Step, entry, answers=tuple(_built(Answer, each) for each in answers))


def _table(entry: Any, name: str) -> CarriedTable:
    with fault_in(f'Table "{shortened(name, 40)}"'):
        if not isinstance(entry, dict):
            raise CartError("Write each table under [tables.NAME].")
        return _built(CarriedTable, entry)


def _check_sizes(entry: dict[str, Any]) -> None:
    for key, value in entry.items():
        items = list(value.values()) if isinstance(value, dict) else value
        items = items if isinstance(items, list) else [items]
        if len(items) > MOST.get(key, MAX_COLUMNS):
            raise LimitError(
                f'"{key[:40]}" has more than the limit of {MOST.get(key, MAX_COLUMNS):,} entries.'
            )
        longest = LONGEST.get(key, LONGEST_TEXT)
        if any(isinstance(item, str) and len(item) > longest for item in items):
            raise LimitError(f'"{key[:40]}" is longer than the limit of {longest:,} characters.')


def _built(kind: type[T], entry: dict[str, Any], **ready: Any) -> T:
    assert is_dataclass(kind)
    _check_sizes(entry)
    types = get_type_hints(kind)
    for key, value in entry.items():
        if key not in types:
            close = "".join(f' Did you mean "{each}"?' for each in get_close_matches(key[:40], types, n=1))
            raise CartError(f'"{shortened(key, 40)}" is not a key here.{close}')
        try:
            ready[key] = from_plain(types[key], value, {})
        except TypeError:
            wanted = _KIND_NAMES.get(get_origin(types[key]) or types[key], "as the app writes it")
            raise CartError(f'"{key}" must be {wanted}.') from None
    for each in fields(kind):
        if each.name not in ready and each.default is MISSING and each.default_factory is MISSING:
            raise CartError(f'"{each.name}" is missing.')
    return kind(**ready)


def write_lesson(lesson: Lesson) -> bytes:
    """Raise CartError if it is past a limit, so that no file is written that cannot be read."""
    text = "# A lesson for CART Stepper. Open it on the Lessons page, or with: cartstep lesson FILE.toml\n"
    if lesson.tables:
        text += "# It holds rows of data, at its end.\n"
    text += tomlkit.dumps({"version": VERSION, **_as_toml(lesson)})
    content = text.encode(errors="replace")
    read_lesson(content)
    return content


def _stated(record: Any) -> dict[str, Any]:
    """Return the fields that differ from their defaults."""
    stated = {}
    for each in fields(record):
        default = each.default if each.default_factory is MISSING else each.default_factory()
        if getattr(record, each.name) != default:
            stated[each.name] = getattr(record, each.name)
    return stated


def _as_toml(value: Any) -> Any:
    """Texts of several lines are written as they are typed, so that a lecturer can edit them."""
    if isinstance(value, str) and value.endswith("\n") and not _NOT_LITERAL.search(value):
        return tomlkit.string(value, literal=True, multiline=True)
    if is_dataclass(value):
        value = _stated(value)
    if isinstance(value, Mapping):
        return {key: _as_toml(item) for key, item in value.items()}
    if isinstance(value, tuple | frozenset):
        return [_as_toml(item) for item in (value if isinstance(value, tuple) else sorted(value))]
    return value
