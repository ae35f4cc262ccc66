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
from ..session.links import POSITION_OPTIONS
from ..session.state import Session
from ..session.view import View, position_in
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
    """Show a bar only if the work is slow. Each update lets a changed setting interrupt that work."""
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


def chosen_tree(view: View) -> Tree:
    with progress_bar("Cross-validating…") as progress:
        return pruning.chosen_tree(view, progress)


def play(session: Session, view: View, name: str = "", **options: Any) -> Cursor:
    """Show a view's story. `name` is for a page with several players; `options` are `linked_player`'s."""
    name = name or view.page.slug
    frames = session.cursor(name).frames_of(view) if view.typed else None
    with progress_bar("Working it out…") as progress:
        frames = frames or view.frames(progress)
    return linked_player(session, name, frames, subject=view, **options)


def linked_player(
    session: Session,
    name: str,
    frames: FrameCache,
    *,
    subject: object,
    start: int | None = None,
    **options: Any,
) -> Cursor:
    """A player whose step and detail are in the address. `options` are those of `show_player`.

    New frames of the same `subject` keep the step. For a new subject, someone at the last step stays at
    the last step, and anyone else goes to the story's `matching_step`, or to `start`.
    A link's step comes before all that.
    """
    state.session()  # a run that a newer one is waiting for stops here, before it takes the link's step
    session.has_position = True
    cursor, story = session.cursor(name), frames.story
    start = story.first_step if start is None else start
    cursor.follow(frames, subject, start)
    if POSITION_OPTIONS & session.options.keys():  # the user has just arrived at this address
        step, detail = position_in(session.options, story, session.warnings)
        session.drop_options(POSITION_OPTIONS)
        cursor.seek(start if step is None else step, detail)
    show_player(cursor, start=start, **options)
    return cursor
