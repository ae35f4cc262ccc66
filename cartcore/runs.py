"""Work on many nodes in one call, by laying their rows end to end.

A call to NumPy costs about as much as a thousand additions, and most nodes of a deep tree have a few rows.
So the last axis of an array holds one *run* of cells for each node. With runs of 3 and 2 cells,

    cells          5  1  2 | 4  4
    sums           8       | 8
    running_sums   5  6  8 | 4  8

Each result is the same, to the last bit, as if its run had been alone.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any

import bottleneck
import numpy as np
from numpy.typing import NDArray

from .features import Bools, Floats, Ints

HUGE = 2.0**1023  # adding this and taking it away again leaves exactly 0, whatever the sum was


class Runs:
    """No run is empty."""

    def __init__(self, sizes: Ints) -> None:
        self.sizes = sizes
        self.ends: Ints = sizes.cumsum()
        self.starts, self.lasts = self.ends - sizes, self.ends - 1
        self.cells: int = self.ends.item(-1)

    def __len__(self) -> int:
        return len(self.sizes)

    def spread(self, per_run: NDArray[Any]) -> NDArray[Any]:
        """Give every cell the value of its run."""
        return per_run.repeat(self.sizes, axis=-1)

    def counting_from(self, firsts: Ints) -> Ints:
        """Number the cells of each run, from that run's own first number."""
        numbers = self.spread(firsts - self.starts)
        numbers += np.arange(self.cells)
        return numbers

    @cached_property
    def run_of_cell(self) -> Ints:
        return self.spread(np.arange(len(self.sizes)))

    @cached_property
    def sides(self) -> tuple[Floats, Floats]:
        """These count the cells left and right of a cut after each cell.

        No cut follows the last cell of a run. Its right side counts as 1, so that it is safe to divide by.
        """
        left = np.arange(1.0, self.cells + 1) - self.spread(self.starts.astype(np.float64))
        right = self.spread(self.sizes.astype(np.float64)) - left
        right[self.lasts] = 1
        return left, right

    @cached_property
    def imbalance(self) -> Floats:
        """For each cut, this is 1 / left + 1 / right."""
        left, right = self.sides
        return (left + right) / (left * right)

    @cached_property
    def backwards(self) -> "Runs":
        """These are the runs of `cells[..., ::-1]`."""
        return Runs(self.sizes[::-1])

    def take(self, runs: Ints) -> tuple["Runs", Ints]:
        """Return some of the runs, and the cells that they have here."""
        taken = Runs(self.sizes[runs])
        return taken, taken.counting_from(self.starts[runs])

    def by_size(self) -> Iterator[tuple[Ints, Ints]]:
        """Yield the runs of each size, and their cells as a rectangle with one run to a line."""
        for runs in grouped(self.sizes):
            yield runs, self.starts[runs, None] + np.arange(self.sizes[runs[0]])

    def counts(self, marked: Bools) -> Ints:
        return np.add.reduceat(marked, self.starts, axis=-1, dtype=np.int32)

    def flat_starts(self, layers: int) -> Ints:
        """Return where each run of each layer starts, once an array of such layers is flattened."""
        if layers == 1:
            return self.starts
        return (np.arange(0, layers * self.cells, self.cells)[:, None] + self.starts).ravel()

    def sums(self, cells: Floats) -> Floats:
        if len(self.sizes) == 1:
            return np.asarray(np.add.reduce(cells, axis=-1, keepdims=True))
        # reduceat rounds as sum does only if each run starts with a 0.
        sources, gaps = self._with_gaps
        padded = cells.take(sources, axis=-1, mode="wrap")
        padded[..., gaps] = 0
        return np.add.reduceat(padded, gaps, axis=-1)

    def running_sums(self, cells: NDArray[Any]) -> NDArray[Any]:
        starts, lasts, are_whole = self.starts, self.lasts, cells.dtype.kind != "f"
        cells = cells.astype(np.int64 if are_whole else np.float64, copy=len(starts) > 1)
        if len(starts) == 1:
            return _accumulated(cells)
        first = cells.take(starts, axis=-1)
        if are_whole:  # these add up exactly, so each run can start by undoing the one before
            cells[..., starts[1:]] = first[..., 1:] - np.add.reduceat(cells, starts, axis=-1)[..., :-1]
            return _accumulated(cells)
        # A run's last cell adds HUGE, and the next cell takes it away. Both are put right afterwards.
        last = cells.take(lasts, axis=-1)
        cells[..., np.minimum(starts + 1, lasts)] += first
        cells[..., starts] = -HUGE
        cells[..., lasts] = HUGE * (starts < lasts)
        cells[..., 0] += HUGE
        sums = _accumulated(cells)
        sums[..., starts] = first
        sums[..., lasts] = sums.take(lasts - 1, axis=-1) * (starts < lasts) + last
        return sums

    def running_highest(self, cells: NDArray[Any]) -> Floats:
        # Complex numbers are compared by their real parts first, so a new run always beats the one before.
        return np.maximum.accumulate(self.run_of_cell + 1j * cells, axis=-1).imag

    @cached_property
    def _with_gaps(self) -> tuple[Ints, Ints]:
        padded = Runs(self.sizes + 1)
        return padded.counting_from(self.starts - 1), padded.starts


def _accumulated(cells: NDArray[Any]) -> NDArray[Any]:
    if cells.dtype.kind == "i":
        return cells.cumsum(axis=-1)
    # This gives the same figures as cumsum, several times sooner.
    return np.asarray(bottleneck.move_sum(cells, window=cells.shape[-1], min_count=1))


def after_each(from_the_end: NDArray[Any]) -> NDArray[Any]:
    """Turn running totals of the cells taken backwards into the total that lies after each cell."""
    after = np.empty(from_the_end.shape, from_the_end.dtype)
    after[..., :-1], after[..., -1] = from_the_end[..., -2::-1], 0
    return after


def stable_order(labels: Ints) -> Ints:
    """This is a stable `argsort` for labels from 0 to 2³¹, and several times quicker."""
    keys = (labels.astype(np.int64) << 32) | np.arange(len(labels))
    keys.sort()
    return np.asarray(keys & 0xFFFFFFFF)


def grouped(labels: Ints) -> list[Ints]:
    """Return the positions that have each label, lowest label first."""
    if len(labels) < 2:
        return [np.arange(1)] * len(labels)
    order = stable_order(labels)
    ranked = labels[order]
    return _cut_where(order, ranked[1:] != ranked[:-1])


def in_portions(items: Ints, sizes: Ints, most: int) -> list[Ints]:
    """Cut the items into portions whose sizes add up to about `most`, or that hold one larger item."""
    ends = sizes.cumsum()
    if not len(items) or ends[-1] <= most:
        return [items] if len(items) else []
    portion = (ends - 1) // most
    return _cut_where(items, portion[1:] != portion[:-1])


def _cut_where(items: Ints, changes: Bools) -> list[Ints]:
    bounds = [0, *(changes.nonzero()[0] + 1).tolist(), len(items)]
    return [items[start:end] for start, end in pairwise(bounds)]
