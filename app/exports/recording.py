"""The steps of a growth for a player without a server, at the finest detail that fits a file."""

import time
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from cartcore.errors import LimitError
from cartcore.text import counted
from cartcore.trace import Trace

from ..features.grow.story import GrowStory
from ..player.frame_cache import FrameCache
from ..player.priority import give_way

# At each detail. The coarser it is, the less a frame shares with its neighbours.
MOST_FRAMES = (6000, 1200, 801)
# For tables so wide or so long that even these few frames are too many.
MOST_UNPACKED_BYTES = 80_000_000
MOST_SECONDS = 12


@dataclass(frozen=True)
class Recording:
    detail: int  # the finest that it holds
    frames: int
    message: bytes


class _OverBudgetError(Exception):
    pass


def record(trace: Trace) -> Recording:
    """Raises LimitError if even the splits alone are too many."""
    for detail, count in enumerate(_frame_counts(trace)):
        if count <= MOST_FRAMES[detail]:
            frames = FrameCache(GrowStory(trace))  # not the live one, whose visitors would have to wait
            try:
                return Recording(detail, count, frames.recording(_steps(frames, detail), finest=detail))
            except _OverBudgetError:
                continue
    nodes, most = len(trace.tree.nodes), MOST_FRAMES[-1] - 1
    why = f"the limit is {most:,}" if nodes > most else "on a table of this size that is too many"
    raise LimitError(
        f"The offline player cannot hold this tree, even with its splits only: it has "
        f"{counted(nodes, 'node')}, and {why}. Lower the maximum depth, or set a maximum of leaves."
    )


def _frame_counts(trace: Trace) -> tuple[int, int, int]:
    """Known without scanning anything, so that a detail which cannot fit costs no time."""
    searches = [visit.searched.search.counts for visit in trace.visits.values() if visit.searched]
    passed_over = sum(int(counts.sum()) - np.count_nonzero(counts) for counts in searches)
    return len(trace), len(trace) - int(passed_over), len(trace.visits) + 1


def _steps(frames: FrameCache, detail: int) -> Iterator[int]:
    """Wherever Next leads from the first step, for as long as the budget lasts."""
    step, size, seen = 0, 0, set[str]()
    deadline = time.thread_time() + MOST_SECONDS
    while True:
        frame = frames.encoded(step)
        fresh = {part.key: len(part.json) for part in frame.parts if part.key not in seen}
        seen.update(fresh)
        size += len(frame.json) + sum(fresh.values())
        if size > MOST_UNPACKED_BYTES or time.thread_time() > deadline:
            raise _OverBudgetError
        yield step
        give_way()
        if step == len(frames.story) - 1:
            return
        step = frames.story.moves(step)[f"next-{detail}"]
