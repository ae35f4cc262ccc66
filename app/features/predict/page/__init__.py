"""The Predict page: one of five parts, each about the tree in use. Only the part on screen is worked out."""

import streamlit as st

from cartcore.export import rules_text
from cartcore.text import percent_text

from ....session import pruning, state
from ....session.links import HOLDOUT_RANGE
from ....session.pruning import LEAVES, SEED_RANGE
from ....session.state import Session
from ....widgets.binding import bound
from ....widgets.common import chosen_tree, grown, play
from ....widgets.toolbar import TOOLBAR_HEIGHT, option, toolbar
from ..view import PART, PARTS, PREDICT
from . import file, importance, walk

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
        tools = st.container(horizontal=True, width="content", vertical_alignment="center", gap="xsmall")
        # Before growing, so that a hold-out that leaves no tree can still be undone.
        _holdout_menu(session)
    growth, view = grown(session), session.view(PREDICT)
    tree = chosen_tree(view)
    statement.markdown(f"The tree has **{pruning.size_text(growth, len(tree.leaves))}**.", width="content")
    if part == "row":
        walk.show(session, view, tree)
    elif part == "metrics":
        if not growth.held_out:
            label = f"Hold out {percent_text(USUAL_HOLDOUT)}"
            tools.button(label, type="primary", on_click=_hold_out, args=(session, USUAL_HOLDOUT, None))
        play(session, view, part, reserve=TOOLBAR_HEIGHT)
    elif part == "file":
        file.show(session, growth, tree)
    elif part == "rules":
        tools.download_button(
            "Download", lambda: "".join(rules_text(tree)), "rules.txt", "text/plain", on_click="ignore"
        )
        play(session, view, part, reserve=TOOLBAR_HEIGHT)
    else:
        importance.show(session, view, tree, tools)


def _holdout_menu(session: Session) -> None:
    choices = session.choices
    with st.popover(
        f"{percent_text(choices.holdout)} held out" if choices.holdout else "No hold-out", key="holdout-menu"
    ):
        st.caption(
            "Held-out rows are set aside before the tree is grown, and never used to grow or prune it."
        )
        left, right = st.columns((2, 1))
        left.slider(
            "Share of the rows to hold out",
            *(round(100 * share) for share in HOLDOUT_RANGE),
            step=5,
            format="%d%%",
            help="Each class is held out in proportion.",
            **bound(
                "holdout", round(100 * choices.holdout), lambda share: _hold_out(session, share / 100, None)
            ),
        )
        right.number_input(
            "Seed",
            *SEED_RANGE,
            disabled=not choices.holdout,
            help="The same seed always holds out the same rows.",
            **bound(
                "holdout-seed", choices.holdout_seed, lambda seed: _hold_out(session, choices.holdout, seed)
            ),
        )


def _hold_out(session: Session, share: float, seed: int | None) -> None:
    """A size picked by hand was picked with sight of the rows now held out, so it cannot stay."""
    if session.get(LEAVES):
        session.set(LEAVES, 0)
        session.news.append("The tree was grown again on the new rows, without the size that you chose.")
    session.change(holdout=share, holdout_seed=session.choices.holdout_seed if seed is None else seed)
