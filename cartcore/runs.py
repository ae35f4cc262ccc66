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

import numpy as np
from numpy.typing import NDArray

from .features import Bools, Floats, Ints

LONG_RUN = 1500  # runs that are this long on average are quicker to add up one by one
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

    def lowest(self, cells: Floats) -> Floats:
        return np.minimum.reduceat(cells, self.starts, axis=-1)

    def flat_starts(self, layers: int) -> Ints:
        """Return where each run of each layer starts, once an array of such layers is flattened."""
        if layers == 1:
            return self.starts
        return (np.arange(0, layers * self.cells, self.cells)[:, None] + self.starts).ravel()

    def sums(self, cells: Floats) -> Floats:
        if len(self.sizes) == 1:
            return np.asarray(np.add.reduce(cells, axis=-1, keepdims=True))
        # reduceat rounds as sum does only if each run starts with a 0.
        sources, gaps = self._with_one_gap
        padded = cells.take(sources, axis=-1, mode="wrap")
        padded[..., gaps] = 0
        return np.add.reduceat(padded, gaps, axis=-1)

    def running_sums(self, cells: NDArray[Any]) -> NDArray[Any]:
        if len(self.sizes) == 1:
            return cells.cumsum(axis=-1)
        if cells.dtype.kind == "i":  # whole numbers are exact, so the earlier runs can be subtracted
            sums = cells.cumsum(axis=-1)
            sums -= self.spread(sums.take(self.starts, axis=-1) - cells.take(self.starts, axis=-1))
            return sums
        if self.cells >= LONG_RUN * len(self.sizes):
            sums = np.empty(cells.shape)
            for start, end in zip(self.starts.tolist(), self.ends.tolist(), strict=True):
                np.add.accumulate(cells[..., start:end], axis=-1, out=sums[..., start:end])
            return sums
        sources, gaps, places = self._with_two_gaps
        padded = cells.take(sources, axis=-1, mode="wrap")
        padded[..., gaps], padded[..., gaps + 1] = HUGE, -HUGE
        return padded.cumsum(axis=-1).take(places, axis=-1)

    def running_highest(self, cells: NDArray[Any]) -> Floats:
        # Complex numbers are compared by their real parts first, so a new run always beats the one before.
        return np.maximum.accumulate(self.run_of_cell + 1j * cells, axis=-1).imag

    @cached_property
    def _with_one_gap(self) -> tuple[Ints, Ints]:
        padded = Runs(self.sizes + 1)
        return padded.counting_from(self.starts - 1), padded.starts

    @cached_property
    def _with_two_gaps(self) -> tuple[Ints, Ints, Ints]:
        padded = Runs(self.sizes + 2)
        return padded.counting_from(self.starts - 2), padded.starts, self.counting_from(padded.starts + 2)


def after_each(from_the_end: NDArray[Any]) -> NDArray[Any]:
    """Turn running totals of the cells taken backwards into the total that lies after each cell."""
    after = np.empty(from_the_end.shape, from_the_end.dtype)
    after[..., :-1], after[..., -1] = from_the_end[..., -2::-1], 0
    return after


def grouped(labels: Ints) -> list[Ints]:
    """Return the positions that have each label, lowest label first."""
    if len(labels) < 2:
        return [np.arange(1)] * len(labels)
    order = labels.argsort(kind="stable")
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
