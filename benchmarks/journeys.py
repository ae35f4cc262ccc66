"""Every page, command and main call, on small, large and awkward tables. These are waits, with no peer."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

import cartcore as cc
from cartapp.exports import FORMATS
from tests.browser.support import guarded_page, running_browser, running_server

from . import tables
from .stepping import OURS, press
from .timing import seconds, shown

PATIENCE_MS = 120_000
PAGES = ("Prune", "Forest", "Predict", "Practice", "Data")
DRAWN = "[data-testid=player][data-step]"


@contextmanager
def files(large: Path | None) -> Iterator[dict[str, Path]]:
    frames = {"iris": cc.load_example("iris").frame.rename(columns={"species": "y"})}
    frames.update([tables.real(large, "diamonds.csv", "price", 53_940)])
    frames.update([tables.real(large, "california_housing.csv", "median_house_value", 20_640)])
    frames |= {name: frame for name, (frame, _) in tables.awkward().items()}
    with tempfile.TemporaryDirectory() as folder:
        paths = {name: Path(folder, f"table{number}.csv") for number, name in enumerate(frames)}
        for name, frame in frames.items():
            frame.rename(columns={"y": "target"}).round(5).to_csv(paths[name], index=False)
        yield paths


def _heading(*names: str) -> str:
    return _line(*names) + "\n" + "|---" * len(names) + "|"


def _line(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def _new_story(page: Page, act: partial[None]) -> float:
    steps = page.get_attribute(DRAWN, "data-steps")
    return seconds(lambda: (act(), page.wait_for_selector(f"{DRAWN}:not([data-steps='{steps}'])")))


def _visit(page: Page, title: str) -> float:
    page.wait_for_selector("[data-test-script-state=notRunning]")
    page.evaluate("document.querySelector('[data-testid=player]')?.setAttribute('data-old', '')")
    start = time.perf_counter()
    page.get_by_role("link", name=title, exact=True).click()
    page.wait_for_selector(".st-key-data-entries" if title == "Data" else f"{DRAWN}:not([data-old])")
    return time.perf_counter() - start


def _journey(page: Page, url: str, name: str, file: Path) -> list[float]:
    page.set_default_timeout(PATIENCE_MS)
    page.goto(url)
    page.locator(".st-key-data-menu button").first.click()
    page.wait_for_selector(DRAWN)
    waits = [_new_story(page, partial(page.locator("input[type=file]").set_input_files, file))]
    page.locator(".cs-sentence").click(position={"x": 2, "y": 2})
    page.locator(".st-key-settings-menu button").first.click()
    if name.startswith("chain"):  # its depth needs leaves of one row
        leaf = page.get_by_role("spinbutton", name="Rows needed in a leaf")
        leaf.fill("1")
        _new_story(page, partial(leaf.press, "Enter"))
    depth = page.get_by_role("spinbutton", name="Maximum depth")
    depth.fill("2000" if name.startswith("chain") else "6")
    waits.append(_new_story(page, partial(depth.press, "Enter")))
    page.locator(".cs-sentence").click(position={"x": 2, "y": 2})
    page.wait_for_timeout(500)
    waits += [press(page, OURS, "Home"), press(page, OURS, "ArrowRight")]
    return waits + [_visit(page, title) for title in PAGES]


def pages(large: Path | None) -> Iterator[str]:
    with files(large) as paths, running_browser() as browser:
        start = time.perf_counter()
        with running_server() as server:
            with guarded_page(browser) as page:
                page.goto(server.url)
                page.wait_for_selector(DRAWN)
                yield f"From starting the server to a picture: {shown(time.perf_counter() - start)}.\n"
            yield _heading("Table", "Upload to the tree", "New depth", "First step", "Next step", *PAGES)
            for name, file in paths.items():
                with guarded_page(browser) as page:
                    yield _line(name, *map(shown, _journey(page, server.url, name, file)))


def _command(*argv: str | Path) -> str:
    start = time.perf_counter()
    code = subprocess.run(
        [sys.executable, "-m", "cartapp.cli", *argv], capture_output=True, check=False
    ).returncode
    if code not in (0, 2):
        raise RuntimeError(f"cartstep {argv} failed.")
    taken = f"{time.perf_counter() - start:.1f}"
    return f"{taken} (refused)" if code else taken


def commands(large: Path | None) -> Iterator[str]:
    yield "Seconds, start-up included.\n"
    yield _heading("Table", "fit", "--prune", "predict --groups", *FORMATS)
    with files(large) as paths:
        for name, file in paths.items():
            grown = file, "--max-depth", "2000" if name.startswith("chain") else "4"
            written = *grown, "-o", file.with_suffix(".out")
            times = [_command("fit", *grown), _command("fit", *grown, "--prune", "1se")]
            times.append(_command("predict", *written[:1], file, *written[1:], "--groups"))
            yield _line(name, *times, *(_command("export", *written, "--format", each) for each in FORMATS))


def _calls(file: Path) -> list[str]:
    frame = cc.read_table(file).frame
    data, made = cc.Dataset.from_frame(frame, "target"), dict[str, Any]()
    works = (
        lambda: made.update(tree=cc.fit(data)),
        lambda: cc.groups(made["tree"], data),
        lambda: made.update(forest=cc.grow_forest(data, trees=20)),
        lambda: made["forest"].errors,
        lambda: made["forest"].predict(frame),
        lambda: cc.boost(data, cc.Settings(max_depth=2), trees=50),
    )
    return [shown(seconds(work)) for work in (works if len(data.classes) <= 2 else works[:-1])]


def library(large: Path | None) -> Iterator[str]:
    yield _heading("Table", "A full tree", "Its groups", "20 trees", "Their errors", "predict", "Boost 50")
    with files(large) as paths:
        for name, file in paths.items():
            yield _line(name, *_calls(file))
