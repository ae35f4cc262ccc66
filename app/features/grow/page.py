"""The Grow page: the player, and below it the current node's candidates and rows."""

import streamlit as st

from cartcore.text import counted

from ...display.panels.rows import MOVE_POINTS
from ...display.words.tables import MOST_CANDIDATES, candidate_table, row_table
from ...display.words.vocabulary import path_texts
from ...session import state
from ...session.cursor import Cursor
from ...session.drawing import start_moving
from ...session.growth import Growth
from ...session.points import can_move
from ...session.workspace import OwnTable
from ...widgets.common import grown, literal, play
from ...widgets.toolbar import figures_table
from .invitations import INTRO
from .view import GROW

TABLES = "node-tables"
MOST_RULES_IN_HEADING = 6


def show() -> None:
    session = state.session()
    growth = grown(session)
    # Someone who brings a table wants its tree first. An example is there to be stepped through.
    start = len(growth.trace) - 1 if isinstance(growth.choices.source, OwnTable) else 0
    intro = bool(session.options.pop(INTRO, "")) or (session.tree_is_new and start > 0)
    session.tree_is_new = False
    cursor = play(
        session,
        session.view(GROW),
        start=start,
        follower=TABLES,
        intro=intro,
        movable=can_move(growth.choices),
    )
    cursor.on_command = _on_command
    _tables(growth, cursor)


def _on_command(command: str, _step: int) -> None:
    if command == MOVE_POINTS:
        start_moving(state.session())


@st.fragment(key=TABLES)
def _tables(growth: Growth, cursor: Cursor) -> None:
    trace = growth.trace
    node = trace.tree.nodes[trace.node_at(cursor.step) if cursor.step < len(trace) - 1 else 0]
    path = path_texts(trace.tree, node.id, MOST_RULES_IN_HEADING)
    earlier = "… " if node.depth > len(path) else ""
    st.subheader(
        f"The node where {earlier}{literal(' and '.join(path))}" if path else "The root", anchor=False
    )
    left, right = st.columns(2)
    with left:
        total = int(trace.feature_starts(node.id)[-1] - trace.feature_starts(node.id)[0])
        if total:
            some = ""
            if total > MOST_CANDIDATES:
                some = f" These are the best {MOST_CANDIDATES:,}; the Share menu exports them all."
            st.caption(f"Its {counted(total, 'candidate')}. Click a heading to sort.{some}")
            figures_table(candidate_table(trace, node.id), "The node's candidates")
        else:
            st.caption("No candidate is scored at this node.")
    with right:
        st.caption(f"Its {counted(node.summary.rows, 'row')}, numbered as in the table.")
        st.dataframe(row_table(trace, node.id), lazy=True, placeholder="blank", alt="The node's rows")
