"""Which size of tree the user has chosen on the Prune page. Predict and the exports use that tree."""

from cartcore.prune import RISKS, PruningPath, pruning_path
from cartcore.tree import Tree

from .links import Option, one_of, whole_number
from .workspace import Growth

RISK = Option("risk", RISKS[0], one_of(*RISKS))
LEAVES = Option("leaves", 0, whole_number(1, 10**6), of_tree=True)  # 0 keeps the tree as grown


def path_of(growth: Growth, risk: str) -> PruningPath:
    return growth.result(("path", risk), lambda: pruning_path(growth.trace.tree, risk))


def tree_in_use(growth: Growth, risk: str, leaves: int) -> Tree:
    """The largest tree on the path with at most this many leaves."""
    if not leaves:
        return growth.trace.tree
    return next(item for item in path_of(growth, risk) if item.leaves <= leaves).tree
