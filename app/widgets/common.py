"""Small pieces that every page uses."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from cartcore.errors import CartError
from cartcore.progress import Progress
from cartcore.tree import Tree

from ..player.frame_cache import FrameCache
from ..player.priority import give_way
from ..session import pruning, state
from ..session.cursor import Cursor
from ..session.growth import Growth
from ..session.links import POSITION_OPTIONS, Option, whole_number
from ..session.state import Session
from .player import show_player

QUIET_SECONDS = 0.25


def literal(text: object) -> str:
    """Users' text for anything that Streamlit reads as Markdown: a code span that it cannot close."""
    flat = " ".join(str(text).split())
    fence = "`" * (max(map(len, re.findall("`+", flat)), default=0) + 1)
    return f"{fence} {flat} {fence}"


def show_error(error: CartError) -> None:
    st.error(literal(error))


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """A bar that appears only if the work is slow. Each update lets a changed setting interrupt that work."""
    place, due = st.empty(), time.monotonic() + QUIET_SECONDS

    def report(share: float) -> None:
        nonlocal due
        give_way()
        if time.monotonic() > due:
            place.progress(min(share, 1.0), label)
            due = time.monotonic() + QUIET_SECONDS / 2

    yield report
    place.empty()


def grown(session: Session) -> Growth:
    with progress_bar("Growing the tree…") as progress:
        return session.growth(progress)


def chosen_tree(session: Session, growth: Growth) -> Tree:
    with progress_bar("Cross-validating…") as progress:
        return pruning.chosen_tree(session, growth, progress)


def linked_player(
    session: Session,
    name: str,
    frames: FrameCache,
    *,
    subject: object = None,
    start: int = 0,
    **options: Any,
) -> Cursor:
    """A player whose step and detail are in the address. `options` are those of `show_player`.

    New frames of the same `subject` keep the step. For a new subject, someone at the last step stays at
    the last step, and anyone else goes to `start`. A link's step comes before all that.
    """
    state.session()  # a run that a newer one is waiting for stops here, before it takes the link's step
    session.has_position = True
    cursor, story = session.cursor(name), frames.story
    cursor.follow(frames, subject, start)
    if POSITION_OPTIONS & session.options.keys():  # the user has just arrived at this address
        step = session.get(Option("step", 0, whole_number(1, len(story))))
        detail = session.get(Option("detail", 0, whole_number(1, max(len(story.details), 1))))
        session.drop_options(POSITION_OPTIONS)
        if step:  # with no detail, it means the finest
            cursor.seek(step - 1, max(detail - 1, 0))
        else:
            cursor.seek(start, detail - 1 if detail else None)
    show_player(cursor, start=start, **options)
    return cursor
