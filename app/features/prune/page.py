"""The Prune page: which tree is in use, the player, and below it the whole pruning path."""

from functools import partial

import streamlit as st

from cartcore.prune import RISKS, Subtree
from cartcore.text import counted
from cartcore.validate import Validation

from ...player.frame_cache import FrameCache
from ...session import pruning, state
from ...session.growth import Growth
from ...session.pruning import FOLD_SEED, FOLDS, RISK, SIZE_RULE, SIZES, Validating
from ...session.state import Session
from ...widgets.common import grown, linked_player
from ...widgets.toolbar import TOOLBAR_HEIGHT, figures_table, option, toolbar
from ...widgets.waiting import POLL_SECONDS, in_background
from .story import PruneStory

PLAYER, CHOOSER = "prune", "size-chooser"
RULES = {"Minimum": "minimum", "1-SE": "1se"}
BUTTON_EDGES, CHARACTER_WIDTH = 50, 6  # pixels


def show() -> None:
    session = state.session()
    growth, how = grown(session), Validating.of(session)
    path = pruning.path_of(growth, how.risk)
    finished = None
    if len(path) > 1:
        work = partial(how.run, growth, on_curve=_curves(growth, how).append)
        finished = in_background(growth, how, work).result()
    shown = finished or _latest_curve(growth, how)
    frames = growth.results.get(
        ("pruning", how.risk, shown), lambda: FrameCache(PruneStory.of(growth, path, shown))
    )
    story = frames.story
    assert isinstance(story, PruneStory)
    leaves = pruning.leaves_chosen(session, finished)
    above = toolbar()  # filled after the player, which a link may send to another step
    linked_player(
        session,
        PLAYER,
        frames,
        subject=(growth.choices, how.risk, leaves if session.get(SIZE_RULE) else 0),
        start=story.step_of(pruning.item_in_use(path, leaves).position),
        follower=CHOOSER,
        reserve=TOOLBAR_HEIGHT,
    )
    with above:
        with st.container(width="content"):
            _chooser()
        with st.container(width="stretch"):
            if len(path) > 1 and not finished:
                _progress(shown.first if shown else None)
            else:
                size = pruning.size_text(growth, pruning.item_in_use(path, leaves).leaves)
                st.container(key="size-in-use").markdown(f"**{size}**")
        _settings(session, growth, finished)
    _path_table(growth, story, shown)


def _curves(growth: Growth, how: Validating) -> list[Validation]:
    """The results on the way, which the background work adds to."""
    return growth.results.get(("curves", how), list)


def _latest_curve(growth: Growth, how: Validating) -> Validation | None:
    return next(reversed(_curves(growth, how)), None)


@st.fragment(run_every=POLL_SECONDS)
def _progress(first_shown: int | None) -> None:
    """A bar that runs the page again when the curve has grown, and when the work ends."""
    session = state.session()
    running, latest = session.work.job, _latest_curve(session.growth(), Validating.of(session))
    if not running or running[1].wait(0) or (latest and latest.first != first_shown):
        st.rerun()
    st.progress(min(running[1].share, 1.0), "Cross-validating…")


def _offers(session: Session) -> tuple[PruneStory, dict[str, Subtree | None]]:
    cursor = session.cursor(PLAYER)
    assert cursor.frames is not None
    story = cursor.frames.story
    assert isinstance(story, PruneStory)
    validation = story.errors.validation if story.errors.verdicts else None
    return story, {
        "On screen": story.shown_at(cursor.step),
        "Minimum": validation.minimum if validation else None,
        "1-SE": validation.one_se if validation else None,
        "Unpruned": story.path[0],
    }


@st.fragment(key=CHOOSER)
def _chooser() -> None:
    """The buttons come first and have fixed widths, so that none moves under the pointer."""
    session = state.session()
    story, offers = _offers(session)
    validation = story.errors.validation if story.errors.verdicts else None
    in_use = pruning.item_in_use(story.path, pruning.leaves_chosen(session, validation))
    with st.container(key="size-buttons", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown("Predict with:", width="content")
        for name, item in offers.items():
            label = f"{name} ({item.leaves:,})" if item else name
            st.button(
                f"✓ {label}" if item and item.position == in_use.position else label,
                key=f"use-{name}",
                disabled=item is None,
                width=BUTTON_EDGES + CHARACTER_WIDTH * len(f"{name} ({story.path.leaves[0]:,})"),
                on_click=_use,
                args=(name,),
            )


def _use(name: str) -> None:
    session = state.session()
    story, offers = _offers(session)
    if item := offers[name]:
        pruning.choose_size(session, item.leaves if item.position else 0, RULES.get(name, ""))
        if item != offers["On screen"]:
            session.cursor(PLAYER).seek(story.step_of(item.position))
    st.rerun()


def _remove_limits() -> None:
    session = state.session()
    session.change(settings=pruning.without_limits(session.choices.settings))


def _settings(session: Session, growth: Growth, finished: Validation | None) -> None:
    if finished and finished.first:
        st.button(
            "Try every size",
            help="Cross-validation stopped where its error was clearly rising. The rest takes longer.",
            on_click=lambda: state.session().set(SIZES, "all"),
        )
    if pruning.is_stopped_early(growth.trace.tree):
        st.button(
            "Grow fully",
            type="primary",
            help="A limit stopped this tree early. CART grows too far on purpose, and then prunes back.",
            on_click=_remove_limits,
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
        if growth.choices.forced:
            notes.append("Those trees make your own splits too.")
    if growth.held_out:
        notes.append(f"The hold-out of {counted(len(growth.held_out), 'row')} plays no part in the choice.")
    st.caption(" ".join(notes))
    figures_table(story.errors.table(), "The pruning path")
