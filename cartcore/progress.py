"""Report how far long work has come. The callback can stop the work by raising an exception."""

from collections.abc import Callable

from .builder import Builder
from .events import LeafMade
from .grow import Growing, grow
from .tree import Tree

# Called at every node with the fraction completed, from 0 to 1. A slow callback should skip most calls.
Progress = Callable[[float], None]


def grow_reporting(builder: Builder, progress: Progress | None) -> Growing:
    """`grow`, with progress measured as the share of rows that have reached a leaf."""
    settled = 0
    for event in grow(builder):
        yield event
        settled += event.summary.rows if isinstance(event, LeafMade) else 0
        if progress:
            progress(settled / len(builder.data))


def fit_one_of(builder: Builder, done: int, total: int, progress: Progress | None) -> Tree:
    """One of `total` trees, of which `done` are finished."""
    overall = (lambda share: progress((done + share) / total)) if progress else None
    return Tree.from_events(builder, grow_reporting(builder, overall))
