"""A real Firefox, driven by WebDriver BiDi. Playwright can drive only its own build of it."""

import json
import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from websockets.sync.client import connect

from .support import LOOPBACK, START_SECONDS, VIEWPORT, BrowserMissingError, is_remote

PATIENCE_SECONDS = 30
RIGHT_ARROW, END = "\ue014", "\ue010"  # WebDriver's codes
# Firefox turns off most of its own services when it is driven. These are the others.
QUIET = {
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.trr.mode": 5,
}


def _only_loopback(closed_port):
    """No name is looked up, and a request for any other host goes to a port of ours that refuses it."""
    return {
        "network.dns.disabled": True,
        "network.proxy.type": 1,
        "network.proxy.socks": LOOPBACK,
        "network.proxy.socks_port": closed_port,
        "network.proxy.socks5_remote_dns": True,
        "network.proxy.allow_bypass": False,
        "network.proxy.failover_direct": False,
    }


class Firefox:
    """One tab. `faults` collects its uncaught errors and its requests for other hosts."""

    def __init__(self, connection, downloads):
        self.connection, self.downloads, self.faults, self.sent = connection, downloads, [], 0
        self.command("session.new", capabilities={})
        self.command("session.subscribe", events=["log.entryAdded", "network.beforeRequestSent"])
        self.tab = self.command("browsingContext.create", type="tab")["context"]
        self.command("browsingContext.setViewport", context=self.tab, viewport=VIEWPORT)

    def command(self, method, **params):
        self.sent += 1
        self.connection.send(json.dumps({"id": self.sent, "method": method, "params": params}))
        while (message := json.loads(self.connection.recv(PATIENCE_SECONDS))).get("id") != self.sent:
            self._note(message["params"])
        assert message["type"] == "success", message
        return message["result"]

    def _note(self, event):
        if event.get("type") == "javascript" and event["level"] == "error":
            self.faults.append(f"uncaught error: {event['text']}")
        if "request" in event and is_remote(event["request"]["url"]):
            self.faults.append(f"request to another host: {event['request']['url']}")

    def open(self, url):
        self.command("browsingContext.navigate", context=self.tab, url=url, wait="interactive")

    def evaluate(self, expression):
        """The value of a JavaScript expression, which must be one that JSON can hold."""
        expression = f"JSON.stringify(({expression}) ?? null)"
        answer = self.command(
            "script.evaluate", expression=expression, target={"context": self.tab}, awaitPromise=False
        )
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def wait_for(self, selector):
        wait_until(lambda: self.evaluate(f"!!document.querySelector({selector!r})"), selector)

    def press(self, key):
        self._act("key", [{"type": "keyDown", "value": key}, {"type": "keyUp", "value": key}])

    def click(self, element):
        """`element` is a JavaScript expression."""
        box = self.evaluate(f"{element}.getBoundingClientRect()")
        middle = {"x": round(box["x"] + box["width"] / 2), "y": round(box["y"] + box["height"] / 2)}
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", **middle}, *presses])

    def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.command("input.performActions", context=self.tab, actions=[source])


def wait_until(condition, awaited, seconds=PATIENCE_SECONDS):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {awaited}"
        time.sleep(0.05)
    return result


@contextmanager
def running_firefox():
    """The Firefox on PATH, with a new profile."""
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        raise BrowserMissingError("No Firefox for its browser tests: put firefox-esr or firefox on PATH.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, socket.socket() as closed:
        closed.bind((LOOPBACK, 0))
        downloads, log = Path(folder, "downloads"), Path(folder, "firefox.log")
        downloads.mkdir()
        settings = QUIET | _only_loopback(closed.getsockname()[1])
        settings |= {"browser.download.folderList": 2, "browser.download.dir": str(downloads)}
        lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items()]
        Path(folder, "user.js").write_text("".join(lines), "utf-8")
        with log.open("wb") as sink:
            process = subprocess.Popen(
                [path, "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port=0"],
                env=os.environ | {"HOME": folder, "MOZ_CRASHREPORTER_DISABLE": "1"},
                stdin=subprocess.DEVNULL,
                stdout=sink,
                stderr=subprocess.STDOUT,
            )
        try:
            address = wait_until(
                lambda: re.search(rb"(ws://\S+)\s", log.read_bytes()), "Firefox to start", START_SECONDS
            )
            with connect(f"{address[1].decode()}/session", proxy=None, max_size=None) as connection:
                yield Firefox(connection, downloads)
        finally:
            process.terminate()
            process.wait()
