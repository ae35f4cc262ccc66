"""The steps of a growth for a player without a server, at the finest detail that fits a file."""

import time
from dataclasses import dataclass

from cartcore.errors import LimitError
from cartcore.text import counted

from ..display.figures.tree import BOXES, ZOOM
from ..features.grow.story import GrowStory
from ..player.frame_cache import Encoded, FrameCache, Position
from ..player.priority import give_way
from ..player.screen import Screen

# At each detail. The coarser it is, the less a frame shares with its neighbours.
MOST_FRAMES = (6000, 1200, 801)
# For tables so wide or so long that even these few frames are too many.
MOST_UNPACKED_BYTES = 80_000_000
MOST_SECONDS = 30
UNSEEN_SECONDS = 20  # to wait for the ending's cross-validation
# Of the finished tree, a file also holds what its two switches draw.
OTHER_DRAWINGS = [
    Screen(options=tuple((option, "on") for option in options))
    for options in ([BOXES], [ZOOM], [BOXES, ZOOM])
]


@dataclass(frozen=True)
class Recording:
    detail: int  # the finest that it holds
    frames: int
    message: bytes


class _Budget:
    def __init__(self) -> None:
        self.size, self.seen, self.deadline = 0, set[str](), time.thread_time() + MOST_SECONDS

    def allows(self, frame: Encoded) -> bool:
        give_way()
        fresh = {part.key: len(part.json) for part in frame.parts if part.key not in self.seen}
        self.seen.update(fresh)
        self.size += len(frame.json) + sum(fresh.values())
        return self.size <= MOST_UNPACKED_BYTES and time.thread_time() <= self.deadline


def record(story: GrowStory) -> Recording:
    """Each view that fits, the coarsest first. Raises LimitError if even the splits alone are too many."""
    frames, budget = FrameCache(story), _Budget()
    story.ending.unseen(UNSEEN_SECONDS)
    positions: list[Position] = []
    finest = None
    for detail in reversed(frames.details):
        stops = story.stops(detail)
        if len(stops) > MOST_FRAMES[detail]:
            break
        wanted = [Position(stops.step(number), detail) for number in range(len(stops))]
        if not all(budget.allows(frames.encoded(position)) for position in wanted):
            break
        positions += wanted + [wanted[-1]._replace(screen=screen) for screen in OTHER_DRAWINGS]
        finest = detail
    if finest is not None:
        return Recording(finest, len(story.stops(finest)), frames.recording(positions, finest=finest))
    nodes, most = len(story.tree.nodes), MOST_FRAMES[-1] - 1
    why = f"the limit is {most:,}" if nodes > most else "on a table of this size that is too many"
    raise LimitError(
        f"The offline player cannot hold this tree, even with its splits only: it has "
        f"{counted(nodes, 'node')}, and {why}. Lower the maximum depth, or set a maximum of leaves."
    )
