"""Choices to and from the address. One table serves both ways, and its names are stable."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from cartcore.dataset import require_columns
from cartcore.errors import CartError, SettingsError
from cartcore.search import Problem
from cartcore.settings import SETTINGS, TASKS, setting_text, setting_value
from cartcore.text import exact_text

from ..display.markup import shortened
from .growth import growth_of
from .workspace import FIRST_EXAMPLE, Choices, OwnTable, implied_settings

T = TypeVar("T")
Query = Mapping[str, Sequence[str]]
# The user's table, their changed copy of an example, and their points. None of these replaces another.
OWN_DATA, COPY, POINTS = USERS_DATA = "own", "copy", "points"
DRAW = "draw"  # as an address's data: points that give no tree yet, starting with none
NO_UPLOADS = "A link cannot carry an uploaded table. Upload the file, or ask for the offline player."
LEAF = "leaf"
MOST_FORCED = 200
HOLDOUT_RANGE = (0.0, 0.5)
POSITION_OPTIONS = frozenset({"step", "detail"})
SIZE_OPTIONS = frozenset({"leaves", "prune"})
PRIVATE_OPTIONS = frozenset({"split", "answer", "of"})  # they may quote a user's table
# These mean nothing for another table or target.
TABLE_OPTIONS = SIZE_OPTIONS | PRIVATE_OPTIONS | {"node", "member", "limits"}


@dataclass(frozen=True)
class Option(Generic[T]):
    """An option is a page's own setting that a link carries. `read` raises ValueError for a bad text."""

    name: str
    default: T
    read: Callable[[str], T]
    needs: tuple[tuple["Option[Any]", object], ...] = ()  # it matters only while these have these values

    def take(self, options: dict[str, str], notices: list[str]) -> T:
        """Read its value from the options. A bad one is removed, and gives the default with a notice."""
        if text := options.get(self.name):
            try:
                return self.read(text)
            except ValueError as error:
                notices.append(bad_value(self.name, text, error))
                del options[self.name]
        return self.default


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not least <= int(text) <= most:
            raise SettingsError(f"It must be from {least:,} to {most:,}.")
        return int(text)

    return read


