"""Choose a size of tree by k-fold cross-validation, as Breiman, Friedman, Olshen and Stone describe."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from . import limits
from .dataset import Dataset
from .errors import DataError
from .features import Floats, Ints
from .folds import LOSSES, Folds, Losses, brier_scores, fold_trees, is_brier, make_folds
from .progress import Progress
from .prune import PruningPath, Subtree
from .sampling import deal_folds
from .search import Problem
from .settings import Settings
from .stages import ALL_THE_WAY, StagedBuilder
from .ties import RELATIVE_TOLERANCE, as_low_as
from .tree import Tree

BRIER_SCORE = "Brier score"
FEW_ROWS = 2000  # up to here it is quick to try every size
FIRST_CP = 1 / 256
LEAST_LEAVES_TRIED = 100
FLAT_FROM = 8  # an error that has not turned at this many times the minimum's leaves is rising slowly


@dataclass(frozen=True, eq=False)
class Validation:
    """Each array has one entry for each item of `path`. The items before `first` were not tried: NaN."""

    path: PruningPath
    folds: int
    loss: str
    alphas: Floats  # at which the folds' trees were pruned; infinite for the root alone
    training_errors: Floats
    errors: Floats
    standard_errors: Floats
    first: int = 0

    @property
    def minimum(self) -> Subtree:
        """This tree has the lowest cross-validated error. Of equals, it is the smallest."""
        return self._smallest_within(float(np.nanmin(self.errors)))

    @property
    def one_se_limit(self) -> float:
        best = self.minimum.position
        return float(self.errors[best] + self.standard_errors[best])

    @property
    def one_se(self) -> Subtree:
        """This is the smallest tree whose error is within one standard error of the lowest."""
        return self._smallest_within(self.one_se_limit)

    @property
    def hides_rare_class(self) -> bool:
        """Counting errors may pick the root alone, where the Brier score could still find a tree."""
        tree = self.path.tree
        return (
            bool(tree.classes) and self.loss == loss_name(tree) and self.one_se.leaves == 1 < len(self.path)
        )

    @property
    def is_settled(self) -> bool:
        """This is false for a result on the way, whose minimum a larger tree may yet beat."""
        return self.first == 0 or self.has_turned

    @property
    def has_turned(self) -> bool:
        """It has turned once a tree with twice the minimum's leaves is two standard errors worse."""
        best = self.minimum
        if self.path.leaves[self.first] < max(2 * best.leaves, LEAST_LEAVES_TRIED):
            return False
        return bool(self.errors[self.first] > self.one_se_limit + self.standard_errors[best.position])

    def _smallest_within(self, limit: float) -> Subtree:
        rounding = RELATIVE_TOLERANCE * np.nanmax(self.errors)
        return self.path[int(np.flatnonzero(as_low_as(self.errors, limit, rounding))[-1])]


def cross_validate(
    path: PruningPath,
    data: Dataset,
    folds: int = 10,
    seed: int = 0,
    progress: Progress | None = None,
    *,
    loss: str = LOSSES[0],
    stop_early: bool = False,
    on_curve: Callable[[Validation], None] | None = None,
) -> Validation:
    """`data` is what the path's tree was grown on. The folds use its settings and its forced splits.

    `loss="brier"` judges the class shares that a tree predicts, where "errors" counts its wrong answers. That
    suits a rare class, which may be the majority in no leaf.

    With `stop_early`, a large table is validated from small trees upwards, until the error has clearly
    turned. `on_curve` is given each result before the last.
    """
    if not isinstance(path, PruningPath) or not isinstance(data, Dataset):
        raise DataError("Cross-validation needs a pruning_path(tree), and the Dataset that the tree grew on.")
    tree, fold_of = path.tree, deal_folds(data, folds, seed)
    if (len(data), data.target, data.task) != (tree.nodes[0].summary.rows, tree.target, tree.task):
        raise DataError("Cross-validation needs the same rows that the tree was grown on.")
    if stop_early and _stages_pay(data, folds):
        return _upwards(lambda _: path, data, fold_of, loss, progress, on_curve)
    return _every_size(path, data, fold_of, loss, progress)


def fit_and_validate(
    data: Dataset,
    settings: Settings | None = None,
    risk: str = "impurity",
    folds: int = 10,
    seed: int = 0,
    *,
    loss: str = LOSSES[0],
) -> Validation:
    """Do as `cross_validate` does with `stop_early`, but grow the tree only as far as it is validated."""
    builder, fold_of = StagedBuilder(Problem(data, settings), risk), deal_folds(data, folds, seed)

    def path_down_to(alpha: float) -> PruningPath:
        builder.grow_down_to(alpha)
        return PruningPath(builder.trees()[0], risk)

    if _stages_pay(data, folds):
        return _upwards(path_down_to, data, fold_of, loss, None, None)
    return _every_size(path_down_to(ALL_THE_WAY), data, fold_of, loss, None)


