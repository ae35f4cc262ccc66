"""The Forest page: the player, and its own controls in the header's settings menu."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from cartcore.errors import CartError
from cartcore.text import counted, percent_text

from ...display.panels.rows import MOVE_POINTS
from ...display.words.criteria import WORDING
from ...display.words.vocabulary import limits_in_brief
from ...session import state
from ...session.drawing import start_moving
from ...session.points import can_move
from ...session.pruning import SEED_RANGE
from ...session.state import Session
from ...session.workspace import Choices
from ...widgets.binding import bound
from ...widgets.common import linked_player, literal, progress_bar
from ...widgets.settings import holdout_controls, settings_controls
from ...widgets.toolbar import option
from .member import MemberStory
from .plan import (
    BAGGING,
    BESIDE,
    BOOSTING,
    DEPTH,
    DEPTH_RANGE,
    DRAWN,
    FOREST,
    FOREST_SEED,
    LIMITS,
    METHOD,
    METHODS,
    RATE,
    RATE_RANGE,
    TREES,
    TREES_RANGE,
    Plan,
    names_in,
    untouched_limits,
)
from .story import OPEN, ForestStory
from .view import FOREST_PAGE, MEMBER, plan_of, rivals

PLAYER = "forest"
NOT_FOR_BOOSTING = ("criterion", "class_weight", "max_depth")


def show() -> None:
    session = state.session()
    try:
        with progress_bar("Growing the tree…") as progress:
            _drop_unfinished_rivals(session)
            view = session.view(FOREST_PAGE)
            frames = view.frames(progress)
    except CartError as error:
        # The first example cannot be boosted, and someone who tries it has made no mistake.
        (st.info if session.get(METHOD) == BOOSTING else st.error)(literal(error))
        if session.get(METHOD) == BOOSTING:  # the switch is in the player, so this is the way back
            with st.container(horizontal=True):
                st.button(
                    "Grow a random forest instead", type="primary", on_click=choose_method, args=(FOREST,)
                )
                st.button(
                    "Boost the two moons",
                    on_click=lambda: state.session().choose(Choices.of_example("moons")),
                )
        return
    start = frames.story.first_choice if isinstance(frames.story, MemberStory) else 0
    cursor = linked_player(
        session,
        PLAYER,
        frames,
        subject=view.with_options({BESIDE: ""}),
        start=start,
        movable=can_move(session.choices) and not view.get(MEMBER),
    )
    cursor.on_command = _on_command


def _drop_unfinished_rivals(session: Session) -> None:
    """Other methods are compared once they have been run. Nobody should wait for them."""
    finished = []
    for method, plan in rivals(session.view(FOREST_PAGE)).items():
        with suppress(CartError):  # the method does not suit this table
            finished += [method] if plan.run().finished else []
    session.set(BESIDE, ",".join(finished))


def _on_command(command: str, step: int) -> None:
    session, (verb, _, which) = state.session(), command.partition(" ")
    if verb == "method" and which in METHODS:
        choose_method(which)
    elif verb == MOVE_POINTS:
        start_moving(session)
    elif verb == OPEN and which.isdecimal():
        _open(session, int(which[:6]))


def choose_method(method: str) -> None:
    session = state.session()
    seen = names_in(session.get(BESIDE)) | {session.get(METHOD)}
    session.set(BESIDE, ",".join(sorted(seen - {method})))
    session.set(METHOD, method)
    session.set(MEMBER, 0)


def _open(session: Session, member: int) -> None:
    """Open a tree in Grow's views. Tree 0 closes it, and leads back to the step that adds that tree."""
    left = session.get(MEMBER)
    session.set(MEMBER, member)
    session.cursor(PLAYER).chosen_detail = None
    if left and not member:
        story = session.view(FOREST_PAGE).story()
        assert isinstance(story, ForestStory)
        session.options["step"] = str(1 + story.step_of(min(left, story.run.trees)))


def settings_menu(session: Session) -> None:
    """It stands in for the usual menu, and shows the settings as the many trees use them."""
    plan = plan_of(session.view(FOREST_PAGE))
    hidden = NOT_FOR_BOOSTING if plan.method == BOOSTING else ()
    with st.popover(_summary(plan), key="settings-menu"):
        if plan.method == BOOSTING:
            _boosting_controls(session, plan)
        else:
            forest_controls(session, plan)
        holdout_controls(session, plan.choices.holdout, least=0.05 if plan.method == BOOSTING else 0)
        settings_controls(session, plan.settings, hidden, partial(_keep_limit, session))


def forest_controls(session: Session, plan: Plan, with_bagging: bool = True) -> None:
    """With `with_bagging`, the method follows the features per split: all of them make it bagging."""
    features = len(plan.choices.features)

    def draw(count: int) -> None:
        if with_bagging:
            choose_method(BAGGING if count == features else FOREST)
        if count < features or not with_bagging:
            session.set(DRAWN, count)

    first, second, third = st.columns(3)
    _trees_control(first, session, plan)
    second.number_input(
        "Features per split",
        1,
        features,
        help="All of them make it bagging. The usual is their square root, or a third for a number.",
        **bound("drawn", plan.drawn, draw),
    )
    third.number_input("Seed of the draws", *SEED_RANGE, **option(session, FOREST_SEED))


def _boosting_controls(session: Session, plan: Plan) -> None:
    first, second, third = st.columns(3)
    _trees_control(first, session, plan)
    second.number_input(
        "Depth",
        *DEPTH_RANGE,
        help="Each tree asks a row at most so many questions.",
        **bound("depth", plan.settings.max_depth, partial(session.set, DEPTH)),
    )
    third.number_input(
        "Rate",
        *RATE_RANGE,
        step=0.05,
        format="%g",
        help="This share of each tree is added to the sum.",
        **bound("rate", plan.rate, lambda rate: session.set(RATE, max(round(rate, 6), RATE_RANGE[0]))),
    )


def _trees_control(place: DeltaGenerator, session: Session, plan: Plan) -> None:
    place.number_input(
        "Trees", *TREES_RANGE, step=50, **bound("trees", plan.trees, partial(session.set, TREES))
    )


def _keep_limit(session: Session, name: str) -> None:
    """A limit that is set here applies, even if the table happened to start with the same one."""
    kept = (names_in(session.get(LIMITS)) | {name}) & untouched_limits(session.choices)
    session.set(LIMITS, ",".join(sorted(kept)))


def _summary(plan: Plan) -> str:
    settings, told = plan.settings, [counted(plan.trees, "tree")]
    if plan.method == BOOSTING:
        told += [f"depth {settings.max_depth}", f"rate {plan.rate:g}"]
        told += limits_in_brief(replace(settings, max_depth=None))
    else:
        drawn = [f"{counted(plan.drawn, 'feature')} a split"] if plan.method == FOREST else []
        told += drawn + limits_in_brief(settings) or ["fully grown"]
    measure = [WORDING[settings.criterion].label] if settings.criterion else []
    held_out = [f"{percent_text(plan.choices.holdout)} held out"] if plan.choices.holdout else []
    return " · ".join([*measure, ", ".join(told), *held_out])
