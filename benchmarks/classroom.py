"""A class on one server: it takes about two minutes.

Thirty students take two steps a second while one visitor uploads a large file and grows whole trees. A real
player holds some fifty steps ahead and seldom asks for more. These students ask for every step, and wait.
One real browser plays along as a witness. Then all leave, and the server's memory is watched.
"""

import asyncio
import itertools
import statistics
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

import psutil

from cartcore.catalog import EXAMPLES
from tests.browser.player import Player
from tests.browser.support import CRASH_MARK, guarded_page, running_browser, running_server

from . import tables
from .timing import Result, shown
from .visitor import Visitor, visiting

STUDENTS, STEP_SECONDS, LESSON_SECONDS = 30, 0.5, 30
LESSON = "data=heart&max_depth=none"  # too long for a browser to fetch whole
# The widgets' keys.
UPLOADER, DEPTH_BOX, LEAF_BOX = "menu-upload", "setting-max_depth", "setting-min_samples_leaf"
DEEPER_THAN_ANY_TREE = 1000
MOST_SECONDS = 300
PAGES = ("prune", "forest", "predict", "practice")  # after Grow
# The app keeps a session for two minutes, in case its visitor comes back. Here it is kept for less.
SESSION_SECONDS, SECONDS_TO_FREE = 5, 40


@dataclass
class Lesson:
    begun: Event = field(default_factory=Event)
    over: Event = field(default_factory=Event)
    waits: list[float] = field(default_factory=list)  # from when each step was due until its frame came
    growths: list[float] = field(default_factory=list)
    large_steps: int = 0
    peak: int = 0


