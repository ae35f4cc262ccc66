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


def shortcut_to(name: str) -> dict[str, Any]:
    """Give the arguments for a page's own button that asks for one of the Share menu's files."""
    return bound_button(f"shortcut-{name}", lambda: ask_for_file(name))


def ask_for_file(name: str) -> None:
    st.session_state[_ASKED_FOR] = name


def file_asked_for() -> str:
    """Give the name of the file that such a button has asked for, once."""
    return str(st.session_state.pop(_ASKED_FOR, ""))


def file_name(title: str, *more: str) -> str:
    """Return a name with underscores only, so that a Python module of that name can be imported."""
    return "_".join([*re.findall(r"\w+", title[:LONGEST_NAME]), *more]) or "untitled"
