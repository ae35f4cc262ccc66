"""From key press to painted step in Chromium: our player beside an ordinary Streamlit stepper."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page

import cartcore as cc
from tests.browser.support import LOOPBACK, free_port, guarded_page, running_browser, running_server

from . import tables
from .timing import Result, faster

PRESSES = 20
PAUSE_MS = 150
# Each gives the step that is on screen, or nothing while it is being drawn.
OURS = "document.querySelector('[data-testid=player]')?.dataset.step"
THEIRS = """(t => t.length == 3 && new Set(t).size == 1 ? t[0].slice(5) : undefined)(
    [...document.querySelectorAll('.gtitle')].map(title => title.textContent))"""
# A message posted from an animation frame arrives once that frame is painted.
STOPWATCH = """() => { window.timed = new Promise((resolve, reject) => addEventListener('keydown', event => {
    setTimeout(reject, 30000, new Error(`The key did not leave step ${stepBefore}.`));
    const before = window.stepBefore, channel = new MessageChannel();
    channel.port1.onmessage = () => resolve((performance.now() - event.timeStamp) / 1000);
    const look = () => [undefined, before].includes(STEP)
      ? requestAnimationFrame(look) : channel.port2.postMessage(0);
    requestAnimationFrame(look);
  }, {once: true})); window.stepBefore = STEP; }"""
COUNT_DRAWN = """() => { const root = document.querySelector('[data-testid=player]');
  window.drawn = new Set();
  new MutationObserver(() => drawn.add(root.dataset.step)).observe(root, {attributes: true}); }"""


@contextmanager
def ordinary_server(file: Path) -> Iterator[str]:
    port = free_port()
    flags = [f"--server.address={LOOPBACK}", f"--server.port={port}", "--server.headless=true"]
    flags += ["--browser.gatherUsageStats=false", "--server.fileWatcherType=none"]
    command = [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        str(Path(__file__).with_name("ordinary_app.py")),
        *flags,
    ]
    with subprocess.Popen(
        command,
        env=os.environ | {"BENCH_FILE": str(file)},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as server:
        try:
            next(line for line in server.stdout or () if str(port) in line)
            yield f"http://{LOOPBACK}:{port}"
        finally:
            server.kill()


def press(page: Page, step: str, key: str) -> float:
    page.evaluate(STOPWATCH.replace("STEP", step))
    page.keyboard.press(key)
    taken: float = page.evaluate("window.timed")
    page.wait_for_timeout(PAUSE_MS)
    return taken


def steps_from_quick_presses(page: Page, step: str) -> int:
    before = int(page.evaluate(step))
    for _ in range(PRESSES):
        page.keyboard.press("ArrowRight", delay=15)
    page.wait_for_timeout(3000)
    return int(page.evaluate(step)) - before


def autoplay_rate(page: Page, seconds: float = 4) -> float:
    """Steps actually drawn in a second, at the top speed."""
    page.get_by_label("Steps a second").select_option("30")
    page.evaluate(COUNT_DRAWN)
    page.get_by_label("Play", exact=True).click()
    page.wait_for_timeout(300)
    before, start = page.evaluate("drawn.size"), time.perf_counter()
    page.wait_for_timeout(1000 * seconds)
    return float(page.evaluate("drawn.size") - before) / (time.perf_counter() - start)


def compare(name: str, file: Path) -> Iterator[Result]:
    with (
        running_server(file) as server,
        ordinary_server(file) as peer_url,
        running_browser() as browser,
        guarded_page(browser) as ours,
        guarded_page(browser) as theirs,
    ):
        sides = (ours, OURS, f"{server.url}/?data=own&step=2"), (theirs, THEIRS, peer_url)
        for page, step, url in sides:
            page.goto(url)
            page.wait_for_function(step, timeout=120_000)
        ours.wait_for_timeout(2000)
        for work, key, goal in (("Next step", "ArrowRight", 12), ("Next feature or node", "ArrowDown", 4)):
            times = [[press(page, step, key) for page, step, _ in sides] for _ in range(PRESSES)]
            our_time, their_time = map(statistics.median, zip(*times, strict=True))
            yield faster(f"{work}, {name}", our_time, their_time, goal)
        taken = [f"{steps_from_quick_presses(page, step)}" for page, step, _ in sides]
        yield Result(f"Steps from {PRESSES} quick presses, {name}", taken[0], taken[1], goal=str(PRESSES))
        yield Result(f"Autoplay, steps drawn a second, {name}", f"{autoplay_rate(ours):.1f}", goal="30")
        for view, detail in (("Feature", 2), ("Split", 3)):
            ours.goto(f"{server.url}/?data=own&step=1&detail={detail}")
            ours.wait_for_function(OURS, timeout=120_000)
            ours.wait_for_timeout(2000)
            times = [
                [press(ours, OURS, "ArrowRight"), press(theirs, THEIRS, "ArrowDown")] for _ in range(PRESSES)
            ]
            our_time, their_time = map(statistics.median, zip(*times, strict=True))
            yield faster(f"Next in the {view} view, {name}", our_time, their_time, 4)


def stepping(large: Path | None) -> Iterator[Result]:
    real_name, real = tables.real(large, "diamonds.csv", "price", 53_940)
    frames = {
        "heart": cc.load_example("heart").frame,
        "5,000 rows": tables.numeric(5000, 6, 2),
        real_name: real,
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, frame in frames.items():
            frame.to_csv(file := Path(folder, "table.csv"), index=False)
            yield from compare(name, file)
