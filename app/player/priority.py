"""All visitors share one interpreter, so long work gives way to players that are waiting for frames."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

PAUSE_SECONDS = 0.002

_answering: set[int] = set()


@contextmanager
def urgent() -> Iterator[None]:
    _answering.add(threading.get_ident())
    try:
        yield
    finally:
        _answering.discard(threading.get_ident())


def give_way() -> None:
    """Long work calls this often. It makes one short pause at most, so that it too keeps moving."""
    if _answering:
        time.sleep(PAUSE_SECONDS)
