"""Choose a size of tree by k-fold cross-validation, as Breiman, Friedman, Olshen and Stone describe."""

from dataclasses import dataclass

import numpy as np

from .builder import Builder
from .dataset import Dataset
from .errors import DataError
from .features import Floats
from .progress import Progress, fit_one_of
from .prune import PruningPath, Subtree
from .sampling import deal_folds
from .ties import RELATIVE_TOLERANCE, as_low_as
from .tree import Tree


@dataclass(frozen=True, eq=False)
class Validation:
    """Each array has one entry for each item of `path`."""

    path: PruningPath
    folds: int
    loss: str
    alphas: Floats  # at which the folds' trees were pruned; infinite for the root alone
    training_errors: Floats
    errors: Floats
    standard_errors: Floats

    @property
    def minimum(self) -> Subtree:
        """The tree with the lowest cross-validated error; of equals, the smallest."""
        return self._smallest_within(float(self.errors.min()))

    @property
    def one_se_limit(self) -> float:
        best = self.minimum.position
        return float(self.errors[best] + self.standard_errors[best])

    @property
    def one_se(self) -> Subtree:
        """The smallest tree whose error is within one standard error of the lowest."""
        return self._smallest_within(self.one_se_limit)

    def _smallest_within(self, limit: float) -> Subtree:
        rounding = RELATIVE_TOLERANCE * self.errors.max()
        return self.path[int(np.flatnonzero(as_low_as(self.errors, limit, rounding))[-1])]


def cross_validate(
    path: PruningPath, data: Dataset, folds: int = 10, seed: int = 0, progress: Progress | None = None
) -> Validation:
    """`data` is what the path's tree was grown on. The folds use its settings, but no forced splits."""
    if not isinstance(path, PruningPath) or not isinstance(data, Dataset):
        raise DataError("Cross-validation needs a pruning_path(tree), and the Dataset that the tree grew on.")
    tree, fold_of = path.tree, deal_folds(data, folds, seed)
    if (len(data), data.target, data.task) != (tree.nodes[0].summary.rows, tree.target, tree.task):
        raise DataError("Cross-validation needs the same rows that the tree was grown on.")
    folds = int(fold_of.max()) + 1
    alphas = np.append(np.sqrt(path.alphas[:-1]) * np.sqrt(path.alphas[1:]), np.inf)
    by_class = tree.settings.class_weights(data.target, data.classes, data.y)
    weights = by_class[data.y] if data.classes else np.ones(len(data))
    training = path.risks_by("errors")
    unit = 1.0 if data.classes else training[-1] or 1.0  # so that squared losses cannot overflow
    sums = np.zeros((3, len(path)))
    for fold in range(folds):
        held = fold_of == fold
        grown = fit_one_of(Builder(data.take(np.flatnonzero(~held)), tree.settings), fold, folds, progress)
        fold_path = PruningPath(grown, path.risk)
        by_node = _losses_by_node(grown, data.take(np.flatnonzero(held)), weights[held], unit)
        sums += np.array([fold_path.over_leaves(line) for line in by_node])[:, fold_path.positions(alphas)]
    errors, spread = _mean_and_standard_error(sums, weights)
    return Validation(path, folds, loss_name(tree), alphas, training, errors * unit, spread * unit)


def _losses_by_node(tree: Tree, rows: Dataset, weights: Floats, unit: float) -> Floats:
    """Were each node a leaf: the sums of w × loss, w² × loss and w² × loss² over the rows that reach it."""
    values, parents = tree.values, np.array([node.parent or 0 for node in tree.nodes])
    sums, y = np.zeros((3, len(values))), rows.y
    at = tree.apply(rows.columns, len(rows))
    while len(at):  # every row climbs from its leaf to the root
        weighted = weights * tree.measure.loss(values[at], y) / unit
        for line, amounts in zip(sums, (weighted, weighted * weights, weighted**2), strict=True):
            np.add.at(line, at, amounts)
        below_root = at > 0
        at, y, weights = parents[at[below_root]], y[below_root], weights[below_root]
    return sums


def _mean_and_standard_error(sums: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The mean is Σ w × loss / Σ w, and its standard error is √(Σ w² × (loss - mean)²) / Σ w."""
    mean = np.maximum(sums[0], 0) / weights.sum()
    scatter = sums[2] - 2 * mean * sums[1] + mean**2 * np.square(weights).sum()
    return mean, np.sqrt(np.maximum(scatter, 0)) / weights.sum()


def loss_name(tree: Tree) -> str:
    return f"weighted {tree.measure.loss_name}" if tree.settings.class_weight else tree.measure.loss_name
