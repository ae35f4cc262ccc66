"""What a block of scans finds, whether its features are numbers or categories."""

from abc import ABC, abstractmethod

import numpy as np

from ..arrays import Arrays
from ..features import Bools, Floats, Ints
from ..record import Record
from ..rule_arrays import SIDED_LEVEL
from .scan import Scan

NO_LEVELS = np.empty(0, SIDED_LEVEL)


class CandidateArrays(Arrays, frozen=True):
    """These hold all that is needed to word some candidates, as `RuleArrays` describes them."""

    costs: Floats
    left_rows: Ints
    right_rows: Ints
    blanks_left: Bools
    blanks_learned: Bools
    is_blank: Bools
    lower_row: Ints  # for a cut, a row with the last value on its left
    upper_row: Ints  # and one with the first value on its right
    level_count: Ints  # for a subset


class Lowest(Record, frozen=True, eq=False):
    """This is the best allowed candidate of each scan. Its cost is infinite if the scan has none."""

    scans: Ints  # as `Block.scans` numbers them
    counts: Ints  # how many candidates each scan tried
    best: CandidateArrays
    levels: Ints = NO_LEVELS  # the `sided_levels` of the subsets, end to end


class Candidates(ABC):
    """These are all the candidates of some scans, with their costs."""

    @abstractmethod
    def lowest(self) -> Lowest: ...

    @abstractmethod
    def listed(self) -> Scan:
        """List every candidate, if there is one scan alone."""


def side_of_blanks(learned: Bools, tried_left: Bools, left_rows: Ints, right_rows: Ints) -> Bools:
    """Blanks go left if that is where they were tried. Where none were tried, they join the larger side."""
    return tried_left | (~learned & (left_rows > right_rows))
