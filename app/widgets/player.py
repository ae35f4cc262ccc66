"""The player as a Streamlit component."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component
from streamlit.runtime.scriptrunner import get_script_run_ctx

from ..player import assets
from ..player.frame_cache import FrameCache, Request

_component = st.components.v2.component(
    "cart_player", js=assets.script("page"), css=assets.styles(), isolate_styles=False
)


@dataclass
class Cursor:
    """What the page knows of a player. The script owns the position, and reports each new anchor."""

    story: str  # the id of its frames
    step: int = 0
    seeks: int = 0
    request: Request = field(default_factory=Request)
    message: bytes | None = None
    options: dict[str, Any] = field(default_factory=dict)
    on_command: Callable[[str, int], None] | None = (
        None  # hears a `data-go` that is text, and the step on screen
    )

    def seek(self, step: int) -> None:
        """Send the player to a step. The count tells the script a new order from the echo of an old one."""
        self.step, self.seeks, self.message = step, self.seeks + 1, None
        self.request = replace(self.request, step=step, moves=())


def in_fragment_run() -> bool:
    """The browser merges updates that come together, so a callback may be in either kind of run."""
    context = get_script_run_ctx()
    return bool(context and context.fragment_ids_this_run)


def cursor_of(name: str, frames: FrameCache) -> Cursor:
    """The cursor of the player called `name`, at the start if the story is new to it."""
    cursor: Cursor | None = st.session_state.get(f"cursor-{name}")
    if cursor is None or cursor.story != frames.id:
        seeks = cursor.seeks + 1 if cursor else 0
        cursor = st.session_state[f"cursor-{name}"] = Cursor(frames.id, seeks=seeks)
    return cursor


def show_player(
    name: str, frames: FrameCache, *, follower: str | None = None, reserve: int = 0, **options: Any
) -> Cursor:
    """Mount a player that fills the window, less `reserve` pixels.

    `follower` is the key of a fragment to rerun, or "app", when the user rests on a step with a new anchor.
    `options` go to the script: `detail` to start with, `linked=False` to keep the step out of the address.
    """
    cursor = cursor_of(name, frames)
    # This serves the plotly package's own copy of plotly.js, and has to be called during a run.
    library = declare_component("plotly", path=assets.plotly_folder())
    options |= {"plotly": f"component/{library.name}/plotly.min.js", "reserve": reserve}
    if options != cursor.options:
        cursor.options, cursor.message = options, None
    st.fragment(_mount, key=f"player-{name}")(name, frames, cursor, follower)
    return cursor


def _mount(name: str, frames: FrameCache, cursor: Cursor, follower: str | None) -> None:
    key = f"component-{name}"

    def on_request() -> None:
        sent = st.session_state[key]["request"]
        if sent and sent["story"] == frames.id:
            cursor.request, cursor.message = Request.from_script(sent), None

    def on_report() -> None:
        sent = st.session_state[key]["report"]
        if sent and sent["story"] == frames.id:
            cursor.step = min(max(int(sent["step"]), 0), len(frames.story) - 1)
        if follower and in_fragment_run():  # naming fragments would cut short a run of the whole page
            st.rerun("app" if follower == "app" else [follower, f"player-{name}"])

    def on_command() -> None:
        sent = st.session_state[key]["command"]
        if sent and sent["story"] == frames.id and cursor.on_command:
            cursor.on_command(str(sent["text"]), min(max(int(sent["step"]), 0), len(frames.story) - 1))
        st.rerun("app")

    if cursor.message is None:
        seek = {"step": cursor.step, "count": cursor.seeks}
        cursor.message = frames.answer(
            cursor.request, seek=seek, reports=follower is not None, **cursor.options
        )
    _component(
        key=key,
        data=cursor.message,
        on_request_change=on_request,
        on_report_change=on_report,
        on_command_change=on_command,
    )
