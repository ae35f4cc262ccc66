"""Report how far long work has come. The callback can stop the work by raising an exception."""

from collections.abc import Callable, Iterator

from .builder import Builder
from .events import BatchEvent, LeavesMade
from .frontier import quickest_frontier
from .grow import grow

# This is called often with the fraction completed, from 0 to 1. A slow callback should skip most calls.
Progress = Callable[[float], None]


def grow_reporting(builder: Builder, progress: Progress | None) -> Iterator[BatchEvent]:
    """Grow the builder's trees. Progress is the share of their rows that have reached a leaf."""
    settled = 0
    for event in grow(builder, quickest_frontier(builder)):
        yield event
        if progress:
            settled += int(builder.sizes(event.nodes).sum()) if isinstance(event, LeavesMade) else 0
            progress(settled / len(builder.order))


def part_of(progress: Progress | None, done: int, part: int, total: int) -> Progress | None:
    """Return the progress of `part` more items, when `done` of `total` are finished."""
    return (lambda share: progress((done + share * part) / total)) if progress else None
