"""A story's frames as bytes for the script: those it waits for, then as many more as are cheap."""

import gzip
import json
import secrets
import threading
import time
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from ..cache import Cache
from ..display.markup import Part
from ..display.panel import drawn_in
from .priority import urgent
from .screen import USUAL_HEIGHT, Columns, Screen
from .story import Frame, Story

FRAMES_KEPT, MOVES_KEPT = 3600, 8000
BYTES_PER_CHARACTER = 4  # of a frame's JSON, with the pictures that the story keeps to draw the next
MOST_TICKS = 40
MOST_MOVES = 200
LOOK_AHEAD = 150
BYTES_PER_MESSAGE = 1_500_000
# How long to spend on further frames, when someone waits for a picture and when nobody does.
SECONDS_WAITED, SECONDS_AHEAD = 0.025, 0.08
SECONDS_RESTED = 0.2  # to wait for what a provisional frame lacks


@dataclass(frozen=True)
class Request:
    """The script is at `step`, and has these `moves` still to make. A move that is a number is a stop's."""

    step: int = 0
    moves: tuple[str, ...] = ()
    detail: int = 0
    held: tuple[tuple[int, ...], ...] = ()  # for each detail, the start and the end of each run of steps
    serial: int = 0
    screen: Screen | None = None  # None until the script has said
    resting: bool = False  # on a provisional frame, which it wants again

    @classmethod
    def from_script(cls, sent: dict[str, Any]) -> "Request":
        moves = tuple(map(str, sent["moves"][:MOST_MOVES]))
        held = tuple(tuple(map(int, runs)) for runs in sent["held"])
        screen = Screen.from_script(sent["screen"]) if sent.get("screen") else None
        return cls(
            int(sent["step"]),
            moves,
            int(sent["detail"]),
            held,
            int(sent["serial"]),
            screen,
            bool(sent.get("resting")),
        )

    def holds(self, step: int, detail: int) -> bool:
        if self.resting and (step, detail) == (self.step, self.detail):
            return False
        return detail < len(self.held) and bisect_right(self.held[detail], step) % 2 == 1


class Position(NamedTuple):
    step: int
    detail: int = 0
    screen: Screen = Screen()


@dataclass(frozen=True)
class Encoded:
    json: str
    parts: tuple[Part, ...]
    provisional: bool


