"""Bagging and random forests, and which features matter in one tree or in many."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import limits
from .builder import Builder, in_groups
from .dataset import Dataset, as_labels, require_classes, require_dataset
from .draws import Draws, drawn_features
from .errors import SettingsError
from .events import Stop
from .features import Feature, Floats, Ints
from .progress import Progress, grow_reporting, part_of
from .prune import node_risks, savings
from .sampling import require_whole
from .search import Problem
from .settings import Settings, Task
from .trace import Trace
from .tree import Rows, Tree
from .votes import Votes, member_position, read_for


@dataclass(frozen=True, eq=False)
class Importance:
    """A split's *decrease* is its gain per row, times its node's share of all rows."""

    features: tuple[str, ...]
    decreases: Floats  # summed for each feature
    splits: tuple[tuple[tuple[int, float], ...], ...]  # for each feature: (node, decrease), largest first

    @property
    def shares(self) -> Floats:
        return as_shares(self.decreases)


@dataclass(frozen=True, eq=False)
class Forest:
    """Each tree grew on a draw of the rows of `data`. The trees vote on a class, or average a number."""

    data: Dataset = field(repr=False)
    settings: Settings
    features_per_split: int
    seed: int
    members: tuple[Tree, ...] = field(default=(), repr=False)
    # A forest shares these with the larger ones that it grows into.
    _out_of_bag: dict[int, tuple[Ints, Floats]] = field(default_factory=dict, repr=False)

    @property
    def trees(self) -> int:
        return len(self.members)

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(self.data.columns)

    def draws(self, tree: int) -> Draws:
        return Draws(self.seed, tree, self.features_per_split)

    def rows(self, tree: int) -> Ints:
        """Return the rows of `data` that a tree drew, in order and with repeats."""
        return self.draws(tree).rows(len(self.data))

    def times_drawn(self, tree: int) -> Ints:
        """Return how often a tree drew each row of `data`."""
        return np.bincount(self.rows(tree), minlength=len(self.data))

    def trace(self, tree: int, progress: Progress | None = None) -> Trace:
        """Grow a member again, on its own draw of rows, so that every step can be seen."""
        return trace_member(self, member_position(tree, self.trees), progress)

    def out_of_bag(self, tree: int) -> tuple[Ints, Floats]:
        """Return the rows that a tree did not draw, and its number or class position for each of them."""
        if tree not in self._out_of_bag:
            member, rows = self.members[tree], np.flatnonzero(self.times_drawn(tree) == 0)
            self._out_of_bag[tree] = rows, member.answers(self.data.take(rows).columns, len(rows))
        return self._out_of_bag[tree]

    @cached_property
    def errors(self) -> Floats:
        """The out-of-bag error after each tree is a share of the rows, or an RMSE.

        Each row is predicted by the trees that did not draw it. A row that every tree drew is left out.
        """
        count, errors = Votes(len(self.data), len(self.data.classes)), []
        for tree in range(self.trees):
            rows, predicted = self.out_of_bag(tree)
            count.add(predicted, rows)
            errors.append(count.error(self.data.y))
        return np.array(errors)

    def votes(self, columns: Mapping[str, Feature], size: int) -> Iterator[Floats]:
        """Yield each member's number, or position in `classes`, for each of `size` rows."""
        return (member.answers(columns, size) for member in self.members)

    def predict(self, frame: Rows) -> NDArray[Any]:
        """Return the members' mean, or the class with most votes. Of equals, the first class wins."""
        return as_labels(self._count(frame).predictions, self.data.classes)

    def predict_proba(self, frame: Rows) -> Floats:
        """Return each class's share of the votes, for each row."""
        require_classes(self.data.target, self.data.classes)
        return self._count(frame).shares

    def _count(self, frame: Rows) -> Votes:
        columns = read_for(self.members, frame)
        count = Votes(len(frame), len(self.data.classes))
        for predicted in self.votes(columns, len(frame)):
            count.add(predicted)
        return count

    @cached_property
    def tree_decreases(self) -> Floats:
        """This has the decrease in impurity for each `[tree, feature]`."""
        return np.array([importance(member).decreases for member in self.members])

    @property
    def decreases(self) -> Floats:
        """This is the mean decrease in impurity."""
        return np.asarray(self.tree_decreases.mean(axis=0))

    @property
    def shares(self) -> Floats:
        return as_shares(self.decreases)

    @cached_property
    def root_wins(self) -> Ints:
        """For each feature, this counts the trees whose first question is about it."""
        asked = [split.rule.feature for member in self.members if (split := member.nodes[0].split)]
        return np.array([asked.count(name) for name in self.features])

    @cached_property
    def root_draws(self) -> Ints:
        """For each feature, this counts the trees in which it had the chance to be first."""
        unsearched = (Stop.PURE, Stop.MAX_DEPTH, Stop.MIN_SAMPLES_SPLIT)
        searched = [member.nodes[0].stop not in unsearched for member in self.members]
        seeds = np.concatenate([self.draws(tree).root_seed for tree in range(self.trees)])[searched]
        return np.asarray(drawn_features(seeds, self.features_per_split, len(self.features)).sum(axis=0))


