"""Predict's last part: which features matter, in the tree in use and in a forest."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from cartcore.forest import grow_forest, importance
from cartcore.limits import MAX_COLUMNS
from cartcore.tree import Tree

from ....player.frame_cache import FrameCache
from ....session.links import Option, whole_number
from ....session.pruning import SEED_RANGE
from ....session.state import Session
from ....session.workspace import Growth
from ....widgets.binding import bound
from ....widgets.common import linked_player
from ....widgets.toolbar import TOOLBAR_HEIGHT, figures_table, option
from ....widgets.waiting import in_background, job_progress
from ..importance_story import ImportanceStory
from ..importance_words import forest_text, importance_figures

PLAYER = "importance"
TREES_RANGE = (1, 1000)
TREES = Option("trees", 100, whole_number(*TREES_RANGE))
DRAWN = Option("drawn", 0, whole_number(1, MAX_COLUMNS))  # 0 is the usual number for the task
FOREST_SEED = Option("forest_seed", 0, whole_number(*SEED_RANGE))


def show(session: Session, growth: Growth, tree: Tree, tools: DeltaGenerator) -> None:
    data, settings = growth.data, growth.choices.settings
    asked = session.get(TREES), min(session.get(DRAWN), len(data.features)) or None, session.get(FOREST_SEED)
    job = in_background(
        growth, ("forest", asked), lambda progress: grow_forest(data, settings, *asked, progress)
    )
    forest = job.result()
    with tools:
        if forest is None:
            with st.container(width=150):
                job_progress(job, "Growing the forest…")
        _settings(session, len(data.features), asked[1])
    frames = growth.result(("importance", tree, forest), lambda: FrameCache(ImportanceStory(tree, forest)))
    linked_player(session, PLAYER, frames, subject=tree, reserve=TOOLBAR_HEIGHT)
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
