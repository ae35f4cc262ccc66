"""Tying widgets to the session, which stays the one truth."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from .memory import BINDINGS, forget_upload
from .player import in_fragment_run


@dataclass
class _Binding:
    key: str
    value: Any  # what the widget holds
    touched: bool = False


def _new_key(name: str) -> str:
    st.session_state["widgets-made"] = st.session_state.get("widgets-made", 0) + 1
    return f"{name}--{st.session_state['widgets-made']}"


def _redraw_page() -> None:
    if in_fragment_run():
        st.rerun("app")


def bound(name: str, value: Any, apply: Callable[[Any], None]) -> dict[str, Any]:
    """Arguments that make a widget show `value` and hand each of the user's changes to `apply`.

    The browser sends every widget's value with each message, even a value that Python has since replaced,
    and Streamlit would take that for a change. So a value set by anything else gets a new widget.
    """
    bindings: dict[str, _Binding] = st.session_state.setdefault(BINDINGS, {})
    binding = bindings.get(name)
    if binding is None or binding.value != value or binding.key not in st.session_state:
        binding = bindings[name] = _Binding(_new_key(name), value)
    if not binding.touched:  # on every run, since a widget in a closed menu hears only the last
        st.session_state[binding.key] = value

    def hear() -> None:
        if bindings.get(name) is binding and st.session_state[binding.key] != binding.value:
            binding.value, binding.touched = st.session_state[binding.key], True
            apply(binding.value)
            _redraw_page()

    return {"key": binding.key, "on_change": hear}


def bound_upload(name: str, take: Callable[[str, bytes], None]) -> dict[str, Any]:
    """Arguments that make an uploader hand over each file's name and bytes once, and then start empty."""
    key = f"{name}-upload-{st.session_state.get('uploads', 0)}"

    def hear() -> None:
        # A late message may name the file again, after it has been taken and deleted.
        if isinstance(file := st.session_state[key], UploadedFile):
            forget_upload(file.file_id)
            st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1
            take(file.name, file.getvalue())
            _redraw_page()

    return {"key": key, "on_change": hear}
