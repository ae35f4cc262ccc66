"""The Prune page: which tree is in use, the player, and below it the whole pruning path."""

import streamlit as st

from cartcore.folds import LOSSES
from cartcore.prune import RISKS, Subtree
from cartcore.text import counted
from cartcore.validate import Validation

from ...player.frame_cache import FrameCache
from ...session import pruning, state
from ...session.growth import Growth
from ...session.pruning import FOLD_SEED, FOLDS, LOSS, RISK, SIZE_RULE, SIZES, Validating
from ...session.state import Session
from ...widgets.common import grown, linked_player
from ...widgets.player import cursor_as_reported
from ...widgets.toolbar import TOOLBAR_HEIGHT, figures_table, offer_brier_score, option, toolbar
from ...widgets.waiting import POLL_SECONDS, in_background
from .story import PruneStory
from .view import PRUNE

PLAYER, CHOOSER = "prune", "size-chooser"
RULES = {"Minimum": "minimum", "1-SE": "1se"}
BUTTON_EDGES, CHARACTER_WIDTH = 50, 6  # pixels


def show() -> None:
    session = state.session()
    growth, view = grown(session), session.view(PRUNE)
    how = Validating.of(view)
    path, finished = how.path(growth), in_background(view).result()
    frames = finished or _frames_so_far(growth, how)
    story = frames.story
    assert isinstance(story, PruneStory)
    shown = story.errors.validation
    leaves = pruning.leaves_chosen(session, shown if finished else None)
    above = toolbar()  # filled after the player, which a link may send to another step
    linked_player(
        session,
        PLAYER,
        frames,
        subject=(growth.choices, how.risk, leaves if session.get(SIZE_RULE) else 0),
        start=story.step_of(path.with_at_most(leaves).position),
        follower=CHOOSER,
        reserve=TOOLBAR_HEIGHT,
    )
    with above:
        with st.container(width="content"):
            _chooser()
        with st.container(width="stretch"):
            if not finished:
                _progress(shown.first if shown else None)
            else:
                size = pruning.size_text(growth, path.with_at_most(leaves).leaves)
                st.container(key="size-in-use").markdown(f"**{size}**")
        _settings(session, growth, shown if finished else None)
    _path_table(growth, story, shown)


def _frames_so_far(growth: Growth, how: Validating) -> FrameCache:
    """Return the pruning, with as much of the error curve as has been worked out."""
    curve = _latest_curve(growth, how)
    key = "pruning so far", how, curve and curve.first
    return growth.results.get(
        key, lambda: FrameCache(PruneStory.of(growth, how.path(growth), curve, how.loss))
    )


def _latest_curve(growth: Growth, how: Validating) -> Validation | None:
    return next(iter(how.curves(growth)[-1:]), None)


@st.fragment(run_every=POLL_SECONDS)
def _progress(first_shown: int | None) -> None:
    """Show a bar that runs the page again when the curve has grown, and when the work ends."""
    session = state.session()
    running, latest = session.work.job, _latest_curve(session.growth(), Validating.of(session.view(PRUNE)))
    if not running or running[1].wait(0) or (latest and latest.first != first_shown):
        st.rerun()
    st.progress(min(running[1].share, 1.0), "Cross-validating…")


def _offers() -> tuple[PruneStory, dict[str, Subtree | None]]:
    cursor = cursor_as_reported(PLAYER)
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
    story, offers = _offers()
    validation = story.errors.validation if story.errors.verdicts else None
    in_use = story.path.with_at_most(pruning.leaves_chosen(session, validation))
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
    story, offers = _offers()
    if item := offers[name]:
        pruning.choose_size(session, item.leaves if item.position else 0, RULES.get(name, ""))
        if item != offers["On screen"]:
            session.cursor(PLAYER).seek(story.step_of(item.position))
    st.rerun()


def _remove_limits() -> None:
    session = state.session()
    session.change(settings=pruning.without_limits(session.choices.settings))


def _settings(session: Session, growth: Growth, finished: Validation | None) -> None:
    offer_brier_score(finished)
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
    if growth.data.classes and session.get(LOSS) != LOSS.default:
        risk += "Brier · "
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
            st.radio(
                "Cross-validate by",
                LOSSES,
                format_func={"errors": "Error rate", "brier": "Brier score"}.__getitem__,
                captions=[
                    "The share of wrong predictions.",
                    "The squared error of the rates. It suits a rare class.",
                ],
                **option(session, LOSS),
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
