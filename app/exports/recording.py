"""The steps of a story for a player without a server, at the finest detail that fits a file."""

import math
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from cartcore.errors import LimitError

from ..display.figures.tree import BOXES, RATES, ZOOM
from ..features.grow.story import GrowStory
from ..player.frame_cache import Encoded, FrameCache, Position
from ..player.priority import give_way
from ..player.screen import Screen
from ..player.story import Story

# At each detail. The coarser it is, the less a frame shares with its neighbours.
MOST_FRAMES = (6000, 1200, 801)
# For tables so wide or so long that even these few frames are too many.
MOST_UNPACKED_BYTES = 80_000_000
MOST_SECONDS = 30
TRIAL_SHARE = 0.15  # of the time that is left, after which a view's pace shows whether it will end in time
SLACK = 1.5  # the first frames are the slowest, since they have the most rows and share the least
# To wait for the figures that a page works out in the background: those of the last step, and all others.
ENDING_SECONDS, WAITING_SECONDS = 20.0, 1.0
PHONE = Screen(width=352, height=664)
MOST_PHONE_FRAMES = 60  # a longer view is shown on a phone as it was drawn for a desk
# Of the finished tree, a file also holds what its switches draw.
OTHER_DRAWINGS = [
    Screen(options=tuple((option, "on") for option in options))
    for count in (1, 2, 3)
    for options in combinations((BOXES, RATES, ZOOM), count)
]


@dataclass(frozen=True)
class Recording:
    detail: int  # the finest that it holds
    frames: int
    message: bytes


class _Recorder:
    def __init__(self, story: Story) -> None:
        self.frames, self.seen = FrameCache(story, frames_kept=sys.maxsize), set[str]()
        self.size, self.began, self.patience = 0, time.thread_time(), WAITING_SECONDS

    def takes_all(self, positions: Sequence[Position], seconds: float) -> bool:
        """Say whether the file has room for this view too, within `seconds` of the start of the recording."""
        started = time.thread_time()
        left = self.began + seconds - started
        for done, position in enumerate(positions, start=1):
            has_room, spent = self._takes(position), time.thread_time() - started
            is_too_slow = spent > TRIAL_SHARE * left and spent / done * len(positions) > SLACK * left
            if not has_room or spent > left or is_too_slow:
                return False
        return True

    def _takes(self, position: Position) -> bool:
        give_way()
        frame = self._encoded(position)
        fresh = {part.key: len(part.json) for part in frame.parts if part.key not in self.seen}
        self.seen.update(fresh)
        self.size += len(frame.json) + sum(fresh.values())
        return self.size <= MOST_UNPACKED_BYTES

    def _encoded(self, position: Position) -> Encoded:
        frame = self.frames.encoded(position)
        if not frame.provisional or self.patience <= 0:
            return frame
        began = time.monotonic()
        self.frames.story.work_on(position.step, self.patience)
        self.patience -= time.monotonic() - began
        return self.frames.encoded(position)


def record(story: Story, start: int = 0, seconds: float = math.inf) -> Recording:
    """Record each view that fits, the coarsest first, to open at `start`. Raise LimitError if none fits.

    A finer view is left out if the whole would take more than `seconds` to draw.
    """
    recorder = _Recorder(story)
    coarsest = recorder.frames.details[-1]
    steps, most = len(story.stops(coarsest)), MOST_FRAMES[coarsest]
    if steps > most:
        raise _too_large(steps, f"the limit is {most:,}")
    story.work_on(len(story) - 1, ENDING_SECONDS)
    if not story.ready(len(story) - 1):
        raise LimitError(
            "The trees are still growing. Try again when they have all arrived, or ask for fewer."
        )
    positions: list[Position] = []
    finest = None
    for detail in reversed(recorder.frames.details):
        wanted = _positions(story, detail) if len(story.stops(detail)) <= MOST_FRAMES[detail] else []
        allowed = MOST_SECONDS if finest is None else min(seconds, MOST_SECONDS)
        if not wanted or not recorder.takes_all(wanted, allowed):
            break
        positions += wanted
        finest = detail
    if finest is None:
        raise _too_large(steps, "on a table of this size that is too many")
    return Recording(
        finest, len(story.stops(finest)), recorder.frames.recording(positions, finest=finest, start=start)
    )


def _too_large(steps: int, why: str) -> LimitError:
    return LimitError(
        f"The offline player cannot hold this tree: even its shortest view has {steps:,} steps, and {why}. "
        "Lower the maximum depth, or set a maximum of leaves."
    )


def _positions(story: Story, detail: int) -> list[Position]:
    stops = story.stops(detail)
    usual = [Position(stops.step(number), detail) for number in range(len(stops))]
    narrow = usual if len(usual) <= MOST_PHONE_FRAMES or not story.plays else [usual[0], usual[-1]]
    drawings = OTHER_DRAWINGS if isinstance(story, GrowStory) else []
    return [
        *usual,
        *(position._replace(screen=PHONE) for position in narrow),
        *(usual[-1]._replace(screen=screen) for screen in drawings),
    ]
