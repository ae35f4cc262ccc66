"""Giving memory back once a user's table has been replaced, or its visitor has left."""

import ctypes
import gc
import platform
import threading
import time
from functools import cache
from typing import Any

from ..display.words.maths import small_fraction
from ..session.growth import SHARED
from ..session.state import Session
from .streamlit_internals import close_expired_sessions

SWEEP_SECONDS = 15.0
M_ARENA_MAX = -8  # from glibc's malloc.h

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None  # Linux's usual allocator
_table_dropped = threading.Event()
_page_drawn = threading.Event()


def share_one_pool() -> None:
    """Each run has its own thread. With a pool for each, the memory that one frees is no use to the next.

    This works only before the server has started its threads.
    """
    if _GLIBC:
        _GLIBC.mallopt(M_ARENA_MAX, 1)


def tidy(session: Session) -> None:
    """Called before each page is drawn."""
    _start_sweeping()
    _page_drawn.set()
    if session.left_a_table:
        session.left_a_table = False
        _table_dropped.set()


@cache
def _start_sweeping() -> None:
    # A full collection stops every visitor, and a large tree would set off a dozen while it grows.
    gc.set_threshold(*gc.get_threshold()[:2], 100)
    threading.Thread(target=_sweep, name="sweeper", daemon=True).start()


def _sweep() -> None:
    """The server skips Streamlit's collection after each run, so cycles are collected here when needed."""
    someone_left = False
    while True:
        _page_drawn.clear()
        time.sleep(SWEEP_SECONDS)
        expired = close_expired_sessions(_release) > 0
        SHARED.trim()  # frames are added to what it holds without its knowing
        someone_left |= expired
        is_quiet = someone_left and not _page_drawn.is_set()
        if is_quiet:
            someone_left = False
            SHARED.clear()  # the examples' trees; a visitor who is using one keeps it
            small_fraction.cache_clear()  # its scattered entries would pin 30 MB of freed memory
        if expired or is_quiet or _table_dropped.is_set():
            _table_dropped.clear()
            gc.collect()
            _give_back_memory()


def _release(state: Any) -> None:
    if "session" in state:
        state["session"].forget()
    state.clear()


def _give_back_memory() -> None:
    """The allocator keeps what has been freed, unless it is asked to return it."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)
