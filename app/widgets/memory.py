"""Giving memory back once a user's table has been replaced, or its visitor has left."""

import ctypes
import gc
import platform
import threading
import time
from functools import cache
from typing import Any

import streamlit as st

from ..display.words.maths import small_fraction
from ..session.state import Session
from .streamlit_internals import close_expired_sessions

SWEEP_SECONDS = 15.0
IDLE_SECONDS = 60.0

_table_dropped = threading.Event()
_page_drawn = threading.Event()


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
    last_drawn = time.monotonic()
    while True:
        time.sleep(SWEEP_SECONDS)
        if _page_drawn.is_set():
            _page_drawn.clear()
            last_drawn = time.monotonic()
        if close_expired_sessions(_release) or _table_dropped.is_set():
            _table_dropped.clear()
            if time.monotonic() - last_drawn > IDLE_SECONDS:
                st.cache_resource.clear()  # the examples' trees; visitors who use one keep it
                small_fraction.cache_clear()  # its scattered entries would pin 30 MB of freed memory
            gc.collect()
            _give_back_memory()


def _release(state: Any) -> None:
    if "session" in state:
        state["session"].forget()
    state.clear()


def _give_back_memory() -> None:
    """Linux's usual allocator keeps what has been freed, unless it is asked to return it."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
