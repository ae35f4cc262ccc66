"""Move points in Chromium: how often the trees follow a drag, and the wait once it ends."""

import math
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page

from tests.browser.pad import Pad
from tests.browser.player import Player
from tests.browser.support import guarded_page, running_browser, running_server

from .timing import Result, seconds, shown

SECONDS, TREES_A_SECOND = 4, 10
VISITS = {
    "One tree, 120 points": ("/?data=moons", TREES_A_SECOND),
    "One tree, 500 points": ("/?data=moons&size=500", None),
    "One tree along a line": ("/?data=sine", None),
    "Bagging of 100 trees, 120 points": ("/forest?data=moons", None),
    "Boosting of 100 trees, 120 points": ("/forest?data=moons&method=boosting", None),
}
# The pad notes each new answer from the server, once the map has been drawn from it.
COUNT_ANSWERS = """pad => {
    window.answers = new Set();
    const observer = new MutationObserver(() => answers.add(pad.dataset.heard));
    observer.observe(pad, {attributeFilter: ["data-heard"]});
}"""


def _drag(page: Page, pad: Pad) -> float:
    """Take a point round in a circle, and return how many times a second the map followed."""
    page.mouse.move(*pad.point(0))
    page.mouse.down()
    pad.node.evaluate(COUNT_ANSWERS)
    box, start = pad.box, time.perf_counter()
    while (passed := time.perf_counter() - start) < SECONDS:
        across, down = 0.5 + 0.4 * math.cos(2 * passed), 0.5 + 0.4 * math.sin(2 * passed)
        page.mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"])
    return float(page.evaluate("answers.size")) / passed


def points(_large: Path | None) -> Iterator[Result]:
    with running_server() as server, running_browser() as browser:
        for name, (address, goal) in VISITS.items():
            with guarded_page(browser, viewport={"width": 1280, "height": 720}) as page:
                pad = Pad.opened_from(Player.open(page, server.url + address))
                rate = _drag(page, pad)
                verdict = "" if goal is None else f"{goal}" if rate >= goal else f"{goal}: **missed**"
                yield Result(f"Regrown a second, in a drag. {name}", f"{rate:.1f}", goal=verdict)
                yield Result(f"From letting go until it is the table. {name}", shown(seconds(pad.release)))
