"""Which features matter: in one tree, and on average over a forest of trees grown on resampled rows."""

import math
from dataclasses import dataclass

import numpy as np

from .builder import Builder
from .dataset import Dataset
from .errors import SettingsError
from .features import Bools, Floats, Ints
from .progress import Progress, fit_one_of
from .prune import node_risks, savings
from .sampling import require_whole, seeded
from .settings import Settings
from .tree import Tree


@dataclass(frozen=True, eq=False)
class Importance:
    """A split's *decrease* is its gain per row, times its node's share of all rows."""

    features: tuple[str, ...]
    decreases: Floats  # summed for each feature
    splits: tuple[tuple[tuple[int, float], ...], ...]  # for each feature: (node, decrease), largest first

    @property
    def shares(self) -> Floats:
        return _shares(self.decreases)


@dataclass(frozen=True, eq=False)
class Forest:
    """What is kept of a forest: a few numbers for each tree."""

    features: tuple[str, ...]
    features_per_split: int
    tree_decreases: Floats  # [tree, feature]
    root_wins: Ints  # for each feature, the trees whose first question is about it
    root_draws: Ints  # and those in which it had the chance

    @property
    def trees(self) -> int:
        return len(self.tree_decreases)

    @property
    def decreases(self) -> Floats:
        """The mean decrease in impurity."""
        return np.asarray(self.tree_decreases.mean(axis=0))

    @property
    def shares(self) -> Floats:
        return _shares(self.decreases)


def importance(tree: Tree) -> Importance:
    """Features come in column order. Only the split that was made earns credit, never a surrogate."""
    saved = savings(tree, node_risks(tree, "impurity"))
    splits: dict[str, list[tuple[int, float]]] = {feature.name: [] for feature in tree.features}
    for node in np.argsort(-saved, kind="stable").tolist():
        if split := tree.nodes[node].split:
            splits[split.rule.feature].append((node, float(saved[node])))
    totals = np.array([math.fsum(decrease for _, decrease in made) for made in splits.values()])
    return Importance(tuple(splits), totals, tuple(tuple(made) for made in splits.values()))


def grow_forest(
    data: Dataset,
    settings: Settings | None = None,
    trees: int = 100,
    features_per_split: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Forest:
    """Each tree gets rows drawn with replacement, and each of its nodes a fresh draw of features."""
    require_whole("trees", trees, least=1)
    names, random = tuple(data.columns), seeded(seed)
    drawn = _features_per_split(data, features_per_split)
    draws: list[Bools] = []

    def draw_features() -> Bools:
        draws.append(random.permutation(len(names)) < drawn)
        return draws[-1]

    decreases = []
    root_wins, root_draws = np.zeros((2, len(names)), dtype=np.int64)
    for done in range(trees):
        sample = data.take(np.sort(random.integers(len(data), size=len(data))))
        tree = fit_one_of(Builder(sample, settings, draw_features=draw_features), done, trees, progress)
        decreases.append(importance(tree).decreases)
        if root_split := tree.nodes[0].split:
            root_wins[names.index(root_split.rule.feature)] += 1
        if draws:
            root_draws += draws[0]
        draws.clear()
    return Forest(names, drawn, np.array(decreases), root_wins, root_draws)


def _features_per_split(data: Dataset, given: int | None) -> int:
    """By default the usual choice: the square root of the features for classes, a third for regression."""
    count = len(data.features)
    if given is None:
        return max(1, math.isqrt(count) if data.classes else count // 3)
    require_whole("features_per_split", given, least=1)
    if given > count:
        raise SettingsError(f"features_per_split must be at most {count}, the number of features.")
    return given


def _shares(decreases: Floats) -> Floats:
    """Scaled to sum to 1, or all 0 where no split gains anything."""
    return np.asarray(decreases / (decreases.sum() or 1))
