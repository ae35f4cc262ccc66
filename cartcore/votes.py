"""How a forest's trees agree on some rows: they vote on a class, or average a number."""

import math
from collections.abc import Sequence
from numbers import Integral

import numpy as np

from .criteria.base import Targets
from .errors import SettingsError
from .features import Feature, Floats, Ints
from .text import counted
from .tree import Rows, Tree


class Votes:
    """This is the count so far for `size` rows. With no `classes`, the trees give numbers."""

    def __init__(self, size: int, classes: int) -> None:
        self.classes = classes
        self.voters = np.zeros(size, dtype=np.int64)
        self._totals = np.zeros((size, classes), dtype=np.int32) if classes else np.zeros((size, 1))

    def add(self, predicted: Floats, rows: Ints | None = None) -> None:
        """Count one tree's number, or class position, for each of `rows`, or else for every row."""
        rows = np.arange(len(predicted)) if rows is None else rows
        self.voters[rows] += 1
        if self.classes:
            self._totals[rows, predicted.astype(np.intp)] += 1
        else:
            self._totals[rows, 0] += predicted

    @property
    def shares(self) -> Floats:
        """Each row has a line with each class's share of its votes. It is NaN until a tree has voted."""
        return self._totals / np.where(self.voters, self.voters, np.nan)[:, None]

    def share_for(self, positions: Ints | int) -> Floats:
        """Return each row's share of votes for one class, without working out those of all the others."""
        votes = self._totals[np.arange(len(self.voters)), positions]
        return np.asarray(votes / np.where(self.voters, self.voters, np.nan))

    @property
    def predictions(self) -> Floats:
        """Each row gets the mean, or the position of the class with most votes. Of equals, the first wins."""
        if not self.classes:
            return self.shares[:, 0]
        return np.where(self.voters, self._totals.argmax(axis=1), np.nan)

    def error(self, y: Targets) -> float:
        """Return the error on the rows that have a vote."""
        voted = self.voters > 0
        return error_of(losses(self.predictions[voted], y[voted], self.classes), self.classes)


def read_for(members: Sequence[Tree], frame: Rows) -> dict[str, Feature]:
    """Return the columns that any member asks about, in the form that routing needs."""
    columns: dict[str, Feature] = {}
    for member in members:
        columns |= member.read(frame)
        if len(columns) == len(member.features):
            break
    return columns


def losses(predicted: Floats, y: Targets, classes: int) -> Floats:
    """A wrong class costs 1, and a number costs the square of its miss."""
    return (predicted != y).astype(np.float64) if classes else np.square(predicted - y)


def error_of(lost: Floats, classes: int) -> float:
    """Turn rows' losses into the share that is wrong, or the RMSE. With no rows it is NaN."""
    mean = float(lost.mean()) if len(lost) else math.nan
    return mean if classes else math.sqrt(mean)


def member_position(which: object, count: int, noun: str = "tree") -> int:
    """Return which of `count` trees is meant. None is the first, and -1 the last."""
    if which is None:
        return 0
    if not isinstance(which, Integral) or not -count <= int(which) < count:
        raise SettingsError(
            f"The model has {counted(count, noun)}, so use 0 to {count - 1:,}, not {which!r}."
        )
    return int(which) % count
