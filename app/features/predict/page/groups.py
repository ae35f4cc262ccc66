"""The part of Predict that ranks the leaves as groups, and hands out the report."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from cartcore.errors import CartError
from cartcore.groups import class_named
from cartcore.tree import Tree

from ....display.markup import shortened
from ....session import pruning
from ....session.links import bad_value
from ....session.state import Session
from ....session.view import View
from ....widgets.binding import bound
from ....widgets.common import literal, play
from ....widgets.saving import shortcut_to
from ....widgets.toolbar import TOOLBAR_HEIGHT, offer_brier_score
from ..view import GROUPS, OF, groups_of

LONGEST_CLASS = 14  # on the menu's button


def drop_unknown_class(session: Session, tree: Tree) -> None:
    """A link may name a class that the target does not have."""
    if named := session.get(OF):
        try:
            class_named(named, tree)
        except CartError as error:
            session.warnings.append(bad_value(OF.name, named, error))
            session.set(OF, "")


def show(session: Session, view: View, tree: Tree, tools: DeltaGenerator) -> None:
    with tools:
        if len(tree.nodes) == 1 and view.get(pruning.SIZE_RULE):
            offer_brier_score(pruning.Validating.of(view).result(view.growth(), None))
        elif tree.classes:
            _class_menu(session, view, tree)
        st.button("Rules", help="Download one if-then rule for each group.", **shortcut_to("rules"))
        st.button("One-page report", type="primary", **shortcut_to("report"))
    play(session, view, GROUPS, reserve=TOOLBAR_HEIGHT)


def _class_menu(session: Session, view: View, tree: Tree) -> None:
    chosen = str(groups_of(view, view.get(OF)).of)
    names = [str(label) for label in tree.classes]
    key = f"class-menu-{names.index(chosen)}"  # a new key closes the menu, which would cover the answer
    with st.popover(f"Looking for {literal(shortened(chosen, LONGEST_CLASS))}", key=key):
        st.radio(
            f"Rank the groups by their rate of this class of {literal(tree.target)}",
            names,
            format_func=literal,
            **bound("of", chosen, lambda name: session.set(OF, name)),
        )
