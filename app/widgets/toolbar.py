"""What stands round a player: the page's own controls above it, and a table of its figures below."""

from typing import Any

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from cartcore.validate import Validation

from ..session import pruning, state
from ..session.links import Option
from ..session.state import Session
from .binding import bound, bound_button

TOOLBAR_HEIGHT = 40  # pixels, as shell.css makes it


def toolbar() -> DeltaGenerator:
    return st.container(key="toolbar", horizontal=True, vertical_alignment="center", gap="xsmall")


def option(session: Session, which: Option[Any]) -> dict[str, Any]:
    """Arguments that tie a widget to one of the page's options."""
    return bound(f"option-{which.name}", session.get(which), lambda value: session.set(which, value))


def offer_brier_score(validation: Validation | None) -> None:
    """Show a button for the Brier score, if counting errors has left only the root."""
    if validation and validation.hides_rare_class:
        st.button(
            "Use the Brier score",
            type="primary",
            help="Counting errors leaves only the root, as it often does when a class is rare. "
            "The Brier score also rewards a tree for telling a high rate from a low one.",
            **bound_button("use-brier", lambda: pruning.judge_by_brier_score(state.session())),
        )


def figures_table(table: pd.DataFrame, description: str) -> None:
    """Six significant digits, since the usual four decimals would show a small figure as 0."""
    formats = {str(name): st.column_config.NumberColumn(format="%.6g") for name in table.select_dtypes(float)}
    st.dataframe(table, hide_index=True, lazy=True, column_config=formats, alt=description)