def importance(tree: Tree) -> Importance:
    """Features come in column order. Only the split that was made earns credit, never a surrogate."""
    saved = savings(tree, node_risks(tree, "impurity"))
    largest_first = np.argsort(-saved, kind="stable")
    largest_first = largest_first[tree.arrays.is_split[largest_first]]
    columns = tree.arrays.rules.column[largest_first]
    nodes = [largest_first[columns == column] for column in range(len(tree.features))]
    totals = np.array([math.fsum(saved[some].tolist()) for some in nodes])
    splits = tuple(tuple(zip(some.tolist(), saved[some].tolist(), strict=True)) for some in nodes)
    return Importance(tuple(feature.name for feature in tree.features), totals, splits)


def grow_forest(
    data: Dataset,
    settings: Settings | None = None,
    trees: int = 100,
    features_per_split: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Forest:
    """Each tree gets rows drawn with replacement, and each of its nodes a fresh draw of features."""
    return add_trees(empty_forest(data, settings, features_per_split, seed), trees, progress)


def empty_forest(
    data: Dataset, settings: Settings | None = None, features_per_split: int | None = None, seed: int = 0
) -> Forest:
    """Return a forest with no trees yet, for `add_trees`."""
    require_dataset(data)
    require_whole("seed", seed, least=0)
    return Forest(data, settings or Settings(), _features_per_split(data, features_per_split), seed)


def add_trees(forest: Forest, trees: int, progress: Progress | None = None) -> Forest:
    """Return the forest with its next `trees` trees. They are the same, however many are added at a time."""
    require_whole("trees", trees, least=1)
    limits.check_trees(forest.trees + trees, len(forest.data))
    added = grow_members(forest, range(forest.trees, forest.trees + trees), progress)
    return replace(forest, members=(*forest.members, *added))


def grow_members(forest: Forest, numbers: range, progress: Progress | None = None) -> list[Tree]:
    """Return the trees with these numbers. The forest does not need to hold the earlier ones."""
    whole, in_order, added = Problem(forest.data, forest.settings), list(numbers), list[Tree]()
    if forest.settings.class_weight == "balanced":  # only trees with the same weights can grow together
        in_order.sort(key=lambda tree: whole.for_sample(forest.rows(tree)).terms)
    for problem, samples in in_groups(whole, map(forest.rows, in_order)):
        draws = [forest.draws(tree) for tree in in_order[len(added) :][: len(samples)]]
        builder = Builder(problem, samples=samples, draws=draws)
        for _ in grow_reporting(builder, part_of(progress, len(added), len(samples), len(numbers))):
            pass
        added += builder.trees()
    return [added[at] for at in np.argsort(in_order)]


def trace_member(forest: Forest, tree: int, progress: Progress | None = None) -> Trace:
    """Return every step of the tree with this number, whether or not the forest holds it."""
    return Trace(forest.data.take(forest.rows(tree)), forest.settings, None, progress, forest.draws(tree))


def usual_features_per_split(features: int, task: Task) -> int:
    """Return the square root of the features for classes, and a third of them for regression."""
    return max(1, math.isqrt(features) if task == "classification" else features // 3)


def _features_per_split(data: Dataset, given: int | None) -> int:
    count = len(data.features)
    if given is None:
        return usual_features_per_split(count, data.task)
    require_whole("features_per_split", given, least=1)
    if given > count:
        raise SettingsError(f"features_per_split must be at most {count}, the number of features.")
    return given


def as_shares(decreases: Floats) -> Floats:
    """Scale the decreases to sum to 1. They stay 0 where no split gains anything."""
    return np.asarray(decreases / (decreases.sum() or 1))
