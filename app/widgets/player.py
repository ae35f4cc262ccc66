"""The player as a Streamlit component."""

from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component
from streamlit.errors import StreamlitAPIException

from ..player import assets
from ..player.frame_cache import FrameCache, Request
from ..session import state
from ..session.cursor import Cursor as Cursor
from .binding import redraw_if_changed
from .streamlit_internals import in_fragment_run

_component = st.components.v2.component(
    "cart_player", js=assets.script("page"), css=assets.styles(), isolate_styles=False
)


def show_player(cursor: Cursor, *, follower: str | None = None, reserve: int = 0, **options: Any) -> None:
    """Mount a player that fills the window, less `reserve` pixels.

    `follower` is the key of a fragment to rerun when the user rests on a step with a new anchor.
    `options` go to the script. `linked=False` keeps the step out of the address.
    """
    # This serves the plotly package's own copy of plotly.js, and has to be called during a run.
    library = declare_component("plotly", path=assets.plotly_folder())
    options |= {"plotly": f"component/{library.name}/plotly.min.js", "reserve": reserve}
    options |= {"reports": follower is not None}
    if options != cursor.options:
        cursor.options, cursor.message = options, None
    # A fragment that reruns at once is dropped from the run before. Without a container to keep its place,
    # the browser would find a gap before the next element, and blank the page.
    with st.container():
        st.fragment(_mount, key=f"player-{cursor.name}")(cursor.name, follower)


def _mount(name: str, follower: str | None) -> None:
    redraw_if_changed()
    # Streamlit keeps fragments and callbacks, so they get the player's name and not its frames.
    _component(
        key=f"component-{name}",
        data=state.session().cursor(name).next_message(),
        on_request_change=partial(_on_request, name),
        on_report_change=partial(_on_report, name, follower),
        on_command_change=partial(_on_command, name),
        on_gestures_change=partial(_on_gestures, name),
    )


def _received(cursor: Cursor, kind: str) -> dict[str, Any] | None:
    """Return what the script sent, unless it is about frames that have since been replaced."""
    sent: dict[str, Any] | None = st.session_state.get(f"component-{cursor.name}", {}).get(kind)
    frames: FrameCache | None = cursor.frames
    return sent if sent and frames and sent["story"] == frames.id else None


def _on_request(name: str) -> None:
    cursor = state.session().cursor(name)
    if sent := _received(cursor, "request"):
        cursor.ask(Request.from_script(sent))


def cursor_as_reported(name: str) -> Cursor:
    """A button that acts on the step uses this. The report may come with the click, and be taken after it."""
    cursor = state.session().cursor(name)
    _take_report(cursor)
    return cursor


def _take_report(cursor: Cursor) -> bool:
    """Moves the cursor to where the script last rested. Tells whether the anchor there is a new one."""
    sent = _received(cursor, "report")
    if sent is None or sent["seeks"] != cursor.seeks:  # a report from before a seek would undo it
        return False
    cursor.rest_at(int(sent["step"]), int(sent["detail"]))
    return bool(sent["newAnchor"])


def _on_report(name: str, follower: str | None) -> None:
    has_new_anchor = _take_report(state.session().cursor(name))
    # Naming fragments would cut short a run of the whole page.
    if follower and has_new_anchor and in_fragment_run():
        with suppress(StreamlitAPIException):  # the report may come after its page has been left
            st.rerun([follower, f"player-{name}"])


def _take_gestures(cursor: Cursor) -> bool:
    sent = _received(cursor, "gestures")
    return bool(sent and cursor.on_gestures and cursor.on_gestures(sent))


def _on_gestures(name: str) -> None:
    if _take_gestures(state.session().cursor(name)) and in_fragment_run():
        st.rerun("app")


def _on_command(name: str) -> None:
    cursor = state.session().cursor(name)
    _take_gestures(cursor)  # they may come in the same message, and came first
    if (sent := _received(cursor, "command")) and cursor.on_command:
        cursor.rest_at(int(sent["step"]), cursor.request.detail)
        cursor.on_command(str(sent["text"]), cursor.step)
    st.rerun("app")
