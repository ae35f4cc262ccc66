"""The Forest page in Chromium: the wait for its trees, the pace of Play, and the server's memory."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import psutil
from playwright.sync_api import Page

import cartcore as cc
from cartcore.limits import MEGABYTE
from tests.browser.support import guarded_page, running_browser, running_server

from . import tables
from .journeys import DRAWN, PATIENCE_MS
from .stepping import autoplay_rate
from .timing import Result, seconds, shown

METHODS = {"forest": "Random forest", "bagging": "Bagging", "boosting": "Boosting"}
FIRST_TREE_SECONDS, TREES_A_SECOND, MOST_MEGABYTES = 1, 10, 300


def _goal(text: str, is_met: bool) -> str:
    return text if is_met else f"{text}: **missed**"


def _first_tree(page: Page, method: str) -> float:
    """The time runs from the click on Forest until the first tree is drawn."""
    start = time.perf_counter()
    page.get_by_role("link", name="Forest", exact=True).click()
    page.wait_for_selector(f"{DRAWN} .cs-methods")
    for _ in range(3 if method == "boosting" else 2):
        page.keyboard.press("ArrowRight")
    page.wait_for_selector(f"{DRAWN}[data-settled=true] [data-panel=errors]")
    return time.perf_counter() - start


def _visit(name: str, file: Path, method: str) -> Iterator[Result]:
    with running_server(file) as server, running_browser() as browser, guarded_page(browser) as page:
        page.set_default_timeout(PATIENCE_MS)
        page.goto(f"{server.url}/?method={method}&step=1")
        page.wait_for_selector(DRAWN)
        process, about = psutil.Process(server.process.pid), f"{METHODS[method]}, {name}"
        before, first = process.memory_info().rss, _first_tree(page, method)
        goal = "" if "diamonds" in name else _goal(f"{FIRST_TREE_SECONDS} s", first <= FIRST_TREE_SECONDS)
        yield Result(f"First tree on screen. {about}", shown(first), goal=goal)
        page.keyboard.press("End")
        rest = seconds(lambda: page.wait_for_selector("[data-panel=importance]"))
        yield Result(f"All 100 trees. {about}", shown(first + rest))
        page.keyboard.press("Home")
        rate = autoplay_rate(page, seconds=2.5)
        yield Result(
            f"Play, trees a second. {about}", f"{rate:.0f}", goal=_goal("10", rate >= TREES_A_SECOND)
        )
        added = (process.memory_info().rss - before) / MEGABYTE
        goal = _goal(f"{MOST_MEGABYTES} MB", added <= MOST_MEGABYTES)
        yield Result(f"Memory added. {about}", f"{added:.0f} MB", goal=goal)


def forests(large: Path | None) -> Iterator[Result]:
    frames = {"heart": cc.load_example("heart").frame.rename(columns={"disease": "y"})}
    frames.update([tables.real(large, "telco_churn.csv", "Churn", 7043)])
    frames.update([tables.real(large, "diamonds.csv", "price", 53_940)])
    with tempfile.TemporaryDirectory() as folder:
        for name, frame in frames.items():
            frame.rename(columns={"y": "target"}).to_csv(file := Path(folder, "table.csv"), index=False)
            for method in ("forest", "boosting"):
                yield from _visit(name, file, method)
