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
        is_category = np.array([feature.kind == "category" for feature in data.features])
        self.numeric = np.flatnonzero(~is_category)
        self._categories = {at: each.values for at, each in enumerate(data.features) if is_category[at]}
        # A row's number is a key with no rank, so the row order is split as one more line of keys.
        self._lines = np.empty((1 + len(self.numeric), len(data)), dtype=np.int64)
        self.order, self.keys = self._lines[0], self._lines[1:]
        self.order[:] = np.arange(len(data))
        for keys, column in zip(self.keys, self.numeric, strict=True):
            keys[:] = sorted_keys(data.features[column].values, self.order)
        self._goes_left = np.empty(len(data), dtype=bool)

    def numeric_features(self, span: slice, use: Bools | None) -> Iterator[tuple[Ints, Ints]]:
        """The columns to search, a block at a time, with their keys at a node."""
        if span.stop - span.start < 2:
            return
        step = _lines_per_block(span)
        if use is None:
            for first in range(0, len(self.numeric), step):
                yield self.numeric[first : first + step], self.keys[first : first + step, span]
        else:
            lines = use[self.numeric].nonzero()[0]
            for first in range(0, len(lines), step):
                block = lines[first : first + step]
                yield self.numeric[block], self.keys[block, span]

    def categories(self, span: slice, use: Bools | None) -> Iterator[int]:
        """The columns to search. Deep in a tree most have one level left, and so no candidate."""
        rows = self.order[span]
        for column, values in self._categories.items():
            if use is None or use[column]:
                here = values[rows]
                if here[here.argmin()] != here[here.argmax()]:  # lowest and highest differ, or one is blank
                    yield column

    def rows(self, span: slice) -> Ints:
        """A node's rows in their first order, however its children have since rearranged them."""
        return np.sort(self.order[span])

    def keys_of(self, column: int, span: slice) -> Ints:
        """As `rows`, for the keys of one numeric feature."""
        return np.sort(self.keys[self.numeric.searchsorted(column), span])

    def partition(self, span: slice, left: Bools, with_keys: bool) -> int:
        """Put the rows marked `left` first, and return where the others start."""
        self._goes_left[self.order[span]] = left
        size, step = np.count_nonzero(left), _lines_per_block(span)
        lines = self._lines[:, span] if with_keys else self._lines[:1, span]
        for first in range(0, len(lines), step):
            block = lines[first : first + step]
            keys = block.flatten()
            yes = self._goes_left.take(keys & ROW_MASK)
            block[:, :size] = keys.compress(yes).reshape(len(block), -1)
            block[:, size:] = keys.compress(~yes).reshape(len(block), -1)
        return int(span.start + size)


def _lines_per_block(span: slice) -> int:
    return BLOCK_CELLS // (span.stop - span.start) or 1
