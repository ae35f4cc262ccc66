"""Predict's last part: which features matter, in the tree in use and in a forest."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from cartcore.forest import importance
from cartcore.tree import Tree

from ....player.frame_cache import FrameCache
from ....session.pruning import SEED_RANGE
from ....session.state import Session
from ....session.view import View
from ....widgets.binding import bound
from ....widgets.common import linked_player
from ....widgets.toolbar import TOOLBAR_HEIGHT, figures_table, option
from ....widgets.waiting import in_background, job_progress
from ..importance_story import ImportanceStory
from ..importance_words import forest_text, importance_figures
from ..view import DRAWN, FOREST_SEED, TREES, TREES_RANGE, ForestPlan

PLAYER = "importance"


def show(session: Session, view: View, tree: Tree, tools: DeltaGenerator) -> None:
    job = in_background(view)
    frames = job.result()
    with tools:
        if frames is None:
            with st.container(width=150):
                job_progress(job, "Growing the forest…")
        _settings(session, len(tree.features), ForestPlan.of(view).drawn)
    frames = frames or session.work.kept("importance", tree, lambda: FrameCache(ImportanceStory(tree)))
    assert isinstance(frames.story, ImportanceStory)
    forest = frames.story.forest
    subject = view.choices, len(tree.nodes)  # so that another forest keeps the step
    linked_player(session, PLAYER, frames, subject=subject, reserve=TOOLBAR_HEIGHT)
    st.caption(
        "A split's decrease is its gain per row, times its node's share of all the rows. "
        "A feature with many distinct values has more chances to win, which can flatter it. "
        + (forest_text(forest) if forest else "")
    )
    figures_table(importance_figures(importance(tree), forest), "The importance of every feature")


def _settings(session: Session, features: int, drawn: int | None) -> None:
    with st.popover("Forest", key="forest-menu"):
        first, second, third = st.columns(3)
        first.number_input("Trees", *TREES_RANGE, step=50, **option(session, TREES))
        second.number_input(
            "Features per split",
            1,
            features,
            None,
            placeholder="The usual",
            help="The usual is the square root of the features for classes, and a third for regression.",
            **bound("drawn", drawn, lambda value: session.set(DRAWN, value or 0)),
        )
        third.number_input("Seed", *SEED_RANGE, **option(session, FOREST_SEED))
