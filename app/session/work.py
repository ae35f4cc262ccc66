"""What one visitor has in hand on the table in use. It is dropped, whole, with that table."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ..player.frame_cache import FrameCache
from .background import Job
from .cursor import Cursor
from .growth import Growth
from .view import View

T = TypeVar("T")


@dataclass
class Binding:
    """A binding is a widget that shows a value of the session."""

    key: str
    value: Any
    touched: bool = False  # by the user


class Latest:
    """One thing of each name, made again when what it depends on changes. It is one visitor's own."""

    def __init__(self) -> None:
        self._things: dict[str, tuple[object, Any]] = {}

    def get(self, name: str, depends_on: object, make: Callable[[], T]) -> T:
        if name not in self._things or self._things[name][0] != depends_on:
            self._things[name] = depends_on, make()
        thing: T = self._things[name][1]
        return thing


@dataclass
class TableWork:
    growth: Growth | None = None  # held here, so that it is found even after the results have dropped it
    job: tuple[View, Job[FrameCache]] | None = None
    cursors: dict[str, Cursor] = field(default_factory=dict)
    bindings: dict[str, Binding] = field(default_factory=dict)
    callbacks: dict[str, Callable[..., object]] = field(default_factory=dict)
    _latest: Latest = field(default_factory=Latest)

    def kept(self, name: str, depends_on: object, make: Callable[[], T]) -> T:
        return self._latest.get(name, depends_on, make)
