"""Long work on a thread of its own, so that a player on the same page keeps answering."""

import threading
import time
from collections.abc import Callable
from typing import Generic, TypeVar

from cartcore.progress import Progress

T = TypeVar("T")
PATIENCE_SECONDS = 5.0


class _AbandonedError(Exception):
    pass


class Job(Generic[T]):
    """It stops when it is cancelled, or when nobody has waited on it for a while: the visitor has left."""

    def __init__(self, work: Callable[[Progress], T]) -> None:
        self.share, self.abandoned, self._cancelled = 0.0, False, False
        self._wanted_until = time.monotonic() + PATIENCE_SECONDS
        self._result: T | None = None
        self._error: Exception | None = None
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def wait(self, seconds: float) -> bool:
        """Say whether the work has ended by then."""
        self._wanted_until = time.monotonic() + seconds + PATIENCE_SECONDS
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def cancel(self) -> None:
        self._cancelled = True

    def result(self) -> T | None:
        """Return None until the work is finished. Raise whatever the work raised."""
        if self._error:
            raise self._error
        return self._result

    def _run(self, work: Callable[[Progress], T]) -> None:
        try:
            self._result = work(self._report)
        except _AbandonedError:
            self.abandoned = True
        except Exception as error:  # noqa: BLE001 - `result` raises it again, on the page's thread
            self._error = error

    def _report(self, share: float) -> None:
        if self._cancelled or time.monotonic() > self._wanted_until:
            raise _AbandonedError
        self.share = share
