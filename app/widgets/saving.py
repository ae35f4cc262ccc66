"""Hand the browser a file that has just been made."""

import json
import re
import secrets
from pathlib import Path

import streamlit as st

LONGEST_NAME = 60

_saver = st.components.v2.component("cart_save", js=Path(__file__).with_name("saving.js").read_text("utf-8"))


def save(content: bytes, name: str, mime: str) -> None:
    label = json.dumps({"id": secrets.token_hex(8), "name": name, "type": mime})
    with st.container(key="saving"):
        _saver(key="share-save", data=f"{label}\n".encode() + content)


def shortcut_to(name: str) -> str:
    """Give the key for a page's own button that asks for one of the Share menu's files."""
    return f"shortcut-{name}"


def file_name(title: str, *more: str) -> str:
    """With underscores only, so that a Python module of that name can be imported."""
    return "_".join([*re.findall(r"\w+", title[:LONGEST_NAME]), *more]) or "untitled"
