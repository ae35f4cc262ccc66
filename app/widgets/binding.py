"""Tying widgets to the session, which holds every value.

Streamlit keeps the callback of every widget that it has ever drawn. So a callback that refers to a table
stays in the session's work, and Streamlit is given only its name.
"""

import io
import secrets
from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from ..session import state
from ..session.work import Binding
from .streamlit_internals import forget_upload, in_fragment_run

UNSENT = "unsent-text"


def _new_key(name: str) -> str:
    """Random, because after a break the browser still sends the values of the last session's widgets."""
    return f"{name}--{secrets.token_hex(4)}"


def _finish_change() -> None:
    state.session().note()
    if in_fragment_run():
        st.rerun("app")


def redraw_if_changed() -> None:
    """A click that comes together with a fragment's message runs only that fragment, unless it calls this."""
    session = state.session()
    history = session.history
    if in_fragment_run() and (history.presses or session.arrival or history.last != session.snapshot()):
        st.rerun("app")


def bound(name: str, value: Any, apply: Callable[[Any], None]) -> dict[str, Any]:
    """Arguments that make a widget show `value` and hand each of the user's changes to `apply`.

    The browser sends every widget's value with each message, even a value that Python has since replaced,
    and Streamlit would take that for a change. So a value set by anything else gets a new widget.
    """
    work = state.session().work
    if (unsent := st.session_state.get(UNSENT, {}).pop(name, value)) != value:
        apply(unsent)
        st.rerun()
    binding = work.bindings.get(name)
    if binding is None or binding.value != value or binding.key not in st.session_state:
        binding = work.bindings[name] = Binding(_new_key(name), value)
    if not binding.touched:  # on every run, since a widget in a closed menu receives only the last
        st.session_state[binding.key] = value
    work.callbacks[name] = apply
    return {"key": binding.key, "on_change": partial(_on_change, name, binding.key)}


def offer_unsent(texts: dict[str, str]) -> None:
    """Text that was typed before a reload or a break, by its box's name, for `bound` to apply."""
    st.session_state[UNSENT] = texts


def _on_change(name: str, key: str) -> None:
    work = state.session().work
    binding = work.bindings.get(name)
    if binding and binding.key == key and st.session_state[key] != binding.value:
        binding.value, binding.touched = st.session_state[key], True
        work.callbacks[name](binding.value)
        _finish_change()


def bound_button(key: str, act: Callable[[], object]) -> dict[str, Any]:
    """Arguments for a button whose action refers to a table, or to anything made from one."""
    state.session().work.callbacks[key] = act
    return {"key": key, "on_click": partial(_on_click, key)}


def _on_click(key: str) -> None:
    if act := state.session().work.callbacks.get(key):
        act()
        _finish_change()


def bound_upload(name: str, take: Callable[[str, bytes], None]) -> dict[str, Any]:
    """Arguments that make an uploader hand over each file's name and bytes once, and then start empty."""
    work, name = state.session().work, f"{name}-upload"
    key = work.bindings.setdefault(name, Binding(_new_key(name), None)).key
    work.callbacks[name] = take
    return {"key": key, "on_change": partial(_on_upload, key)}


def _on_upload(key: str) -> None:
    if isinstance(st.session_state[key], io.BytesIO):
        upload = st.session_state[key]
        forget_upload(upload.file_id)
        take_upload(key, upload.name, upload.getvalue())


def take_upload(key: str, file_name: str, content: bytes) -> bool:
    """Hand a file to the uploader with this key. Return False if it is gone, as when it has had a file."""
    work, name = state.session().work, key.rpartition("--")[0]
    if name not in work.bindings or work.bindings[name].key != key:
        return False
    del work.bindings[name]
    work.callbacks[name](file_name, content)
    _finish_change()
    return True