def one_of(*allowed: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if text not in allowed:
            raise SettingsError(f"It must be one of {', '.join(allowed)}.")
        return text

    return read


@dataclass(frozen=True)
class _Parameter:
    write: Callable[[Choices], list[str]]
    read: Callable[[Choices, Sequence[str]], Choices]


def _part(owner: str, name: str) -> _Parameter:
    """Return a field of the settings or of the recipe, which check their own values."""

    def read(choices: Choices, texts: Sequence[str]) -> Choices:
        if not hasattr(getattr(choices, owner), name):
            raise SettingsError("Only some generated data has it.")
        changed = replace(
            choices, **{owner: replace(getattr(choices, owner), **{name: setting_value(texts[-1])})}
        )
        changed.settings.criterion_for(changed.task)
        return changed

    return _Parameter(lambda choices: [setting_text(getattr(getattr(choices, owner), name, None))], read)


def _read_target(choices: Choices, texts: Sequence[str]) -> Choices:
    require_columns(texts[-1:], choices.frame.columns)
    is_same = texts[-1] == choices.target
    return replace(choices, target_is_guess=False) if is_same else choices.with_target(texts[-1])


def _read_task(choices: Choices, texts: Sequence[str]) -> Choices:
    task = one_of(*TASKS)(texts[-1])
    return _usable(choices.with_task("regression" if task == "regression" else "classification"))


def _read_holdout(choices: Choices, texts: Sequence[str]) -> Choices:
    if not HOLDOUT_RANGE[0] <= float(texts[-1]) <= HOLDOUT_RANGE[1]:
        raise SettingsError(f"It must be from {HOLDOUT_RANGE[0]:g} to {HOLDOUT_RANGE[1]:g}.")
    return replace(choices, holdout=float(texts[-1]))


def _read_forced(choices: Choices, texts: Sequence[str]) -> Choices:
    pairs = [text.partition(":") for text in texts]
    if len(pairs) > MOST_FORCED or any(path.strip("yn") or not rule for path, _, rule in pairs):
        raise SettingsError("Each must be a path of y and n, a colon, and a split or the word leaf.")
    changed = replace(choices, forced=tuple((path, "" if rule == LEAF else rule) for path, _, rule in pairs))
    growth_of(changed)
    return changed


def _usable(choices: Choices) -> Choices:
    Problem(choices.dataset(), choices.settings)
    return choices


# In the order they are read: each may reset those after it.
_PARAMETERS = {
    **{name: _part("recipe", name) for name in ("size", "noise", "splits", "seed")},
    "target": _Parameter(lambda choices: [choices.target], _read_target),
    "task": _Parameter(lambda choices: [choices.task], _read_task),
    "cut": _Parameter(
        lambda choices: [] if choices.cut is None else [exact_text(choices.cut)],
        lambda choices, texts: _usable(choices.with_cut(float(texts[-1]))),
    ),
    "feature": _Parameter(
        lambda choices: list(choices.features),
        lambda choices, texts: _usable(replace(choices, features=tuple(dict.fromkeys(texts)))),
    ),
    **{name: _part("settings", name) for name in SETTINGS},
    "holdout": _Parameter(lambda choices: [f"{choices.holdout:g}"], _read_holdout),
    "holdout_seed": _Parameter(
        lambda choices: [str(choices.holdout_seed)],
        lambda choices, texts: replace(choices, holdout_seed=whole_number(0, 9999)(texts[-1])),
    ),
    "force": _Parameter(
        lambda choices: [f"{path}:{rule or LEAF}" for path, rule in choices.forced], _read_forced
    ),
}


def data_name(choices: Choices) -> str:
    if isinstance(choices.source, str):
        return choices.source
    if choices.source.file.drawn:
        return POINTS
    return COPY if choices.source.file.example else OWN_DATA


def _start_of_table(choices: Choices) -> Choices:
    """Return what an address with nothing but its `data` means for a user's table."""
    return replace(choices, settings=implied_settings(choices.frame), holdout=0.0, holdout_seed=0)


def to_query(choices: Choices) -> list[tuple[str, str]]:
    """Write only what differs from the start. Of a user's table, only the settings go into an address."""
    if isinstance(choices.source, OwnTable):
        start = _start_of_table(choices)
        if choices.source.file.served and not choices.target_is_guess:  # every visitor has this table
            start = replace(start, target="", cut=None)
        return [("data", data_name(choices)), *_differences(choices, start)]
    query, start = [("data", choices.source)], Choices.of_example(choices.source)
    if choices.target != start.target:
        query.append(("target", choices.target))
        start = start.with_target(choices.target)
    if choices.cut is not None:  # a cut implies its task
        start = start.with_task("classification")
    return query + _differences(choices, start)


def _differences(choices: Choices, start: Choices) -> list[tuple[str, str]]:
    written = ((name, each.write(choices), each.write(start)) for name, each in _PARAMETERS.items())
    return [(name, text) for name, texts, usual in written if texts != usual for text in texts]


def from_query(query: Query, tables: Mapping[str, Choices] | None = None) -> tuple[Choices, list[str]]:
    """Return the choices, and a notice for each value that had to give way. `tables` are the user's."""
    name, tables = query.get("data", [FIRST_EXAMPLE])[-1], tables or {}
    try:
        choices = _start_of_table(tables[name]) if name in tables else Choices.of_example(name)
    except CartError as error:
        notice = NO_UPLOADS if name in USERS_DATA else bad_value("data", name, error)
        return tables.get(OWN_DATA) or Choices.of_example(FIRST_EXAMPLE), [notice]
    notices = []
    for name, parameter in _PARAMETERS.items():
        if texts := query.get(name):
            try:
                choices = parameter.read(choices, texts)
            except ValueError as error:
                notices.append(bad_value(name, ", ".join(texts), error))
    return choices, notices


def bad_value(name: str, text: str, error: ValueError) -> str:
    why = shortened(str(error), 300) if isinstance(error, CartError) else "It must be a number."
    return f"The link's {name}={shortened(text, 60)} was ignored, and the default used. {why}"


def is_choice(name: str) -> bool:
    return name == "data" or name in _PARAMETERS
