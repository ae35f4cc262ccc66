"""Start the app's server. Its standing settings are in `.streamlit/config.toml`."""

import os
import socket
import sys
import threading
import time
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from cartcore.errors import CartError

from ..session.state import FILE_VARIABLE, LESSON_VARIABLE
from ..widgets.memory import share_one_pool
from ..widgets.streamlit_internals import disable_address_lookups
from . import network
from .host_notice import HostNotice

ENTRY_SCRIPT = Path(__file__).parent.parent / "streamlit_app.py"
LECTURE_PAGE = "/lessons?lesson=own"


def serve(
    file: Path | None = None,
    host: str = network.LOOPBACK,
    port: int | None = None,
    open_browser: bool = True,
    extra_hosts: Sequence[str] = (),
    lesson: Path | None = None,
) -> None:
    """Serve the app, opened on a table's `file` or a `lesson` file, until the process is interrupted."""
    _hand_over(FILE_VARIABLE, file)
    _hand_over(LESSON_VARIABLE, lesson)
    names = network.allowed_hosts(host, extra_hosts)
    port = network.choose_port(host, port)
    disable_address_lookups()
    share_one_pool()
    page = LECTURE_PAGE if lesson else ""
    threading.Thread(
        target=_announce, args=(file or lesson, host, port, open_browser, page), daemon=True
    ).start()
    _run(_settings(host, port, names, extra_hosts), names)


def _run(settings: dict[str, object], names: Sequence[str]) -> None:
    sys.argv = [str(ENTRY_SCRIPT)]  # Streamlit looks for its `config.toml` beside the program named here
    app = st.App(ENTRY_SCRIPT, middleware=[Middleware(HostNotice, names=names)])
    with suppress(KeyboardInterrupt):  # Ctrl+C is the usual way to stop, and no failure
        app.run(config=settings)


def _hand_over(variable: str, file: Path | None) -> None:
    if file is None:
        os.environ.pop(variable, None)
    elif file.is_file():
        os.environ[variable] = str(file.absolute())
    else:
        raise CartError(f"There is no file {str(file)!r}.")


def _settings(host: str, port: int, names: Sequence[str], extra_hosts: Sequence[str]) -> dict[str, object]:
    """These outrank the environment, so settings made for another Streamlit app cannot change them."""
    return {
        "server.address": host,
        "server.port": port,
        "server.allowedHosts": list(names),
        # Some proxies replace the visitor's host name, which then appears only as the page's origin.
        "server.corsAllowedOrigins": [f"https://{name}" for name in extra_hosts],
        "server.baseUrlPath": "",
        "server.enableCORS": True,
        "server.headless": True,
        "browser.gatherUsageStats": False,
        "logger.hideWelcomeMessage": True,
        "logger.level": "warning",
    }


def _announce(file: Path | None, host: str, port: int, open_browser: bool, page: str = "") -> None:
    address = network.own_address(host)
    while not _is_listening(address, port):
        time.sleep(0.05)
    print(greeting(file, host, port, page), flush=True)
    if open_browser:
        webbrowser.open(network.url(address, port) + page)


def _is_listening(address: str, port: int) -> bool:
    try:
        socket.create_connection((address, port), timeout=1).close()
    except OSError:
        return False
    return True


def greeting(file: Path | None, host: str, port: int, page: str = "") -> str:
    """Return what the terminal says once the server is up."""
    lines = [f"CART Stepper is running at {network.url(network.own_address(host), port)}{page}"]
    if shared := network.shared_addresses(host):
        lines.append("Address to hand out: " + " or ".join(network.url(each, port) + page for each in shared))
        if file:
            lines.append(f"Everyone who opens it can see the rows of {file.name}.")
    else:
        lines.append("Only this machine can reach it.")
    return "\n".join([*lines, "Press Ctrl+C to stop."])
