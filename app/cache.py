"""A few drawings or labels, kept by the object that makes them. Larger results go in `results`."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Cache:
    """This keeps the `size` results that were used last. Threads may share it."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._results: OrderedDict[Hashable, Any] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        """Return the result kept under `key`, or else a new one from `make`."""
        with self._lock:
            if key in self._results:
                self._results.move_to_end(key)
                kept: T = self._results[key]
                return kept
        made = make()  # outside the lock, since it may be slow, and may use this cache itself
        with self._lock:
            kept = self._results.setdefault(key, made)
            if len(self._results) > self._size:
                self._results.popitem(last=False)
        return kept

    def drop(self, key: Hashable) -> None:
        with self._lock:
            self._results.pop(key, None)
