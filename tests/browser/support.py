"""A real server and a real Chromium, for the tests, the benchmarks and the screenshot script."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

LOOPBACK = "127.0.0.1"
VIEWPORT = {"width": 1280, "height": 720}
START_SECONDS = 60
# The first has no window round its pages, so it opens one with a quarter less work.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")
# What Streamlit logs when a page raises an exception, provided that its tracebacks are plain text.
CRASH_MARK = "Uncaught app execution"
PLAIN_TRACEBACKS = {"STREAMLIT_LOGGER_ENABLE_RICH": "false"}


class BrowserMissingError(Exception):
    pass


@dataclass(frozen=True)
class Server:
    url: str
    process: subprocess.Popen
    log: Path

    def output(self):
        return self.log.read_text(encoding="utf-8", errors="replace")


def free_port():
    with socket.create_server((LOOPBACK, 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running_server(file=None, *, prelude="", env=None, port=None):
    """The app, started by the launcher in a folder of its own. `prelude` is code to run there first."""
    port = port or free_port()
    path = f"Path({str(Path(file).absolute())!r})" if file else None
    code = f"from pathlib import Path\nfrom cartapp.shell import launch\n{prelude}\n"
    code += f"launch.serve({path}, port={port}, open_browser=False)"
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "server.log")
        with log.open("wb") as sink:
            process = subprocess.Popen(
                [sys.executable, "-u", "-c", code],
                cwd=folder,
                env=os.environ | PLAIN_TRACEBACKS | (env or {}),
                stdin=subprocess.DEVNULL,
                stdout=sink,
                stderr=subprocess.STDOUT,
            )
        try:
            server = Server(f"http://{LOOPBACK}:{port}", process, log)
            _wait_for_greeting(server)
            yield server
        finally:
            process.kill()
            process.wait()


def _wait_for_greeting(server):
    deadline = time.monotonic() + START_SECONDS
    while server.url not in server.output():
        if server.process.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError(f"The server did not start:\n{server.output()}")
        time.sleep(0.05)


@contextmanager
def running_browser():
    """The Chromium on PATH or, failing that, the one that Playwright has installed."""
    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, CHROMIUMS)), playwright.chromium.executable_path)
        if not Path(path).exists():
            raise BrowserMissingError(
                "No Chromium for the browser tests: put chromium on PATH, "
                "or run `python -m playwright install chromium`."
            )
        # No name resolves but localhost, so not even Chromium's own services reach another host.
        only_loopback = f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE {LOOPBACK}"
        # Users' browsers keep pages alive for Back. Playwright and the headless shell turn that off.
        browser = playwright.chromium.launch(
            executable_path=path,
            args=[only_loopback, "--disable-quic", "--enable-bfcache"],
            ignore_default_args=["--disable-back-forward-cache"],
        )
        try:
            yield browser
        finally:
            browser.close()


def is_remote(url):
    parts = urlsplit(url)
    return parts.scheme in ("http", "https", "ws", "wss") and parts.hostname not in (LOOPBACK, "localhost")


@contextmanager
def guarded_page(browser, **options):
    """A new visitor's page. Leaving the block fails if it asked for another host or threw an error.

    `options` are those of Playwright's `new_context`, such as `viewport` and `color_scheme`.
    """
    faults = []

    def note_if_remote(connection):
        if is_remote(connection.url):
            faults.append(f"request to another host: {connection.url}")

    # The browser itself blocks such requests. Routing them here would turn off its cache and skew timings.
    context = browser.new_context(**{"viewport": VIEWPORT, **options})
    context.on("request", note_if_remote)
    context.on("page", lambda page: page.on("websocket", note_if_remote))
    context.on("weberror", lambda event: faults.append(f"uncaught error: {event.error.stack or event.error}"))
    try:
        yield context.new_page()
    finally:
        context.close()
    if faults:
        raise AssertionError("\n".join(faults))
