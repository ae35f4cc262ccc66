"""Which levels of a category each node has."""

import numpy as np

from ..features import Bools, Ints
from ..runs import Runs

SPARSE = 16  # with this many possible levels to a cell, sorting the cells is quicker than counting them all


class Levels:
    """These are the levels present, node after node. A node's blanks count as its last level.

    `codes` gives each cell's position in its feature's levels. A code of `blank` or more is a blank.
    """

    def __init__(self, codes: Ints, cells: Runs, blank: int) -> None:
        self.cells, width = cells, blank + 1
        pairs = cells.spread(np.arange(0, len(cells) * width, width)) + np.minimum(codes, blank)
        if len(cells) * width > SPARSE * cells.cells:
            present, level, rows = np.unique(pairs, return_inverse=True, return_counts=True)
        else:
            counts = np.bincount(pairs)
            present = (counts > 0).nonzero()[0]
            rows = counts[present]
            counts[present] = np.arange(len(present))
            level = counts.take(pairs)
        self.of_cell: Ints = level
        self.rows: Ints = rows
        self.node: Ints = present // width
        self.codes: Ints = present - self.node * width
        self.is_blank: Bools = self.codes == blank
        self.runs = Runs(np.bincount(self.node))  # a run of levels for each node
        self.has_blanks: Bools = self.is_blank[self.runs.lasts]
        self.named: Ints = self.runs.sizes - self.has_blanks  # how many levels each node has, blanks aside

    def __len__(self) -> int:
        return len(self.rows)
