"""Hand the browser a file that has just been made."""

import json
import re
import secrets
from pathlib import Path
from typing import Any

import streamlit as st

from .binding import bound_button

LONGEST_NAME = 60
_ASKED_FOR = "file-asked-for"

_saver = st.components.v2.component("cart_save", js=Path(__file__).with_name("saving.js").read_text("utf-8"))


def save(content: bytes, name: str, mime: str) -> None:
    label = json.dumps({"id": secrets.token_hex(8), "name": name, "type": mime})
    with st.container(key="saving"):
        _saver(key="share-save", data=f"{label}\n".encode() + content)


def asking(key: str) -> dict[str, Any]:
    """Give the arguments for a button that asks for a file.

    A button's own value is lost when its click comes in one message with the player's report.
    """
    return bound_button(key, lambda: st.session_state.update({_ASKED_FOR: key}))


def shortcut_to(name: str) -> dict[str, Any]:
    """Give the arguments for a page's own button that asks for one of the Share menu's files."""
    return asking(shortcut_key(name))


def ask_for_file(name: str) -> None:
    st.session_state[_ASKED_FOR] = shortcut_key(name)


def shortcut_key(name: str) -> str:
    return f"shortcut-{name}"


def has_asked(key: str) -> bool:
    """Say, once, that the button with this key was pressed."""
    return st.session_state.get(_ASKED_FOR) == key and bool(st.session_state.pop(_ASKED_FOR))


def file_name(title: str, *more: str) -> str:
    """Return a name with underscores only, so that a Python module of that name can be imported."""
    return "_".join([*re.findall(r"\w+", title[:LONGEST_NAME]), *more]) or "untitled"
