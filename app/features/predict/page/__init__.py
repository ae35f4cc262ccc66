"""The Predict page: one of five parts, each about the tree in use. Only the part on screen is worked out."""

import streamlit as st

from cartcore.text import percent_text

from ....session import pruning, state
from ....session.state import Session
from ....widgets.binding import bound_button
from ....widgets.common import chosen_tree, grown, play
from ....widgets.settings import hold_out, holdout_controls
from ....widgets.toolbar import TOOLBAR_HEIGHT, option, toolbar
from ..view import GROUPS, PART, PARTS, PREDICT
from . import file, groups, importance, walk

USUAL_HOLDOUT = 0.25


def show() -> None:
    session = state.session()
    part = session.get(PART)
    with toolbar():
        st.segmented_control(
            "Part",
            list(PARTS),
            format_func=PARTS.__getitem__,
            required=True,
            label_visibility="collapsed",
            **option(session, PART),
        )
        statement = st.container(key="tree-in-use", width="content")
        st.space("stretch")
        tools = st.container(
            key="part-tools", horizontal=True, width="content", vertical_alignment="center", gap="xsmall"
        )
        # Before growing, so that a hold-out that leaves no tree can still be undone.
        _holdout_menu(session)
    growth = grown(session)
    groups.drop_unknown_class(session, growth.trace.tree)
    view = session.view(PREDICT)
    tree = chosen_tree(view)
    size = f"**{pruning.size_text(growth, tree.leaf_count)}**"
    statement.markdown(size if part == GROUPS else f"The tree has {size}.", width="content")
    if part in ("metrics", GROUPS) and not growth.held_out:
        tools.button(
            f"Hold out {percent_text(USUAL_HOLDOUT)}",
            type="secondary" if part == GROUPS else "primary",
            **bound_button("hold-out", lambda: hold_out(session, USUAL_HOLDOUT, None)),
        )
    if part == "row":
        walk.show(session, view, tree)
    elif part == "metrics":
        play(session, view, part, reserve=TOOLBAR_HEIGHT)
    elif part == "file":
        file.show(session, view, tree)
    elif part == GROUPS:
        groups.show(session, view, tree, tools)
    else:
        importance.show(session, view, tree, tools)


def _holdout_menu(session: Session) -> None:
    choices = session.choices
    with st.popover(
        f"{percent_text(choices.holdout)} held out" if choices.holdout else "No hold-out", key="holdout-menu"
    ):
        st.caption("Held-out rows are set aside before the tree is grown, so CART never sees them.")
        holdout_controls(session, choices.holdout)
