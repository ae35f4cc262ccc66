"""Timing two things in turn, so that a busy machine slows both alike."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass

Work = Callable[[], object]


@dataclass(frozen=True)
class Result:
    work: str
    ours: str
    peer: str = ""
    ratio: str = ""
    goal: str = ""

    def __str__(self) -> str:
        return f"| {self.work} | {self.ours} | {self.peer} | {self.ratio} | {self.goal} |"


HEADING = "| Work | Ours | Peer | Ratio | Goal |\n|---|---|---|---|---|"


def seconds(work: Work) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def in_turn(*works: Work, rounds: int = 3) -> list[float]:
    """The median time of each."""
    times = [[seconds(work) for work in works] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def shown(duration: float) -> str:
    return f"{duration:.2f} s" if duration >= 1 else f"{duration * 1000:.3g} ms"


def faster(work: str, ours: float, peer: float, goal: float | None = None) -> Result:
    speed = peer / ours
    verdict = _verdict(f"{goal:g}×", speed >= goal) if goal else ""
    ratio = f"{speed:.2g}" if speed < 9.95 else f"{speed:.0f}"
    return Result(work, shown(ours), shown(peer), f"{ratio}× the speed", verdict)


def at_most(work: str, ours: float, peer: float, goal: float, text: Callable[[float], str] = shown) -> Result:
    verdict = _verdict(f"at most {goal:g}×", ours / peer <= goal)
    return Result(work, text(ours), text(peer), f"{ours / peer:.3g}× as much", verdict)


def within(work: str, ours: float, goal: float) -> Result:
    return Result(work, shown(ours), goal=_verdict(f"under {goal:g} s", ours < goal))


def _verdict(goal: str, is_met: bool) -> str:
    return goal if is_met else f"{goal}: **missed**"
