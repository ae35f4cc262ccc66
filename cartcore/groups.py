"""A tree's leaves as groups of rows, ranked by their rate of one class, or by their mean.

A rate is the mean of a column of ones and zeros, so both are called a mean here. Every row counts once,
whatever its class's weight.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from .dataset import Dataset, Label
from .errors import DataError
from .evaluate import evaluate
from .export.rules import leaf_rules
from .features import Floats, Ints
from .margins import t_interval, wilson_interval
from .tree import Tree, require_tree

# Until the user moves it, the line stands under the first few groups that hold about this share of the rows.
USUAL_ROW_SHARE, USUAL_MOST_CHOSEN = 0.2, 5
MOST_CLASSES_NAMED = 12


class Reach(NamedTuple):
    """A reach is what some groups hold, taken together. A figure that has no meaning is NaN."""

    rows: int
    row_share: float
    mean: float
    lift: float  # their mean over that of all rows
    share: float  # of all the rows of the class, or of the target's total


@dataclass(frozen=True, eq=False)
class Tally:
    """A tally has, for each group in order, its number of rows and the sum of their values."""

    rows: Ints
    sums: Floats
    has_negatives: bool

    @property
    def means(self) -> Floats:
        return np.asarray(self.sums / np.where(self.rows > 0, self.rows, np.nan))

    @property
    def average(self) -> float:
        return float(self.sums.sum() / self.rows.sum())

    @property
    def shares(self) -> Floats:
        """Return each group's share of the total. It is NaN if a value is below 0, or all are 0."""
        total = self.sums.sum()
        return np.asarray(self.sums / (np.nan if self.has_negatives or not total else total))

    @property
    def lifts(self) -> Floats:
        return np.asarray(self.shares * self.rows.sum() / np.where(self.rows > 0, self.rows, np.nan))

    def top(self, count: int) -> Reach:
        """Return what the first `count` groups hold."""
        rows, amount = int(self.rows[:count].sum()), float(self.sums[:count].sum())
        row_share = rows / int(self.rows.sum())
        share = math.nan if np.isnan(self.shares[0]) else amount / float(self.sums.sum())
        return Reach(rows, row_share, amount / (rows or math.nan), share / (row_share or math.nan), share)


class Groups:
    """The groups are the leaves, ranked on `data`: highest first and, of equals, the largest first.

    `of` is the class to look for. By default it is the rarest.
    """

    def __init__(self, tree: Tree, data: Dataset, of: Label | None = None) -> None:
        require_tree(tree)
        if of is None and tree.classes:
            of = tree.classes[rarest_class(tree)]
        self.tree, self.of = tree, None if of is None else class_named(of, tree)
        reached, values = evaluate(tree, data).leaves, self._values(data)
        self.leaves = np.flatnonzero(~tree.arrays.is_split)
        unranked = self._tally(reached, values)
        self.leaves = self.leaves[np.lexsort((-unranked.rows, -unranked.means))]
        self.tally = self._tally(reached, values)
        rows, means = self.tally.rows, self.tally.means
        if tree.classes:
            self.low, self.high = wilson_interval(means, rows)
        else:
            places = self.places(reached)
            squares = np.bincount(places, np.square(values - means[places]), len(self))
            self.low, self.high = t_interval(means, squares.astype(np.float64), rows)

    def __len__(self) -> int:
        return len(self.leaves)

    @property
    def measure(self) -> str:
        """Return what the groups are ranked by: "rate of Yes", or "mean price"."""
        return f"rate of {self.of}" if self.tree.classes else f"mean {self.tree.target}"

    @property
    def usual_count(self) -> int:
        """Say how many groups to act on, until the user says. None of them is below the average."""
        above = int((self.tally.means > self.tally.average).sum())
        return max(min(self.count_holding(USUAL_ROW_SHARE), above, USUAL_MOST_CHOSEN), 1)

    def count_holding(self, row_share: float) -> int:
        """Say how many groups, from the top, come nearest to holding this share of the rows."""
        rows = self.tally.rows
        return int(np.abs(rows.cumsum() / rows.sum() - row_share).argmin()) + 1

    def places(self, leaves: Ints) -> Ints:
        """Return the place of each of these leaves in the ranking, from 0."""
        by_id = self.leaves.argsort()
        return np.asarray(by_id[self.leaves.searchsorted(leaves, sorter=by_id)])

    def tally_of(self, data: Dataset) -> Tally:
        """Return the same groups in the same order, counted on other rows."""
        return self._tally(evaluate(self.tree, data).leaves, self._values(data))

    def table(self) -> pd.DataFrame:
        rules, tally = {rule.leaf.id: rule.condition for rule in leaf_rules(self.tree)}, self.tally
        return pd.DataFrame(
            {
                "group": np.arange(1, len(self) + 1),
                "rule": [rules[leaf] for leaf in self.leaves.tolist()],
                "rows": tally.rows,
                "rate" if self.tree.classes else "mean": tally.means,
                "low": self.low,
                "high": self.high,
                "lift": tally.lifts,
                "share": tally.shares,
            }
        )

    def _values(self, data: Dataset) -> Floats:
        if not data.classes:
            return data.y
        is_wanted = np.array([label == self.of for label in data.classes], dtype=np.float64)
        return is_wanted.take(data.y)

    def _tally(self, reached: Ints, values: Floats) -> Tally:
        places = self.places(reached)
        sums = np.bincount(places, values, len(self)).astype(np.float64)
        return Tally(np.bincount(places, minlength=len(self)), sums, bool(values.min() < 0))


def groups(tree: Tree, data: Dataset, of: Label | None = None) -> pd.DataFrame:
    """Return a row for each leaf, ranked by its rate of the class `of` in `data`, or by its mean.

    `low` and `high` are a 95% interval. `lift` is the rate over that of all rows, and `share` is the group's
    share of all the rows of that class, or of the target's total.
    """
    return Groups(tree, data, of).table()


def rarest_class(tree: Tree) -> int:
    """Return the position of the class with the fewest rows. Of equals it is the last, such as "yes" or 1."""
    counts = tree.nodes[0].summary.counts
    return min(reversed(range(len(counts))), key=lambda position: counts[position] or math.inf)


def class_named(of: Label, among: Tree | Dataset) -> Label:
    """Find the class that `of` names, as itself or as text."""
    if not among.classes:
        raise DataError(f'"{among.target}" is a number, so it has no class "{of}". Groups go by its mean.')
    for label in among.classes:
        if label == of or str(label) == str(of):
            return label
    named = ", ".join(f'"{label}"' for label in among.classes[:MOST_CLASSES_NAMED])
    more = ", …" if len(among.classes) > MOST_CLASSES_NAMED else ""
    raise DataError(f'"{among.target}" has no class "{of}". It has {named}{more}.')
