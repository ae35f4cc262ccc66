"""Predict's last part: which features matter, in the tree in use and in a forest."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from cartcore.forest import importance
from cartcore.tree import Tree

from ....player.frame_cache import FrameCache
from ....session.state import Session
from ....session.view import View
from ....widgets.common import linked_player
from ....widgets.toolbar import TOOLBAR_HEIGHT, figures_table
from ....widgets.waiting import in_background, job_progress
from ...forest.page import forest_controls
from ...forest.plan import FOREST, Plan
from ..importance_story import ImportanceStory
from ..importance_words import importance_figures

PLAYER = "importance"


def show(session: Session, view: View, tree: Tree, tools: DeltaGenerator) -> None:
    job = in_background(view)
    with tools:
        waiting = st.empty()
        with st.popover("Forest", key="forest-menu"):  # first, so that too many trees can be lowered
            forest_controls(session, Plan.of(view, FOREST), with_bagging=False)
    frames = job.result()
    if frames is None:
        with waiting.container(width=150):
            job_progress(job, "Growing the forest…")
    frames = frames or session.work.kept("importance", tree, lambda: FrameCache(ImportanceStory(tree)))
    assert isinstance(frames.story, ImportanceStory)
    forest = frames.story.forest
    subject = view.choices, len(tree.nodes)  # so that another forest keeps the step
    linked_player(session, PLAYER, frames, subject=subject, reserve=TOOLBAR_HEIGHT)
    st.caption(
        "A split's decrease is its gain per row, times its node's share of all the rows. "
        "A feature with many distinct values has more chances to win, which can flatter it. "
        + frames.story.about_forest
    )
    figures_table(importance_figures(importance(tree), forest), "The importance of every feature")
