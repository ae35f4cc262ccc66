"""The controls for how trees grow, one for each entry of `SETTINGS`, and those for the held-out rows."""

from collections.abc import Callable, Container
from dataclasses import replace
from typing import Any

import streamlit as st

from cartcore.settings import CRITERIA, SETTINGS, Settings, row_count

from ..display.words.criteria import WORDING
from ..session.links import HOLDOUT_RANGE
from ..session.pruning import LEAVES, SEED_RANGE
from ..session.state import Session
from .binding import bound

COMMON = ("criterion", "max_depth", "min_samples_leaf", "max_leaf_nodes")  # the others are under More
LARGEST_COUNT = 10**9
NONE = ""  # stands for None in a list, where Streamlit takes None to mean that nothing is chosen


def settings_controls(
    session: Session,
    settings: Settings,
    hidden: Container[str] = (),
    changed_one: Callable[[str], None] | None = None,
) -> None:
    """Show these `settings`. A change goes into the session's choices, and `changed_one` is told its name."""

    def in_pairs(names: list[str]) -> None:
        cells = (cell for _ in names for cell in st.columns(2))
        for name in names:
            with next(cells):
                _control(session, name, settings, changed_one)

    has_classes = session.choices.task == "classification"
    names = [name for name in SETTINGS if name not in hidden and (has_classes or name != "class_weight")]
    in_pairs([name for name in COMMON if name in names])
    rare = [name for name in names if name not in COMMON]
    with st.expander(
        "More", expanded=any(getattr(settings, name) != getattr(Settings(), name) for name in rare)
    ):
        in_pairs(rare)


def _control(
    session: Session, name: str, settings: Settings, changed_one: Callable[[str], None] | None
) -> None:
    choices, setting = session.choices, SETTINGS[name]
    value = getattr(settings, name)

    def apply(entered: Any) -> None:
        changed: dict[str, Any] = {name: None if entered == NONE else entered}
        session.change(settings=replace(session.choices.settings, **changed))
        if changed_one:
            changed_one(name)

    def showing(shown: Any) -> dict[str, Any]:
        return {"label": setting.label, "help": setting.meaning, **bound(f"setting-{name}", shown, apply)}

    if name == "criterion":
        shown = showing(choices.settings.criterion_for(choices.task))
        st.selectbox(options=CRITERIA[choices.task], format_func=lambda each: WORDING[each].label, **shown)
    elif setting.kind == "choice":
        labels = {NONE if choice is None else choice: label for choice, label in setting.choices.items()}
        shown = showing(NONE if value is None else value)
        st.selectbox(options=list(labels), format_func=labels.__getitem__, **shown)
    elif setting.kind == "amount":
        st.number_input(min_value=0.0, step=0.01, format="%g", **showing(float(value)))
    else:
        count = value and min(max(row_count(value, len(choices.frame)), setting.least), LARGEST_COUNT)
        empty: Any = None if setting.kind == "limit" else "min"
        st.number_input(
            min_value=setting.least,
            max_value=LARGEST_COUNT,
            value=empty,
            placeholder="No limit",
            **showing(count),
        )


def holdout_controls(session: Session, shown: float, least: float = 0.0) -> None:
    """`shown` is the share that the page holds out."""
    left, right = st.columns((2, 1))
    left.slider(
        "Share of the rows to hold out",
        round(100 * min(least, shown)),
        round(100 * HOLDOUT_RANGE[1]),
        step=5,
        format="%d%%",
        help="Each class is held out in proportion.",
        **bound("holdout", round(100 * shown), lambda share: hold_out(session, share / 100, None)),
    )
    right.number_input(
        "Seed",
        *SEED_RANGE,
        disabled=not shown,
        help="The same seed always holds out the same rows.",
        **bound("holdout-seed", session.choices.holdout_seed, lambda seed: hold_out(session, shown, seed)),
    )


def hold_out(session: Session, share: float, seed: int | None) -> None:
    """A size picked by hand was picked with sight of the rows now held out, so it cannot stay."""
    if session.get(LEAVES):
        session.set(LEAVES, 0)
        session.news.append("The tree was grown again on the new rows, without the size that you chose.")
    session.change(holdout=share, holdout_seed=session.choices.holdout_seed if seed is None else seed)
