"""How a tree, and the groups to act on, fare on rows that it was not grown on."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from .dataset import Dataset
from .evaluate import ClassMetrics, Metrics, RegressionMetrics, evaluate
from .folds import fold_trees, make_folds
from .groups import Groups, Reach, Tally
from .margins import wilson_interval
from .prune import PruningPath, Subtree
from .sampling import deal_folds
from .stages import ALL_THE_WAY

FOLDS = 10


@dataclass(frozen=True, eq=False)
class Outcome:
    """What the chosen groups hold of some rows, and how well the tree and always guessing predict them."""

    chosen: Reach
    model: Metrics
    baseline: Metrics

    @property
    def finds_the_class(self) -> bool:
        """Say whether the chosen groups' rate is above the average by more than its margin."""
        rate, lift = self.chosen.mean, self.chosen.lift
        low, _ = wilson_interval(np.array(rate), np.array(self.chosen.rows))
        return bool(lift > 1 and low > rate / lift)


def outcome_on(data: Dataset, groups: Groups, count: int) -> Outcome:
    """Measure the tree and its first `count` groups on these rows."""
    return _pooled([(data, groups, count)])


def cross_validated_outcome(item: Subtree, data: Dataset, groups: Groups, count: int) -> Outcome:
    """Measure each fold by a tree that is grown on the other folds, and pruned as `item` is.

    That tree has groups of its own. Its first ones are chosen, up to the same share of its training rows.
    """
    return _pooled(_folds(item, data, groups, groups.tally.top(count).row_share))


def _folds(
    item: Subtree, data: Dataset, groups: Groups, share: float
) -> Iterator[tuple[Dataset, Groups, int]]:
    path, alpha = item.path, ALL_THE_WAY
    if item.position:
        is_root = item.position == len(path) - 1
        alpha = math.inf if is_root else math.sqrt(item.alpha) * math.sqrt(path.alphas[item.position + 1])
    fold_of = deal_folds(data, FOLDS, 0)
    for fold, (grown, rows) in enumerate(fold_trees(make_folds(path, data, fold_of), alpha)):
        tree = PruningPath(grown, path.risk).at(alpha).tree if item.position else grown
        ranked = Groups(tree, data.take(np.flatnonzero(fold_of != fold)), groups.of)
        yield rows, ranked, ranked.count_holding(share)


def _pooled(parts: Iterable[tuple[Dataset, Groups, int]]) -> Outcome:
    rows, sums, has_negatives = np.zeros(2, dtype=np.int64), np.zeros(2), False  # the chosen, then the rest
    models, baselines = [], []
    for data, groups, count in parts:
        tally, found = groups.tally_of(data), evaluate(groups.tree, data)
        rows += [each.sum() for each in np.split(tally.rows, [count])]
        sums += [each.sum() for each in np.split(tally.sums, [count])]
        has_negatives |= tally.has_negatives
        models.append(found.model)
        baselines.append(found.baseline)
    return Outcome(Tally(rows, sums, has_negatives).top(1), _joined(models), _joined(baselines))


def _joined(parts: list[Metrics]) -> Metrics:
    if classes := [each for each in parts if isinstance(each, ClassMetrics)]:
        return ClassMetrics(classes[0].classes, np.sum([each.confusion for each in classes], axis=0))
    pairs = [(each.actual, each.predicted) for each in parts if isinstance(each, RegressionMetrics)]
    return RegressionMetrics(*np.concatenate(pairs, axis=1))
