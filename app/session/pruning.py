"""Which size of tree the user has chosen on the Prune page. Predict and the exports use that tree."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cartcore.events import Stop
from cartcore.folds import LOSSES
from cartcore.progress import Progress
from cartcore.prune import RISKS, PruningPath, pruning_path
from cartcore.settings import Settings
from cartcore.text import counted
from cartcore.tree import Tree
from cartcore.validate import Validation, cross_validate

from .growth import Growth
from .links import Option, one_of, whole_number
from .state import Session
from .view import View

RISK = Option("risk", RISKS[0], one_of(*RISKS))
LOSS = Option("loss", LOSSES[0], one_of(*LOSSES))
LEAVES = Option("leaves", 0, whole_number(1, 10**6))  # 0 keeps the tree as grown
# A size that cross-validation picked is kept as its rule, so that it is picked again for another tree.
SIZE_RULE = Option("prune", "", one_of("minimum", "1se"))
FOLDS_RANGE, SEED_RANGE = (2, 20), (0, 9999)
FOLDS = Option("folds", 10, whole_number(*FOLDS_RANGE))
FOLD_SEED = Option("fold_seed", 0, whole_number(*SEED_RANGE))
SIZES = Option("sizes", "", one_of("all"))  # otherwise a large table is validated only until its error turns
VALIDATION_OPTIONS = (RISK, LOSS, FOLDS, FOLD_SEED, SIZES)
TREE_OPTIONS = (*VALIDATION_OPTIONS, LEAVES, SIZE_RULE)  # together they decide which tree is in use
_LIMITS = (
    Stop.MAX_DEPTH,
    Stop.MAX_LEAF_NODES,
    Stop.MIN_SAMPLES_SPLIT,
    Stop.MIN_SAMPLES_LEAF,
    Stop.MIN_IMPURITY_DECREASE,
)


class Validating(NamedTuple):
    """This says how to cross-validate. It is also the key of the result, so that the pages share the work."""

    risk: str
    loss: str
    folds: int
    seed: int
    sizes: str

    @classmethod
    def of(cls, view: View) -> "Validating":
        return cls(view.get(RISK), view.get(LOSS), view.get(FOLDS), view.get(FOLD_SEED), view.get(SIZES))

    def path(self, growth: Growth) -> PruningPath:
        return growth.results.get(("path", self.risk), lambda: pruning_path(growth.trace.tree, self.risk))

    def curves(self, growth: Growth) -> list[Validation]:
        """Return the results on the way, which the work adds to."""
        return growth.results.get(("curves", self), list)

    def result(self, growth: Growth, progress: Progress | None) -> Validation | None:
        """Return the validation, or None if there is only one size to choose from."""
        path, curves = self.path(growth), self.curves(growth)
        if len(path) == 1:
            return None
        validate = partial(
            cross_validate,
            path,
            growth.data,
            self.folds,
            self.seed,
            loss=self.loss,
            stop_early=not self.sizes,
        )
        found = growth.results.work_out(self, lambda told: validate(told, on_curve=curves.append), progress)
        curves.clear()
        return found


def choose_size(session: Session, leaves: int = 0, rule: str = "") -> None:
    session.set(LEAVES, 0 if rule else leaves)
    session.set(SIZE_RULE, rule)


def leaves_chosen(options: Session | View, validation: Validation | None) -> int:
    """0 for the tree as grown, which also stands in while a rule waits for its validation."""
    rule = options.get(SIZE_RULE)
    if rule and validation:
        return (validation.one_se if rule == "1se" else validation.minimum).leaves
    return options.get(LEAVES)


def chosen_tree(view: View, progress: Progress | None = None) -> Tree:
    """Return the tree that Predict and the exports use. The view's page has the `TREE_OPTIONS`."""
    growth, how = view.growth(progress), Validating.of(view)
    leaves = leaves_chosen(view, how.result(growth, progress) if view.get(SIZE_RULE) else None)
    if not leaves:
        return growth.trace.tree
    return growth.results.get(("tree", how.risk, leaves), lambda: how.path(growth).with_at_most(leaves).tree)


def is_picked_by_hand(view: View) -> bool:
    """Say whether the user, who can see the held-out error, chose the tree's size or a split."""
    return bool(view.choices.forced or (view.get(LEAVES) and not view.get(SIZE_RULE)))


def judge_by_brier_score(session: Session) -> None:
    """The risk changes too, since pruning on errors would drop every branch that only sharpens a rate."""
    session.set(LOSS, "brier")
    session.set(RISK, "impurity")


def size_text(growth: Growth, leaves: int) -> str:
    """ "8 leaves, as grown", or "3 leaves, pruned from 8"."""
    grown = growth.trace.tree.leaf_count
    return f"{counted(leaves, 'leaf')}, {'as grown' if leaves == grown else f'pruned from {grown:,}'}"


def is_stopped_early(tree: Tree) -> bool:
    """Say whether a limit in the settings kept any leaf from being split."""
    return any(leaf.stop in _LIMITS for leaf in tree.leaves)


def without_limits(settings: Settings) -> Settings:
    """Each of these reasons to stop is named after the setting that causes it."""
    return replace(
        settings, **{stop.name.lower(): getattr(Settings(), stop.name.lower()) for stop in _LIMITS}
    )
