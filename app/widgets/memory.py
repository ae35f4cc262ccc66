"""Letting go of a user's table once it has been replaced, or its visitor has left."""

import ctypes
import gc
import platform
import threading
import time
from functools import cache
from typing import Any

import streamlit as st
from streamlit import runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from ..display.words.maths import small_fraction
from ..session.state import Session

SWEEP_SECONDS = 15.0
BINDINGS = "bindings"
# How the keys begin under which pages keep work on the current table. A test finds any that is missing.
PAGE_WORK = (BINDINGS, "job", "new-rows", "practice-work", "typed-row", "walk-frames")

_table_dropped = threading.Event()


def tidy(session: Session) -> None:
    """Called before each page is drawn."""
    _start_sweeping()
    if session.left_a_table:
        session.left_a_table = False
        _drop_page_work()
        _drop_callbacks(get_script_run_ctx())
        _table_dropped.set()


def _drop_page_work() -> None:
    for key in st.session_state.to_dict():
        if key.startswith(PAGE_WORK):
            del st.session_state[key]


def _drop_callbacks(context: Any) -> None:
    """Streamlit keeps those of every widget that it has ever drawn. This run registers the live ones anew."""
    widgets = context.session_state._state._new_widget_state.widget_metadata
    for name in [name for name, widget in widgets.items() if widget.callback or widget.callbacks]:
        del widgets[name]


def forget_upload(file_id: str) -> None:
    """Streamlit would keep every upload until the session ends, and has no public way to drop one."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)


@cache
def _start_sweeping() -> None:
    if runtime.exists():
        # A full collection stops every visitor, and a large tree would set off a dozen while it grows.
        gc.set_threshold(*gc.get_threshold()[:2], 100)
        threading.Thread(target=_sweep, args=(runtime.get_instance(),), name="sweeper", daemon=True).start()


def _sweep(server: runtime.Runtime) -> None:
    """The server skips Streamlit's collection after each run, so cycles are collected here, when it pays."""
    while True:
        time.sleep(SWEEP_SECONDS)
        if _drop_expired_sessions(server) or _table_dropped.is_set():
            _table_dropped.clear()
            if not server._session_mgr.num_active_sessions():
                st.cache_resource.clear()  # the examples' trees, which are quickly grown again
                small_fraction.cache_clear()  # its scattered entries would pin 30 MB of freed memory
            gc.collect()
            _give_back_memory()


def _give_back_memory() -> None:
    """Linux's usual allocator keeps what has been freed, unless it is asked to return it."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def _drop_expired_sessions(server: Any) -> int:
    """Streamlit drops them only when another visitor leaves, which on a quiet server may be never."""
    sessions = server._session_mgr
    with sessions._storage_lock:
        expired = sessions._session_storage._cache.expire()
    for _, entry in expired:  # the server's loop may still refer to the last session that it served
        entry.session.shutdown()
        entry.session.session_state.clear()
        entry.session.session_state._new_widget_state.widget_metadata.clear()
        entry.session._fragment_storage.clear()
    return len(expired)
