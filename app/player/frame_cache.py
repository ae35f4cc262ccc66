"""A story's frames as bytes for the script: those it waits for, then as many more as are cheap."""

import gzip
import json
import secrets
import threading
import time
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import lru_cache, partial
from typing import Any

from ..display.markup import Part
from .priority import urgent
from .story import Story

FRAMES_KEPT, MOVES_KEPT = 3200, 8000
MOST_TICKS = 150
MOST_MOVES = 200
LOOK_AHEAD = 150
BYTES_PER_MESSAGE = 1_500_000
# How long to spend on further frames, when someone waits for a picture and when nobody does.
SECONDS_WAITED, SECONDS_AHEAD = 0.025, 0.08


@dataclass(frozen=True)
class Request:
    """The script is at `step`, has these `moves` still to make, and holds the steps in `held`."""

    step: int = 0
    moves: tuple[str, ...] = ()
    detail: int = 0
    held: tuple[int, ...] = ()  # the start and the stop of each run, in order
    serial: int = 0

    @classmethod
    def from_script(cls, sent: dict[str, Any]) -> "Request":
        moves, held = tuple(map(str, sent["moves"][:MOST_MOVES])), tuple(map(int, sent["held"]))
        return cls(int(sent["step"]), moves, int(sent["detail"]), held, int(sent["serial"]))

    def holds(self, step: int) -> bool:
        return bisect_right(self.held, step) % 2 == 1


@dataclass(frozen=True)
class Encoded:
    json: str
    parts: tuple[Part, ...]


class FrameCache:
    """Safe to share between visitors, as the bundled examples' frame caches are."""

    def __init__(self, story: Story) -> None:
        self.story, self.id = story, secrets.token_hex(8)
        self._lock = threading.Lock()
        # Every answer walks some 200 moves to find what is missing, while other visitors wait for the lock.
        self._moves = lru_cache(MOVES_KEPT)(story.moves)
        self.encoded: Callable[[int], Encoded] = lru_cache(FRAMES_KEPT)(partial(_encode, story))
        ticks = story.ticks()
        self._outline = {
            "id": self.id,
            "length": len(story),
            "columns": [asdict(column) for column in story.columns],
            "details": story.details,
            "firstDetail": story.first_detail,
            "jumps": story.jumps,
            "ticks": list({tick * MOST_TICKS // len(story): tick for tick in reversed(ticks)}.values()),
            "small": story.small,
            "plays": story.plays,
        }

    def answer(self, request: Request, **extra: Any) -> bytes:
        """The frames on the way to where the script is going, and round about."""
        asked = time.monotonic()
        with urgent(), self._lock:
            path = [min(max(request.step, 0), len(self.story) - 1)]
            for move in request.moves:
                path.append(self._moves(path[-1]).get(move, path[-1]))
            frames = {step: self.encoded(step) for step in path if not request.holds(step)}
            # One who waits has also waited for the lock, so a crowded server does less that can be put off.
            clock = time.monotonic if frames else time.thread_time
            deadline = asked + SECONDS_WAITED if frames else clock() + SECONDS_AHEAD
            size = 0
            for step in self._nearby(path[-1], request.detail):
                if step not in frames and not request.holds(step):
                    frames[step] = self.encoded(step)
                    size += len(frames[step].json)
                    if size > BYTES_PER_MESSAGE or clock() > deadline:
                        break
        return self._message(frames, {"answers": request.serial, **extra}, level=1)

    def recording(self, steps: Iterable[int], **extra: Any) -> bytes:
        """These steps in one message, for a player that has no server."""
        with self._lock:
            frames = {step: self.encoded(step) for step in steps}
        return self._message(frames, extra, level=6)

    def _nearby(self, step: int, detail: int) -> Iterator[int]:
        """Steps in the order in which they are likely to be wanted."""
        story = self.story
        ahead = LOOK_AHEAD if detail == 0 else LOOK_AHEAD // 10
        yield from self._run(step, f"next-{detail}", ahead // 15)
        yield from self._moves(step).values()
        yield from self._run(step, f"back-{detail}", ahead // 15)
        yield from self._run(step, f"next-{detail}", ahead)
        yield from self._run(step, f"back-{detail}", ahead // 3)
        if story.small:
            yield from range(step, len(story))
            yield from range(step)

    def _run(self, step: int, move: str, count: int) -> Iterator[int]:
        for _ in range(count):
            step = self._moves(step).get(move, step)
            yield step

    def _message(self, frames: dict[int, Encoded], extra: dict[str, Any], level: int) -> bytes:
        parts = {part.key: part.json for frame in frames.values() for part in frame.parts}
        listed_frames = ",".join(f'"{step}":{frame.json}' for step, frame in frames.items())
        listed_parts = ",".join(f'"{key}":{text}' for key, text in parts.items())
        head = json.dumps({"story": self._outline, **extra})
        text = f'{head[:-1]},"frames":{{{listed_frames}}},"parts":{{{listed_parts}}}}}'
        return gzip.compress(text.encode(), level, mtime=0)


def _encode(story: Story, step: int) -> Encoded:
    parts: list[Part] = []

    def refer(part: Part) -> dict[str, str]:
        parts.append(part)
        return {"part": part.key}

    frame = {**story.frame(step), "moves": story.moves(step)}
    text = json.dumps(frame, separators=(",", ":"), default=refer, allow_nan=False, check_circular=False)
    return Encoded(text, tuple(parts))
