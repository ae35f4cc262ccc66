"""The row of a page's own controls, between the header and the player."""

from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ..links import Option
from ..state import Session
from .widgets import bound

TOOLBAR_HEIGHT = 40  # pixels, as shell.css makes it


def toolbar() -> DeltaGenerator:
    return st.container(key="toolbar", horizontal=True, vertical_alignment="center", gap="xsmall")


def option(session: Session, which: Option[Any]) -> dict[str, Any]:
    """Arguments that tie a widget to one of the page's options."""
    return bound(f"option-{which.name}", session.get(which), lambda value: session.set(which, value))
