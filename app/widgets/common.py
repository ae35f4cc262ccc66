"""Small pieces that every page uses."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from cartcore.errors import CartError
from cartcore.progress import Progress

from ..player.frame_cache import FrameCache
from ..player.priority import give_way
from ..session.cursor import Cursor
from ..session.links import Option, whole_number
from ..session.state import Session
from ..session.workspace import Growth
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
    cursor, story = session.cursor(name), frames.story
    cursor.follow(frames, subject, start)
    step = session.take_from_link(Option("step", 0, whole_number(1, len(story))))
    detail = session.take_from_link(Option("detail", 0, whole_number(1, max(len(story.details), 1))))
    if step or detail:
        # A link with a step and no detail means the finest detail.
        cursor.seek(step - 1 if step else cursor.step, max(detail - 1, 0))
    show_player(cursor, **options)
    return cursor
