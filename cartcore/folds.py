"""The folds of a cross-validation: a tree grown on the other rows, and its losses on the fold's own."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

import numpy as np

from .builder import Forced, in_groups
from .dataset import Dataset
from .errors import SettingsError
from .features import Floats, Ints
from .prune import PruningPath
from .search import Problem
from .stages import StagedBuilder
from .tree import Tree

# For classes, a row's loss is 1 if it is predicted wrongly, or else its Brier score. A number has one loss.
LOSSES = ("errors", "brier")


def is_brier(tree: Tree, loss: str) -> bool:
    if loss not in LOSSES:
        raise SettingsError(f"loss must be {' or '.join(LOSSES)}, not {loss!r}.")
    return loss == "brier" and bool(tree.classes)


def brier_scores(tree: Tree) -> Floats:
    """Return Σ (share - truth)² for each node and true class. It is halved for two classes."""
    shares = tree.shares
    scores = np.square(shares).sum(axis=1, keepdims=True) - 2 * shares + 1
    return np.asarray(scores / 2 if len(tree.classes) == 2 else scores)


class Losses:
    """This measures trees on some rows. It sums losses in a `unit`, so that squares cannot overflow."""

    def __init__(self, tree: Tree, data: Dataset, loss: str = LOSSES[0]) -> None:
        self._is_brier = is_brier(tree, loss)
        self._class_weights = tree.settings.class_weights(data.target, data.classes, data.y)
        root = tree.nodes[0].summary
        self.unit = 1.0 if data.classes else root.cost / root.weight or 1.0

    def weights(self, rows: Dataset) -> Floats:
        return self._class_weights[rows.y] if rows.classes else np.ones(len(rows))

    def sums(self, path: PruningPath, rows: Dataset) -> Floats:
        """For each item of the path, return the sums of w × loss, w² × loss and w² × loss² over the rows."""
        tree, y, weights = path.tree, rows.y, self.weights(rows)
        parents = tree.arrays.parent.astype(np.int64)
        by_node = np.zeros((3, len(parents)))
        at = tree.apply(rows.columns, len(rows))
        brier = brier_scores(tree) if self._is_brier else None
        while len(at):  # every row climbs from its leaf to the root, as if each node on its way were a leaf
            losses = tree.measure.loss(tree.values[at], y) if brier is None else brier[at, y]
            weighted = weights * losses / self.unit
            for totals, amounts in zip(by_node, (weighted, weighted * weights, weighted**2), strict=True):
                np.add.at(totals, at, amounts)
            below_root = at > 0
            at, y, weights = parents[at[below_root]], y[below_root], weights[below_root]
        return np.array([path.over_leaves(totals) for totals in by_node])

    def errors(self, sums: Floats, rows: Dataset) -> tuple[Floats, Floats]:
        """Return the mean, Σ w × loss / Σ w, and its standard error, √(Σ w² × (loss - mean)²) / Σ w."""
        weights = self.weights(rows)
        mean = np.maximum(sums[0], 0) / weights.sum()
        scatter = sums[2] - 2 * mean * sums[1] + mean**2 * np.square(weights).sum()
        return mean * self.unit, np.sqrt(np.maximum(scatter, 0)) / weights.sum() * self.unit


Folds = tuple[StagedBuilder, list[Dataset]]  # for some folds: the trees of the other rows, and their own rows


def make_folds(path: PruningPath, data: Dataset, fold_of: Ints) -> Iterator[Folds]:
    forced, folds = _users_choices(path.tree), range(int(fold_of.max()) + 1)
    own = (data.take(np.flatnonzero(fold_of == fold)) for fold in folds)
    others = (np.flatnonzero(fold_of != fold) for fold in folds)
    for problem, samples in in_groups(Problem(data, path.tree.settings), others):
        yield StagedBuilder(problem, path.risk, forced, samples), list(islice(own, len(samples)))


def fold_trees(
    folds: Iterable[Folds], alpha: float, report: Callable[[int], None] | None = None
) -> Iterator[tuple[Tree, Dataset]]:
    """Yield each fold's tree, grown down to `alpha`, and the fold's own rows."""
    for builder, own_rows in folds:
        builder.grow_down_to(alpha, report)
        yield from zip(builder.trees(), own_rows, strict=True)


def _users_choices(tree: Tree) -> Forced:
    """Return the forced splits and leaves, and the splits above them, which say what rows they are about."""
    choices = {}
    for at in np.flatnonzero(tree.arrays.forced).tolist():
        split = tree.nodes[at].split
        choices[tree.path_code(at)] = split.rule if split else None
        choices |= {tree.path_code(above.id): rule for above, rule, _ in tree.path(at)}
    return choices
