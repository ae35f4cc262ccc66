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
from ..session.links import Option, whole_number
from ..session.state import Session
from ..session.workspace import Growth
from .player import Cursor, cursor_of, show_player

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


def linked_player(session: Session, name: str, frames: FrameCache, **options: Any) -> Cursor:
    """A player that starts at the link's step and detail. `options` are those of `show_player`."""
    cursor, story = cursor_of(name, frames), frames.story
    if step := session.take_from_link(Option("step", 0, whole_number(1, len(story)))):
        cursor.seek(step - 1)
    detail = session.take_from_link(Option("detail", 0, whole_number(1, max(len(story.details), 1))))
    return show_player(
        name, frames, detail=detail - 1 if detail else cursor.options.get("detail", 0), **options
    )