def held_out_errors(path: PruningPath, training: Dataset, held_out: Dataset, loss: str = LOSSES[0]) -> Floats:
    """Return each item's error on rows from `hold_out`, measured as cross-validation measures it."""
    losses = Losses(path.tree, training, loss)
    return losses.errors(losses.sums(path, held_out), held_out)[0]


def training_errors(path: PruningPath, loss: str = LOSSES[0]) -> Floats:
    """Return each item's error on the rows that it was grown on."""
    tree = path.tree
    if not is_brier(tree, loss):
        return path.risks_by("errors")
    weights = tree.arrays.summaries.weight
    return path.over_leaves((tree.shares * brier_scores(tree)).sum(axis=1) * weights / weights[0])


def loss_name(tree: Tree, loss: str = LOSSES[0]) -> str:
    name = BRIER_SCORE if is_brier(tree, loss) else tree.measure.loss_name
    return f"weighted {name}" if tree.settings.class_weight else name


def _stages_pay(data: Dataset, folds: int) -> bool:
    """Stages keep every fold's tree in memory at once, so the largest tables go a few at a time."""
    return len(data) > FEW_ROWS and folds * len(data) * len(data.features) <= limits.MAX_CELLS


def _every_size(
    path: PruningPath, data: Dataset, fold_of: Ints, loss: str, progress: Progress | None
) -> Validation:
    rows, settled = int(fold_of.max()) * len(data), 0  # each row is in every fold's tree but one

    def report(rows_in_leaf: int) -> None:
        nonlocal settled
        settled += rows_in_leaf
        if progress:
            progress(settled / rows)

    return _validate(path, data, make_folds(path, data, fold_of), loss, ALL_THE_WAY, report)


def _upwards(
    path_down_to: Callable[[float], PruningPath],
    data: Dataset,
    fold_of: Ints,
    loss: str,
    progress: Progress | None,
    on_curve: Callable[[Validation], None] | None,
) -> Validation:
    """Halve alpha, and grow every fold's tree that much further, until the error turns or the trees end."""
    top = path_down_to(math.inf)
    folds, alpha = list(make_folds(top, data, fold_of)), float(top.node_risks[0]) * FIRST_CP

    builders = [builder for builder, _ in folds]

    def report(_: int) -> None:
        if progress:  # the end is not known, so this is the way along a log scale of sizes
            progress(math.log(2 * builders[-1].leaves[-1] - 1) / math.log(2 * len(data)))

    next_look = 0.0  # a look at the errors takes time too, so it waits for the trees to have this many nodes
    while alpha > top.node_risks[0] * RELATIVE_TOLERANCE:
        for builder in builders:
            builder.grow_down_to(alpha, report)
        waiting, nodes = builders[0].waiting, 2 * builders[0].leaves[0] - 1  # the first fold speaks for all
        if builders[0].sizes(waiting[builders[0].states.tree[waiting] == 0]).sum() <= FEW_ROWS:
            break
        if nodes >= next_look:
            found = _validate(path_down_to(alpha), data, folds, loss, alpha, report)
            if found.has_turned:
                return found
            if on_curve:
                on_curve(found)
            is_flat = found.path.leaves[found.first] > FLAT_FROM * found.minimum.leaves
            next_look = nodes * (3 if is_flat else 1.4)
        alpha /= 2
    return _validate(path_down_to(ALL_THE_WAY), data, folds, loss, ALL_THE_WAY, report)


def _validate(
    path: PruningPath,
    data: Dataset,
    folds: Iterable[Folds],
    loss: str,
    alpha: float,
    report: Callable[[int], None],
) -> Validation:
    """Return the errors of the items whose alphas are above `alpha`, and always of the root alone."""
    alphas = np.append(np.sqrt(path.alphas[:-1]) * np.sqrt(path.alphas[1:]), np.inf)
    first = min(int(path.alphas.searchsorted(alpha, side="right")), len(path) - 1)
    losses, sums = Losses(path.tree, data, loss), np.zeros((3, len(path)))
    count = 0
    for tree, rows in fold_trees(folds, alpha, report):
        fold_path = PruningPath(tree, path.risk)
        sums += losses.sums(fold_path, rows)[:, fold_path.positions(alphas)]
        count += 1
    sums[:, :first] = np.nan
    errors, spread = losses.errors(sums, data)
    return Validation(
        path, count, loss_name(path.tree, loss), alphas, training_errors(path, loss), errors, spread, first
    )
