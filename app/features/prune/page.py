"""The Prune page: which tree is in use, the player, and below it the whole pruning path."""

import streamlit as st

from cartcore.prune import RISKS, Subtree
from cartcore.text import counted
from cartcore.validate import Validation, cross_validate

from ...player.frame_cache import FrameCache
from ...session import pruning, state
from ...session.cursor import Cursor
from ...session.pruning import FOLD_SEED, FOLDS, LEAVES, RISK
from ...session.state import Session
from ...session.workspace import Growth
from ...widgets.common import grown, linked_player
from ...widgets.toolbar import TOOLBAR_HEIGHT, figures_table, option, toolbar
from ...widgets.waiting import in_background, job_progress
from .story import PruneStory

PLAYER, CHOOSER = "prune", "size-chooser"


def show() -> None:
    session = state.session()
    growth = grown(session)
    risk, folds, seed = session.get(RISK), session.get(FOLDS), session.get(FOLD_SEED)
    path = pruning.path_of(growth, risk)
    job, validation = None, None
    if len(path) > 1:
        key = "validation", risk, folds, seed
        job = in_background(growth, key, lambda hear: cross_validate(path, growth.data, folds, seed, hear))
        validation = job.result()
    frames = growth.result(
        ("pruning", risk, validation and (folds, seed)),
        lambda: FrameCache(PruneStory(growth.data, path, validation)),
    )
    story = frames.story
    assert isinstance(story, PruneStory)
    start = story.step_of(pruning.item_in_use(path, session.get(LEAVES)).position)
    above = toolbar()  # filled after the player, which a link may send to another step
    cursor = linked_player(
        session,
        PLAYER,
        frames,
        subject=(growth.choices, risk),
        start=start,
        follower=CHOOSER,
        reserve=TOOLBAR_HEIGHT,
    )
    with above:
        with st.container(width="content"):
            _chooser(session, growth, story, cursor)
        if job and not validation:
            with st.container(width="stretch"):
                job_progress(job, "Cross-validating…")
        else:
            st.space("stretch")
        _settings(session, growth)
    _path_table(growth, story, validation)


@st.fragment(key=CHOOSER)
def _chooser(session: Session, growth: Growth, story: PruneStory, cursor: Cursor) -> None:
    in_use, validation = pruning.item_in_use(story.path, session.get(LEAVES)), story.errors.validation

    def use(item: Subtree) -> None:
        session.set(LEAVES, item.leaves if item.position else 0)
        if story.shown_at(cursor.step).position != item.position:
            cursor.seek(story.step_of(item.position))
        st.rerun()

    offers = {
        "On screen": story.shown_at(cursor.step),
        "Minimum": validation.minimum if validation else None,
        "1-SE": validation.one_se if validation else None,
        "Unpruned": story.path[0],
    }
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        size = pruning.size_text(growth, in_use.leaves)
        st.markdown(f"Predict and Share use **{size}**. Use:", width="content")
        for name, item in offers.items():
            chosen = item is not None and item.position == in_use.position
            st.button(
                f"{'✓ ' * chosen}{name}" + (f" ({item.leaves:,})" if item else ""),
                key=f"use-{name}",
                disabled=item is None,
                on_click=use,
                args=(item,),
            )


def _settings(session: Session, growth: Growth) -> None:
    if pruning.is_stopped_early(growth.trace.tree):
        st.button(
            "Grow fully",
            type="primary",
            help="A limit stopped this tree early. CART grows too far on purpose, and then prunes back.",
            on_click=lambda: session.change(settings=pruning.without_limits(session.choices.settings)),
        )
    risk = f"Risk: {session.get(RISK)} · " if growth.data.classes else ""
    with st.popover(f"{risk}{min(session.get(FOLDS), len(growth.data))} folds", key="prune-menu"):
        if growth.data.classes:
            st.radio(
                "Risk",
                RISKS,
                format_func=str.capitalize,
                captions=[
                    "What growing lowers. scikit-learn prunes on it.",
                    "Wrong predictions, as in rpart.",
                ],
                **option(session, RISK),
            )
        left, right = st.columns(2)
        left.number_input(
            "Folds",
            *pruning.FOLDS_RANGE,
            help="Each fold is predicted by a tree grown on the others. Classes are shared out evenly.",
            **option(session, FOLDS),
        )
        right.number_input(
            "Seed",
            *pruning.SEED_RANGE,
            help="The same seed always deals the same folds.",
            **option(session, FOLD_SEED),
        )


def _path_table(growth: Growth, story: PruneStory, validation: Validation | None) -> None:
    st.subheader("The pruning path", anchor=False)
    notes = ["Each tree has the least risk + alpha × leaves from its own alpha up to the next tree's."]
    notes.append(f"cp is alpha over the root's risk. Error is the {story.errors.name}.")
    if validation:
        notes.append(
            f"Each of {validation.folds} folds is predicted by a tree grown on the others, "
            "and pruned at the geometric mean of those two alphas."
        )
        notes += ["Those trees do not make your own splits."] * bool(growth.choices.forced)
    if growth.held_out:
        notes.append(f"The hold-out of {counted(len(growth.held_out), 'row')} plays no part.")
    st.caption(" ".join(notes))
    figures_table(story.errors.table(), "The pruning path")
