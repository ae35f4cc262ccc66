"""Everything that the pages have made from the table in use. It is dropped, whole, with that table."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ..cache import Cache
from .background import Job
from .cursor import Cursor
from .growth import Growth

T = TypeVar("T")


@dataclass
class Binding:
    """A widget that shows a value of the session."""

    key: str
    value: Any
    touched: bool = False  # by the user


@dataclass
class TableWork:
    growth: Growth | None = None
    job: tuple[Hashable, Job[Any]] | None = None  # what was wanted, and the work on it
    cursors: dict[str, Cursor] = field(default_factory=dict)
    bindings: dict[str, Binding] = field(default_factory=dict)
    callbacks: dict[str, Callable[..., object]] = field(default_factory=dict)
    _caches: dict[str, Cache] = field(default_factory=dict)

    def kept(self, name: str, depends_on: Hashable, make: Callable[[], T]) -> T:
        """One thing of each name, made again when what it depends on changes."""
        return self._caches.setdefault(name, Cache(1)).get(depends_on, make)
