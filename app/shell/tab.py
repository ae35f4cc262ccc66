"""The server's side of the browser's tab, which holds the address and a copy of the user's work.

Every session begins with a message from the tab. So a first visit, a reload and a restart are all alike.
"""

import secrets
import time
from pathlib import Path
from typing import Any

import streamlit as st

from ..display import theme
from ..player.assets import script
from ..session import state
from ..session.arrival import arrive
from ..session.state import Session
from ..widgets.binding import offer_unsent
from ..widgets.streamlit_internals import in_fragment_run
from ..widgets.table_controls import reading
from . import uploads

KEY = "tab"
WAIT_SECONDS, POLL_SECONDS = 10.0, 0.05
_HERE = Path(__file__).parent
_STYLES = "".join((_HERE / name).read_text("utf-8") for name in ("shell.css", "menus.css"))
_SCRIPT = script("tab", _HERE)

_tab = st.components.v2.component(
    "cart_tab",
    js=_SCRIPT,
    css=f":root{{--cs-font:{theme.FONT}}}" + _STYLES,
    isolate_styles=False,
)
# The same script, so the same module in the browser, without another copy of the styles.
_tab_output = st.components.v2.component("cart_tab_output", js=_SCRIPT)


def receive(session: Session, paths: list[str]) -> None:
    """Act on the tab's latest message. Until its first has come, this ends the run."""
    is_waiting = not session.begun and session.arrival is None
    wait = secrets.token_hex(8) if is_waiting else ""  # each new one makes the tab send its work
    status = {"wait": wait, "received": session.arrivals, "paths": paths}
    status |= {"data": None if session.arrival else session.data_name, "upload": uploads.receipt()}
    with st.container(key="tab-input"):
        _tab(key=KEY, data={"status": status}, on_arrive_change=_on_arrive, on_upload_change=_on_upload)
    if is_waiting:
        _wait_to_be_interrupted()
    with st.container(key="busy"):
        if message := session.arrival:
            with reading():
                session.arrival = None
                arrive(session, message)
    if not session.begun:
        st.stop()


def _on_arrive() -> None:
    # Streamlit can lose the message when it comes with a change of page. The tab then sends it again.
    session, message = state.session(), st.session_state.get(KEY, {}).get("arrive")
    # After a break, the tab cannot know that the session is new, and its first message has no work in it.
    if isinstance(message, dict) and (session.begun or "stored" in message):
        session.arrival, session.arrivals = message, int(message["serial"])
        offer_unsent(message.get("unsent") or {})


def _on_upload() -> None:
    if piece := st.session_state.get(KEY, {}).get("upload"):
        uploads.take_piece(piece)
        if in_fragment_run():  # it came together with a message from the player
            st.rerun("app")


def _wait_to_be_interrupted() -> None:
    """The tab's message starts another run. To end this one first would empty the page meanwhile."""
    for _ in range(round(WAIT_SECONDS / POLL_SECONDS)):
        time.sleep(POLL_SECONDS)
        state.session()  # Streamlit can stop a run only where that run calls it
    st.stop()


def send(session: Session) -> None:
    """Give the tab its address, and the work to keep."""
    offer_unsent({})  # any text that is left was for a box that is no longer there
    packer, now = session.packer, session.snapshot()
    stored, files = packer.pack(now, session.history)
    risk = packer.risk_to(now, session.history)
    if risk and risk != packer.told:
        session.warnings.append(risk)
    packer.told = risk
    page: dict[str, Any] = {"query": session.query(), "received": session.arrivals, "stored": stored}
    page |= {
        "hasPosition": session.has_position,
        "isRefused": packer.is_refused,
        "isAtRisk": bool(risk),
    }
    with st.container(key="tab-output"):
        # Apart from the rest, so that Streamlit does not send the files again while they stay the same.
        _tab_output(key="tab-files", data={"files": files})
        _tab_output(key="tab-page", data={"page": page})
