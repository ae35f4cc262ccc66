"""Where results are kept: up to a number of bytes, and worked out once however many visitors want them."""

import gc
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from types import FunctionType, ModuleType
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import numpy as np
import pandas as pd

from cartcore.progress import Progress

T = TypeVar("T")
POLL_SECONDS = 0.05
_MISSING: Any = object()


@dataclass
class _Work:
    share: float = 0.0
    ended: threading.Event = field(default_factory=threading.Event)


class Results:
    """This keeps the results that were used last. One that is dropped is still found while anyone holds it.

    A result that grows after it is made says by how much in its `added_bytes`. `besides` are objects that
    the results refer to, but that are counted elsewhere. Threads may share it.
    """

    def __init__(self, most_bytes: int, besides: Iterable[object] = ()) -> None:
        self._most_bytes, self._besides = most_bytes, frozenset(map(id, besides))
        self._kept: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._held: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
        self._under_way: dict[Hashable, _Work] = {}
        self._lock = threading.RLock()

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        """Return the result under `key`, which `make` gives if there is none yet."""
        return self.work_out(key, lambda _: make())

    def work_out(self, key: Hashable, make: Callable[[Progress], T], progress: Progress | None = None) -> T:
        """This is `get` for slow work. Whoever comes while it is under way waits, and hears its progress."""
        while True:
            with self._lock:
                result: T = self._found(key)
                if result is not _MISSING:
                    return result
                mine = _Work()
                work = self._under_way.setdefault(key, mine)
            if work is mine:
                return self._make(key, make, work, progress)
            # If the first visitor leaves, their work stops, and one of those who wait begins it again.
            while not work.ended.wait(POLL_SECONDS):
                if progress:
                    progress(work.share)

    def _found(self, key: Hashable) -> Any:
        if key not in self._kept:
            return self._held.get(key, _MISSING)
        self._kept.move_to_end(key)
        return self._kept[key][0]

    def _make(
        self, key: Hashable, make: Callable[[Progress], T], work: _Work, progress: Progress | None
    ) -> T:
        def report(share: float) -> None:
            work.share = share
            if progress:
                progress(share)

        try:
            result = make(report)
            size = bytes_of(result, self._besides)
            with self._lock:
                self._kept[key] = result, size
                with suppress(TypeError):  # a tuple or a list allows no weak reference
                    self._held[key] = result
                self.trim()
            return result
        finally:
            with self._lock:
                del self._under_way[key]
            work.ended.set()

    def _sizes(self) -> dict[Hashable, int]:
        with self._lock:
            return {key: size + getattr(kept, "added_bytes", 0) for key, (kept, size) in self._kept.items()}

    @property
    def bytes_kept(self) -> int:
        return sum(self._sizes().values())

    def trim(self) -> None:
        """Drop the oldest results until the rest fit. The latest stays, however large it is."""
        with self._lock:
            sizes = self._sizes()
            total = sum(sizes.values())
            for key in list(sizes)[:-1]:
                if total <= self._most_bytes:
                    break
                total -= sizes[key]
                del self._kept[key]

    def clear(self) -> None:
        with self._lock:
            self._kept.clear()


def bytes_of(result: object, besides: frozenset[int] = frozenset()) -> int:
    """Return the size of an object and of all that it refers to, except by way of the ids in `besides`."""
    seen, total, level = set(besides), 0, [result]
    while level:
        new = {id(each): each for each in level if id(each) not in seen}
        seen.update(new)
        # A table gives its whole size itself. Code and other stores are not part of any result.
        parts = [each for each in new.values() if not isinstance(each, _NOT_DATA)]
        total += sum(map(sys.getsizeof, parts))
        level = gc.get_referents(*(each for each in parts if not isinstance(each, _TABLES)))
        level += [each.base for each in parts if type(each) is np.ndarray]
    return total


_NOT_DATA, _TABLES = (type, ModuleType, FunctionType, Results), (pd.DataFrame, pd.Series, pd.Index)