class FrameCache:
    """Visitors may share one, as they do for the bundled examples."""

    def __init__(self, story: Story, frames_kept: int = FRAMES_KEPT, replaces: str = "") -> None:
        """With the id of frames that it `replaces`, a player takes the new ones and stays as it is."""
        edition = secrets.token_hex(8)
        self.story, self.id = story, replaces or edition
        self.details = range(max(len(story.details), 1))
        self._lock, self._frames = threading.Lock(), Cache(frames_kept)
        self._weighed: set[Position | str] = set()
        self._frames_kept, self.added_bytes = frames_kept, 0
        self._moves = lru_cache(MOVES_KEPT)(story.moves)  # every answer follows some 200 of them
        ticks, stops = story.ticks(), [story.stops(detail) for detail in self.details]
        self._outline = {
            "id": self.id,
            **({"edition": edition} if replaces else {}),
            "length": len(story),
            "details": story.details,
            "firstDetail": story.first_detail,
            "counts": [len(each) for each in stops],
            "ticks": [
                [each.number(tick) for tick in ticks] if len(ticks) <= min(MOST_TICKS, len(each) / 3) else []
                for each in stops
            ],
            "jumps": story.jumps,
            "small": story.small,
            "hasControls": story.has_controls,
            "plays": story.plays,
            "switch": story.switch,
        }

    def encoded(self, position: Position) -> Encoded:
        frame = self._frames.get(position, lambda: _encode(self.story, position))
        if frame.provisional:
            self._frames.drop(position)
        elif position not in self._weighed and len(self._weighed) < self._frames_kept:
            new = {part.key: part.json for part in frame.parts if part.key not in self._weighed}
            self.added_bytes += BYTES_PER_CHARACTER * (len(frame.json) + sum(map(len, new.values())))
            self._weighed.update(new, [position])
        return frame

    def answer(self, request: Request, reserve: int = 0, **extra: Any) -> bytes:
        """Return the frames on the way to where the script is going, and round about."""
        if request.resting or not self.story.ready(request.step):
            self.story.work_on(request.step, SECONDS_RESTED)
        asked, detail = time.monotonic(), request.detail
        screen = request.screen or Screen(height=USUAL_HEIGHT - reserve)
        with urgent(), self._lock:
            path = self._path(request)
            wanted = (Position(step, detail, screen) for step in path if not request.holds(step, detail))
            frames = {position: self.encoded(position) for position in wanted}
            # The wait for the lock counts too, so a busy server sends fewer frames ahead.
            clock = time.monotonic if frames else time.thread_time
            deadline = asked + SECONDS_WAITED if frames else clock() + SECONDS_AHEAD
            size, complete, awaited = 0, self.story.small, None
            for step, each_detail in self._nearby(path[-1], detail):
                position = Position(step, each_detail, screen)
                if not self.story.ready(step):
                    complete, awaited = False, step if awaited is None else min(step, awaited)
                elif position not in frames and not request.holds(step, each_detail):
                    if size > BYTES_PER_MESSAGE or (size and clock() > deadline):
                        complete = False
                        break
                    frames[position] = self.encoded(position)
                    size += len(frames[position].json)
        if awaited is not None:  # with nothing to send, wait for it, or the script would ask again at once
            self.story.work_on(awaited, 0 if frames else SECONDS_RESTED)
        head = {"answers": request.serial, "complete": complete, "reserve": reserve, **extra}
        return self._message(frames, head, level=1)

    def recording(self, positions: Iterable[Position], **extra: Any) -> bytes:
        """These frames in one message, for a player that has no server."""
        with self._lock:
            frames = {position: self.encoded(position) for position in positions}
        return self._message(frames, extra, level=6)

    def _path(self, request: Request) -> list[int]:
        path = [min(max(request.step, 0), len(self.story) - 1)]
        for move in request.moves:
            if move.isdecimal():
                path.append(self.story.stops(request.detail).step(int(move[:12])))
            else:
                path.append(self._moves(path[-1], request.detail).get(move, path[-1]))
        return path

    def _nearby(self, step: int, detail: int) -> Iterator[tuple[int, int]]:
        """Return steps and their details, in the order in which they are likely to be wanted."""
        ahead = LOOK_AHEAD if detail == 0 else LOOK_AHEAD // 10
        yield from self._run(step, detail, "next", ahead // 15)
        yield from ((target, detail) for target in self._moves(step, detail).values())
        yield from self._run(step, detail, "back", ahead // 15)
        yield from self._run(step, detail, "next", ahead)
        yield from self._run(step, detail, "back", ahead // 3)
        if self.story.small:
            for each in sorted(self.details, key=lambda other: (other != detail, -other)):
                stops = self.story.stops(each)
                here = stops.number(step)
                yield from ((stops.step(at % len(stops)), each) for at in range(here, here + len(stops)))

    def _run(self, step: int, detail: int, move: str, count: int) -> Iterator[tuple[int, int]]:
        for _ in range(count):
            step = self._moves(step, detail).get(move, step)
            yield step, detail

    def _message(self, frames: Mapping[Position, Encoded], extra: dict[str, Any], level: int) -> bytes:
        """The frames are already JSON, so the message is joined from texts."""
        parts = {part.key: part.json for frame in frames.values() for part in frame.parts}
        groups: dict[tuple[int, Screen], list[str]] = defaultdict(list)
        for (step, detail, screen), frame in frames.items():
            groups[detail, screen].append(f'"{step}":{frame.json}')
        views = ",".join(
            f'{{"detail":{detail},"screen":{json.dumps(asdict(screen))},"frames":{{{",".join(listed)}}}}}'
            for (detail, screen), listed in groups.items()
        )
        listed_parts = ",".join(f'"{key}":{text}' for key, text in parts.items())
        head = json.dumps({"story": self._outline, **extra})
        text = f'{head[:-1]},"views":[{views}],"parts":{{{listed_parts}}}}}'
        return gzip.compress(text.encode(), level, mtime=0)


@lru_cache(64)
def _columns_part(columns: Columns) -> Part:
    return Part([asdict(column) for column in columns])


def fitted(frame: Frame, columns: Columns, screen: Screen) -> dict[str, Any]:
    """Return the frame with each panel drawn for its room."""
    columns = frame.get("columns", columns)
    rooms = screen.rooms(columns)
    panels = {name: drawn_in(panel, rooms[name]) for name, panel in frame["panels"].items() if name in rooms}
    if screen.is_stacked and screen.enlarged in panels:
        panels[screen.enlarged] = panels[screen.enlarged] | {"height": rooms[screen.enlarged].height}
    whole: dict[str, Any] = {**frame, "columns": _columns_part(columns), "panels": panels}
    if "variants" in frame:
        whole["variants"] = {name: fitted(each, columns, screen) for name, each in frame["variants"].items()}
    return whole


def _encode(story: Story, position: Position) -> Encoded:
    parts: list[Part] = []

    def refer(part: Part) -> dict[str, str]:
        parts.append(part)
        return {"part": part.key}

    step, detail, screen = position
    stops, frame = story.stops(detail), fitted(story.on_screen(step, detail, screen), story.columns, screen)
    number = stops.number(step)
    frame |= {"moves": story.moves(step, detail), "number": number, "isStop": stops.step(number) == step}
    text = json.dumps(frame, separators=(",", ":"), default=refer, allow_nan=False, check_circular=False)
    return Encoded(text, tuple(parts), bool(frame.get("provisional")))
