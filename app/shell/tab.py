"""The server's side of the browser's tab, which holds the address and a copy of the user's work.

Every session begins with a message from the tab. So a first visit, a reload and a restart are all alike.
"""

import re
import time
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from ..display import theme
from ..session import state
from ..session.arrival import arrive
from ..session.state import Session
from ..widgets.table_controls import reading

KEY = "tab"
WAIT_SECONDS, POLL_SECONDS = 10.0, 0.05
_HERE = Path(__file__).parent
_STYLES = "".join((_HERE / name).read_text("utf-8") for name in ("shell.css", "menus.css"))


@cache
def _script() -> str:
    """A component is one script, so the modules are joined."""
    joined = "\n".join((_HERE / f"{name}.js").read_text("utf-8") for name in ("streamlit", "storage", "tab"))
    return re.sub(r"^import .*;$|^export (?!default)", "", joined, flags=re.MULTILINE)


_tab = st.components.v2.component(
    "cart_tab",
    js=_script(),
    css=f":root{{--cs-font:{theme.FONT}}}" + _STYLES,
    isolate_styles=False,
)
# The same script, so the same module in the browser, without another copy of the styles.
_tab_output = st.components.v2.component("cart_tab_output", js=_script())


def receive(session: Session, paths: list[str]) -> None:
    """Act on the tab's latest message. Until its first has come, this ends the run."""
    is_waiting = not session.begun and session.arrival is None
    status = {"session": session.id, "waiting": is_waiting, "received": session.arrivals, "paths": paths}
    with st.container(key="tab-input"):
        _tab(key=KEY, data={"status": status}, on_arrive_change=_on_arrive)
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
    session, message = state.session(), st.session_state[KEY].get("arrive")
    # After a break, the tab cannot know that the session is new, and its first message has no work in it.
    if isinstance(message, dict) and (session.begun or "stored" in message):
        session.arrival, session.arrivals = message, int(message["serial"])


def _wait_to_be_interrupted() -> None:
    """The tab's message starts another run. To end this one first would empty the page meanwhile."""
    for _ in range(round(WAIT_SECONDS / POLL_SECONDS)):
        time.sleep(POLL_SECONDS)
        state.session()  # Streamlit can stop a run only where that run calls it
    st.stop()


def send(session: Session) -> None:
    """Give the tab its address, and the work to keep."""
    told = session.packer.too_large
    stored, files = session.packer.pack(session.snapshot(), session.history)
    for name in session.packer.too_large:
        if name not in told:
            session.warnings.append(f"{name} is too large for this tab to keep. A reload would lose it.")
    page: dict[str, Any] = {"query": session.query(), "received": session.arrivals, "stored": stored}
    page["hasPosition"] = session.has_position
    with st.container(key="tab-output"):
        # Apart from the rest, so that Streamlit does not send the files again while they stay the same.
        _tab_output(key="tab-files", data={"files": files})
        _tab_output(key="tab-page", data={"page": page})
