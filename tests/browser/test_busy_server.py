"""The server is slow, as when a whole class uses it."""

import re
import time

from playwright.sync_api import expect

from .player import PATIENCE_MS, Player
from .support import CRASH_MARK, running_server

# Holds the first change back for long enough, and counts the page's runs meanwhile.
STALLED_CHANGE = """
import threading, time
from cartapp.widgets import binding

def stalled(*arguments, first=[True], on_change=binding._on_change):
    if first and first.pop():
        print("stalled")
        counts = []
        for _ in range(400):
            counts.append(sum(each.name.startswith("ScriptRunner") for each in threading.enumerate()))
            time.sleep(0.005)
        print("runs at once:", max(counts))
    on_change(*arguments)

binding._on_change = stalled
"""
STALLED_FRAMES = """
import time
from cartapp.session.cursor import Cursor

Cursor.ask = lambda *arguments: time.sleep(60)
"""
# A busy server now and then has its player built anew. Moving it down the page has the same effect.
MOVED_PLAYER = """
import streamlit as st
from cartapp.session.cursor import Cursor

def moved(self, frames, subject, start, follow=Cursor.follow):
    if subject != 3:
        st.empty()
    follow(self, frames, subject, start)

Cursor.follow = moved
"""
# So it is when a player's last report arrives after the user has gone to another page.
FOLLOWER_GONE = """
from cartapp.widgets import player

def late(name, follower, on_report=player._on_report):
    print("reported")
    on_report(name, "gone")

player._on_report = late
"""


def printed(server, start):
    """The server's first line that starts so."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not (found := re.search(f"^{start}.*", server.output(), re.MULTILINE)):
        assert time.monotonic() < deadline, server.output()
        time.sleep(0.02)
    return found[0]


def test_two_quick_changes_are_both_made_and_by_one_run_at_a_time(page):
    as_some_hosts_do = {"STREAMLIT_RUNNER_FAST_RERUNS": "true"}
    with running_server(prelude=STALLED_CHANGE, env=as_some_hosts_do) as server:
        Player.open(page, f"{server.url}/?data=iris").loaded()
        page.locator(".st-key-settings-menu button").first.click()
        for label, value in (("Maximum depth", "2"), ("Maximum leaves", "3")):
            page.get_by_role("spinbutton", name=label).fill(value)
            page.keyboard.press("Enter")
            printed(server, "stalled")
        expect(page).to_have_url(re.compile("max_depth=2.*max_leaf_nodes=3"), timeout=PATIENCE_MS)
        assert printed(server, "runs at once") == "runs at once: 1"
        assert CRASH_MARK not in server.output()


def test_a_player_does_not_fade_while_it_fetches_steps_ahead(page):
    with running_server(prelude=STALLED_FRAMES) as server:
        Player.open(page, f"{server.url}/?data=iris&detail=1")
        holder = page.locator(".st-key-component-grow")
        expect(holder).to_have_attribute("data-stale", "true", timeout=PATIENCE_MS)
        page.wait_for_timeout(1000)  # Streamlit's fade starts after half a second
        assert holder.evaluate("holder => getComputedStyle(holder).opacity") == "1"


def test_a_report_that_comes_too_late_for_its_page_does_no_harm(page):
    with running_server(prelude=FOLLOWER_GONE) as server:
        player = Player.open(page, f"{server.url}/prune?data=iris&step=1").loaded()
        player.press("End")
        printed(server, "reported")
        page.get_by_role("link", name="Data", exact=True).click()
        page.wait_for_selector(".st-key-data-preview")
        assert CRASH_MARK not in server.output()


def test_presenting_outlives_a_player_that_is_built_anew(page):
    with running_server(prelude=MOVED_PLAYER) as server:
        player = Player.open(page, f"{server.url}/lessons?lesson=3").loaded()
        first = player.root.element_handle()
        player.press("f", "End")
        player.at(player.steps)
        player.press("PageDown")
        player.at(1)
        assert not first.evaluate("root => root.isConnected")
        expect(player.settled().root).to_have_class(re.compile("cs-presenting"))
        page.wait_for_function("document.fullscreenElement")
        page.evaluate("document.exitFullscreen()")  # as the browser's own button does
        expect(player.root).not_to_have_class(re.compile("cs-presenting"))
