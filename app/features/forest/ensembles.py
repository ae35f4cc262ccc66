"""The two ways to combine trees. Each grows its trees in turn, and says how the whole stands after each."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from cartcore.boosting import Sum, before_boosting, boosted_trees
from cartcore.dataset import Dataset
from cartcore.features import Floats
from cartcore.forest import empty_forest, grow_members, trace_member
from cartcore.progress import Progress
from cartcore.settings import Settings
from cartcore.shuffling import rises_on_shuffling
from cartcore.trace import Trace
from cartcore.tree import Tree
from cartcore.votes import Votes, error_of, losses

from ...player.priority import give_way

SECONDS_PER_GROUP = 0.25  # trees grow faster together, but nobody sees them until their group is done


@dataclass(frozen=True)
class EnsembleErrors:
    """Each is a share of rows or an RMSE, unless it is a log loss. One that is not measured is NaN."""

    out_of_bag: float = math.nan
    own: float = math.nan  # of the latest tree, on the rows that it left out
    alone: float = math.nan  # the same, over all the trees so far
    training: float = math.nan
    held_out: float = math.nan
    training_log_loss: float = math.nan
    held_out_log_loss: float = math.nan


@dataclass(frozen=True)
class Standing:
    """`rows` has a figure for each training row: its votes, its out-of-bag prediction, or its residual."""

    errors: EnsembleErrors
    rows: Floats


def answers(tree: Tree, data: Dataset) -> Floats:
    return tree.answers(data.columns, len(data))


class Voting:
    """In bagging and in a random forest, each tree grows on its own draw of the rows."""

    def __init__(
        self, data: Dataset, held_out: Dataset | None, settings: Settings, drawn: int | None, seed: int
    ) -> None:
        self.data, self.held_out = data, held_out
        self.forest = empty_forest(data, settings, drawn, seed)
        self.rises = np.zeros(len(data.features))  # on shuffling each feature, summed over the trees
        self.tested = 0  # the trees that left any row out

    def count(self, size: int) -> Votes:
        return Votes(size, len(self.data.classes))

    def trace(self, tree: int, progress: Progress | None) -> Trace:
        return trace_member(self.forest, tree, progress)

    def first_trees(self, trees: int) -> list[Tree]:
        """Return only the trees, which is quicker than `grow`."""
        return grow_members(self.forest, range(trees))

    def grow(self, trees: int) -> Iterator[tuple[Tree, Standing]]:
        data, held_out, classes = self.data, self.held_out, len(self.data.classes)
        out_of_bag, on_held_out = self.count(len(data)), self.count(len(held_out or ()))
        lost, tried = 0.0, 0
        for number, tree in enumerate(self._members(trees)):
            rows = np.flatnonzero(self.forest.times_drawn(number) == 0)
            unseen = data.take(rows)
            predicted = answers(tree, unseen)
            out_of_bag.add(predicted, rows)
            own = losses(predicted, unseen.y, classes)
            lost, tried = lost + own.sum(), tried + len(own)
            alone = error_of(np.array([lost / tried] if tried else []), classes)
            errors = EnsembleErrors(out_of_bag.error(data.y), error_of(own, classes), alone)
            if held_out:
                on_held_out.add(answers(tree, held_out))
                errors = replace(errors, held_out=on_held_out.error(held_out.y))
            if len(unseen):
                random = np.random.default_rng([self.forest.seed, number, 2])
                self.rises += rises_on_shuffling(tree, unseen, random)
                self.tested += 1
            yield tree, Standing(errors, self._shown(out_of_bag))

    def _members(self, trees: int) -> Iterator[Tree]:
        done, group = 0, 1
        while done < trees:
            began = time.thread_time()
            yield from grow_members(self.forest, range(done, min(done + group, trees)), lambda _: give_way())
            done += group
            fitting = int(group * SECONDS_PER_GROUP / max(time.thread_time() - began, 1e-3))
            group = max(min(fitting, 3 * group), 1)

    def _shown(self, votes: Votes) -> Floats:
        """Of two classes, the share of votes for the second is shown. Of more, that for the row's own."""
        if not votes.classes:
            return votes.predictions
        return votes.share_for(1 if votes.classes == 2 else self.data.y)


class Boosting:
    """Each tree grows on the residuals. The trees are small, so they are all kept."""

    def __init__(self, data: Dataset, held_out: Dataset | None, settings: Settings, rate: float) -> None:
        self.data, self.held_out = data, held_out
        self.model = before_boosting(data, settings, rate)
        self.members: list[Tree] = []
        self.start = self._standing(self.count(len(data)), self.count(len(held_out or ())))

    def count(self, size: int) -> Sum:
        return Sum(self.model, size)

    def trace(self, tree: int, progress: Progress | None) -> Trace:
        return replace(self.model, members=tuple(self.members)).trace(tree, progress)

    def first_trees(self, trees: int) -> list[Tree]:
        return list(islice(boosted_trees(self.model), trees))

    def grow(self, trees: int) -> Iterator[tuple[Tree, Standing]]:
        training, on_held_out = self.count(len(self.data)), self.count(len(self.held_out or ()))
        for tree in islice(boosted_trees(self.model), trees):
            self.members.append(tree)
            training.add(answers(tree, self.data))
            if self.held_out:
                on_held_out.add(answers(tree, self.held_out))
            yield tree, self._standing(training, on_held_out)

    def _standing(self, training: Sum, on_held_out: Sum) -> Standing:
        figures = {}
        for name, total, data in (
            ("training", training, self.data),
            ("held_out", on_held_out, self.held_out),
        ):
            if data:
                figures[name] = total.error(data.y)
            if data and data.classes:
                figures[f"{name}_log_loss"] = total.log_loss(data.y)
        return Standing(EnsembleErrors(**figures), training.residuals(self.data.y))


Ensemble = Voting | Boosting
