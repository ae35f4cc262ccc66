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

from ..session.state import FILE_VARIABLE
from ..widgets.streamlit_internals import disable_address_lookups
from . import network
from .host_notice import HostNotice

ENTRY_SCRIPT = Path(__file__).parent.parent / "streamlit_app.py"


def serve(
    file: Path | None = None,
    host: str = network.LOOPBACK,
    port: int | None = None,
    open_browser: bool = True,
    extra_hosts: Sequence[str] = (),
) -> None:
    """Serve the app, opened on `file` if there is one, until the process is interrupted."""
    _hand_over(file)
    names = network.allowed_hosts(host, extra_hosts)
    port = network.choose_port(host, port)
    disable_address_lookups()
    threading.Thread(target=_announce, args=(file, host, port, open_browser), daemon=True).start()
    _run(_settings(host, port, names, extra_hosts), names)


def _run(settings: dict[str, object], names: Sequence[str]) -> None:
    sys.argv = [str(ENTRY_SCRIPT)]  # Streamlit looks for its `config.toml` beside the program named here
    app = st.App(ENTRY_SCRIPT, middleware=[Middleware(HostNotice, names=names)])
    with suppress(KeyboardInterrupt):  # Ctrl+C is the usual way to stop, and no failure
        app.run(config=settings)


def _hand_over(file: Path | None) -> None:
    if file is None:
        os.environ.pop(FILE_VARIABLE, None)
    elif file.is_file():
        os.environ[FILE_VARIABLE] = str(file.absolute())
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


def _announce(file: Path | None, host: str, port: int, open_browser: bool) -> None:
    address = network.own_address(host)
    while not _is_listening(address, port):
        time.sleep(0.05)
    print(greeting(file, host, port), flush=True)
    if open_browser:
        webbrowser.open(network.url(address, port))


def _is_listening(address: str, port: int) -> bool:
    try:
        socket.create_connection((address, port), timeout=1).close()
    except OSError:
        return False
    return True


def greeting(file: Path | None, host: str, port: int) -> str:
    """What the terminal says once the server is up."""
    lines = [f"CART Stepper is running at {network.url(network.own_address(host), port)}"]
    if shared := network.shared_addresses(host):
        lines.append("Address to hand out: " + " or ".join(network.url(each, port) for each in shared))
        if file:
            lines.append(f"Everyone who opens it can see the rows of {file.name}.")
    else:
        lines.append("Only this machine can reach it.")
    return "\n".join([*lines, "Press Ctrl+C to stop."])