def run(file: Path | None = None) -> Iterator[Result]:
    keep = {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": str(SESSION_SECONDS)}
    with tempfile.TemporaryDirectory() as folder, running_server(env=keep) as server:
        if file is None:
            file = Path(folder, "generated.csv")
            tables.mixed(54_000).drop(columns="day").to_csv(file, index=False)
        process, lesson = psutil.Process(server.process.pid), Lesson()
        with running_browser() as browser, guarded_page(browser) as page, ThreadPoolExecutor(1) as pool:
            witness = Player.open(page, f"{server.url}/?{LESSON}&detail=1")
            pool.submit(asyncio.run, _warm_up(server.url, Path(folder, "small.csv"))).result()
            before = process.memory_info().rss
            teaching = asyncio.wait_for(_teach(server.url, file, process, lesson), MOST_SECONDS)
            taught = pool.submit(asyncio.run, teaching)
            taught.add_done_callback(lambda _: (lesson.begun.set(), lesson.over.set()))
            witnessed = _witness(witness, lesson)
            taught.result()
        yield from _service(lesson, witnessed, file)
        yield _memory(process, before, lesson.peak)
        if CRASH_MARK in server.output():
            raise RuntimeError(server.output())


def exploring() -> Iterator[Result]:
    """The class shares nothing: each student has an example or a depth of their own, and opens every page."""
    with running_server() as server:
        process, lesson = psutil.Process(server.process.pid), Lesson()
        asyncio.run(_explore(server.url, process, lesson))
        yield Result(
            f"{STUDENTS} students, each with a tree of their own on {len(PAGES) + 1} pages: peak memory, CPU",
            f"{lesson.peak / 1e6:.0f} MB, {shown(sum(process.cpu_times()[:2]))}",
        )


async def _explore(url: str, process: psutil.Process, lesson: Lesson) -> None:
    async def tour(student: Visitor) -> None:
        for path in PAGES:
            await student.open_page(path)

    trees = [f"data={name}&max_depth={depth}" for depth in ("none", 5) for name in EXAMPLES]
    watching = asyncio.create_task(_watch(process, lesson))
    async with AsyncExitStack() as room:
        students = await asyncio.gather(
            *(room.enter_async_context(visiting(url, q)) for q in trees[:STUDENTS])
        )
        await asyncio.gather(*map(tour, students))
    watching.cancel()


async def _warm_up(url: str, file: Path) -> None:
    """The first upload loads libraries, which then stay."""
    tables.mixed(100).to_csv(file, index=False)
    async with visiting(url) as visitor:
        await visitor.upload(UPLOADER, file)


async def _teach(url: str, file: Path, process: psutil.Process, lesson: Lesson) -> None:
    async with AsyncExitStack() as room:
        queries = [f"{LESSON}&step={1 + 130 * seat}" for seat in range(STUDENTS)]
        arriving = (room.enter_async_context(visiting(url, query)) for query in [*queries, ""])
        *students, grower = await asyncio.gather(*arriving)
        lesson.begun.set()
        growing = asyncio.create_task(_grow(grower, file, lesson))
        watching = asyncio.create_task(_watch(process, lesson))
        await asyncio.gather(*(_study(student, seat, lesson) for seat, student in enumerate(students)))
        lesson.over.set()
        await growing
        watching.cancel()


async def _study(student: Visitor, seat: int, lesson: Lesson) -> None:
    start, step = time.monotonic() + STEP_SECONDS * seat / STUDENTS, student.received["seek"]["step"]
    anchors = _anchors(student)
    for count in range(round(LESSON_SECONDS / STEP_SECONDS)):
        due = start + count * STEP_SECONDS
        await asyncio.sleep(due - time.monotonic())
        held = [_runs(anchors.keys() - {step + 1})]
        request = {"step": step, "moves": ["next"], "detail": 0, "serial": count + 1, "held": held}
        await student.tell("request", request)
        step += 1
        if step not in _anchors(student):
            raise RuntimeError(f"Step {step} was asked for and not sent.")
        lesson.waits.append(time.monotonic() - due)
        anchors |= _anchors(student)
        if anchors[step] != anchors[step - 1]:
            report = {"step": step, "detail": 0, "newAnchor": True, "at": count}
            await student.tell("report", report | {"seeks": student.received["seek"]["count"]})


def _anchors(student: Visitor) -> dict[int, object]:
    """Of the steps in the last message, at the finest detail."""
    views = [view for view in student.received["views"] if view["detail"] == 0]
    return {int(step): frame.get("anchor") for view in views for step, frame in view["frames"].items()}


def _runs(steps: set[int]) -> list[int]:
    """The start and the stop of each run."""
    return sorted(steps ^ {step + 1 for step in steps})


async def _grow(grower: Visitor, file: Path, lesson: Lesson) -> None:
    await grower.upload(UPLOADER, file)
    await grower.set_number(LEAF_BOX, 1)
    for depth in itertools.count(DEEPER_THAN_ANY_TREE):
        start, old = time.monotonic(), grower.received["story"]["id"]
        await grower.set_number(DEPTH_BOX, depth)
        if grower.received["story"]["id"] == old:
            raise RuntimeError("No new tree was grown.")
        lesson.growths.append(time.monotonic() - start)
        lesson.large_steps = grower.received["story"]["length"]
        if lesson.over.is_set():
            return


async def _watch(process: psutil.Process, lesson: Lesson) -> None:
    while True:
        lesson.peak = max(lesson.peak, process.memory_info().rss)
        await asyncio.sleep(0.25)


def _witness(player: Player, lesson: Lesson) -> tuple[int, float]:
    """The steps that a real player showed during the lesson, and how long that lasted."""
    lesson.begun.wait()
    start, first = time.monotonic(), player.step
    player.press("Space")
    lesson.over.wait()
    return player.step - first, time.monotonic() - start


def _service(lesson: Lesson, witnessed: tuple[int, float], file: Path) -> Iterator[Result]:
    waits, (steps, seconds) = lesson.waits, witnessed
    in_time, slow = sum(wait <= STEP_SECONDS for wait in waits), statistics.quantiles(waits, n=20)[-1]
    yield Result(
        f"{STUDENTS} students, each asking for {1 / STEP_SECONDS:g} steps a second",
        f"{len(waits):,} steps served, {in_time:,} before the next was due",
    )
    yield Result(
        "Wait for a step: median, 95th centile, longest",
        ", ".join(map(shown, (statistics.median(waits), slow, max(waits)))),
    )
    yield Result("A real browser, playing meanwhile", f"{steps} steps in {seconds:.1f} s")
    yield Result(
        f"Whole trees on {file.name} meanwhile, of {lesson.large_steps:,} steps",
        f"{len(lesson.growths)}, with a median of {shown(statistics.median(lesson.growths))}",
    )


def _memory(process: psutil.Process, before: int, peak: int) -> Result:
    time.sleep(SECONDS_TO_FREE)
    after = process.memory_info().rss
    return Result(
        f"Memory: before the class, at the peak, {SECONDS_TO_FREE} s after all left",
        ", ".join(f"{size / 1e6:.0f} MB" for size in (before, peak, after)),
    )
