"""Where each node's rows are kept: one slice of the row order, and of every feature's sorted keys."""

from collections.abc import Iterator

import numpy as np

from ..dataset import Dataset
from ..features import Bools, Ints
from .sweep import ROW_MASK, sorted_keys

BLOCK_CELLS = 1 << 16  # features are taken a block at a time, to stay in the processor's cache


class Layout:
    """Each numeric feature is sorted once. A split reorders its node's slice, yes side first."""

    def __init__(self, data: Dataset) -> None:
        self.order = np.arange(len(data))
        is_category = np.array([feature.kind == "category" for feature in data.features])
        self.numeric, self.categories = np.flatnonzero(~is_category), np.flatnonzero(is_category)
        self.keys = np.empty((len(self.numeric), len(data)), dtype=np.int64)
        for keys, column in zip(self.keys, self.numeric, strict=True):
            keys[:] = sorted_keys(data.features[column].values, self.order)
        self._goes_left = np.empty(len(data), dtype=bool)

    def blocks(self, lines: int, span: slice) -> Iterator[slice]:
        size = max(1, BLOCK_CELLS // (span.stop - span.start))
        return (slice(first, first + size) for first in range(0, lines, size))

    def rows(self, span: slice) -> Ints:
        """A node's rows in their first order, however its children have since rearranged them."""
        return np.sort(self.order[span])

    def keys_of(self, column: int, span: slice) -> Ints:
        """As `rows`, for the keys of one numeric feature."""
        return np.sort(self.keys[self.numeric.searchsorted(column), span])

    def partition(self, span: slice, left: Bools, with_keys: bool) -> None:
        rows, size = self.order[span], np.count_nonzero(left)
        self._goes_left[rows] = left
        rows[:size], rows[size:] = rows.compress(left), rows.compress(~left)
        for lines in self.blocks(len(self.keys), span) if with_keys else ():
            block = self.keys[lines, span]
            keys = block.flatten()
            yes = self._goes_left.take(keys & ROW_MASK)
            block[:, :size] = keys.compress(yes).reshape(len(block), -1)
            block[:, size:] = keys.compress(~yes).reshape(len(block), -1)
