"""Which size of tree the user has chosen on the Prune page. Predict and the exports use that tree."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from cartcore.events import Stop
from cartcore.progress import Progress
from cartcore.prune import RISKS, PruningPath, Subtree, pruning_path
from cartcore.settings import Settings
from cartcore.text import counted
from cartcore.tree import Tree
from cartcore.validate import Validation, cross_validate

from .growth import Growth
from .links import Option, one_of, whole_number
from .state import Session

RISK = Option("risk", RISKS[0], one_of(*RISKS))
LEAVES = Option("leaves", 0, whole_number(1, 10**6))  # 0 keeps the tree as grown
# A size that cross-validation picked is kept as its rule, so that it is picked again for another tree.
SIZE_RULE = Option("prune", "", one_of("minimum", "1se"))
FOLDS_RANGE, SEED_RANGE = (2, 20), (0, 9999)
FOLDS = Option("folds", 10, whole_number(*FOLDS_RANGE))
FOLD_SEED = Option("fold_seed", 0, whole_number(*SEED_RANGE))
SIZES = Option("sizes", "", one_of("all"))  # otherwise a large table is validated only until its error turns
_LIMITS = (
    Stop.MAX_DEPTH,
    Stop.MAX_LEAF_NODES,
    Stop.MIN_SAMPLES_SPLIT,
    Stop.MIN_SAMPLES_LEAF,
    Stop.MIN_IMPURITY_DECREASE,
)


class Validating(NamedTuple):
    """How to cross-validate. It is also the key of the result, so that the pages share the work."""

    risk: str
    folds: int = FOLDS.default
    seed: int = FOLD_SEED.default
    sizes: str = SIZES.default

    @classmethod
    def of(cls, session: Session) -> "Validating":
        return cls(session.get(RISK), session.get(FOLDS), session.get(FOLD_SEED), session.get(SIZES))

    def run(
        self, growth: Growth, progress: Progress | None, on_curve: Callable[[Validation], None] | None = None
    ) -> Validation:
        path, early = path_of(growth, self.risk), not self.sizes
        return cross_validate(
            path, growth.data, self.folds, self.seed, progress, stop_early=early, on_curve=on_curve
        )

    def result(self, growth: Growth, progress: Progress | None) -> Validation | None:
        """As `run`, but worked out only once. None if there is only one size to choose from."""
        if len(path_of(growth, self.risk)) == 1:
            return None
        return growth.results.get(self, lambda: self.run(growth, progress))


def path_of(growth: Growth, risk: str) -> PruningPath:
    return growth.results.get(("path", risk), lambda: pruning_path(growth.trace.tree, risk))


def item_in_use(path: PruningPath, leaves: int) -> Subtree:
    """The largest tree on the path with at most this many leaves."""
    return path[int((path.leaves <= leaves).argmax()) if leaves else 0]


def choose_size(session: Session, leaves: int = 0, rule: str = "") -> None:
    session.set(LEAVES, 0 if rule else leaves)
    session.set(SIZE_RULE, rule)


def leaves_chosen(session: Session, validation: Validation | None) -> int:
    """0 for the tree as grown, which also stands in while a rule waits for its validation."""
    rule = session.get(SIZE_RULE)
    if rule and validation:
        return (validation.one_se if rule == "1se" else validation.minimum).leaves
    return session.get(LEAVES)


def chosen_tree(session: Session, growth: Growth, progress: Progress | None = None) -> Tree:
    """The tree that Predict and the exports use."""
    how = Validating.of(session)
    validation = how.result(growth, progress) if session.get(SIZE_RULE) else None
    return tree_in_use(growth, how.risk, leaves_chosen(session, validation))


def tree_in_use(growth: Growth, risk: str, leaves: int) -> Tree:
    if not leaves:
        return growth.trace.tree
    return growth.results.get(("tree", risk, leaves), lambda: item_in_use(path_of(growth, risk), leaves).tree)


def size_text(growth: Growth, leaves: int) -> str:
    """ "8 leaves, as grown", or "3 leaves, pruned from 8"."""
    grown = len(growth.trace.tree.leaves)
    return f"{counted(leaves, 'leaf')}, {'as grown' if leaves == grown else f'pruned from {grown:,}'}"


def is_stopped_early(tree: Tree) -> bool:
    """Whether a limit in the settings kept any leaf from being split."""
    return any(leaf.stop in _LIMITS for leaf in tree.leaves)


def without_limits(settings: Settings) -> Settings:
    """Each of these reasons to stop is named after the setting that causes it."""
    return replace(
        settings, **{stop.name.lower(): getattr(Settings(), stop.name.lower()) for stop in _LIMITS}
    )
