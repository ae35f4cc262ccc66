"""Grow a tree in stages, each only as far as pruning at some alpha could keep.

A branch cannot save more than the risk of its top node, and it adds at least one leaf. So a node whose risk
is at most alpha is a leaf of the tree pruned at alpha, and need not be split until a lower alpha is wanted.
"""

from collections.abc import Callable

from .builder import Builder, Forced, OpenNode
from .dataset import Dataset
from .errors import RuleError
from .events import LeafMade, NodeSplit, Stop
from .grow import grow
from .prune import node_cost, require_risk
from .search import score_rule
from .settings import Settings
from .tree import Tree

ALL_THE_WAY = -1.0  # an alpha below every risk


class StagedBuilder(Builder):
    def __init__(
        self, data: Dataset, settings: Settings | None, risk: str, forced: Forced | None = None
    ) -> None:
        super().__init__(data, settings, forced)
        require_risk(risk)
        self.risk, self._alpha = risk, ALL_THE_WAY
        self.waiting = [self.root]
        self._events: list[NodeSplit | LeafMade] = []

    def risk_of(self, node: OpenNode) -> float:
        return node_cost(node.summary, self.risk) / self.root.summary.weight

    def grow_down_to(self, alpha: float, report: Callable[[int], None] | None = None) -> None:
        """Until the tree prunes as the full one would above `alpha`. `report` gets a leaf's rows, or 0."""
        self._alpha = ALL_THE_WAY if self.best_first else alpha  # best-first cannot change its order
        tops, self.waiting = self.waiting, []
        for top in tops:
            if self.risk_of(top) <= self._alpha and self._events:
                self.waiting.append(top)
                continue
            for event in grow(self, top):
                if isinstance(event, NodeSplit | LeafMade):
                    self._events.append(event)
                if report:
                    report(event.summary.rows if isinstance(event, LeafMade) else 0)

    def tree(self) -> Tree:
        return Tree.from_events(self, self._events)

    def stop_before_search(self, node: OpenNode) -> Stop | None:
        while answer := self._only_answer(node):
            node.path += answer
        stop = super().stop_before_search(node)
        if stop is None and self.risk_of(node) <= self._alpha:
            self.waiting.append(node)
            return Stop.PRUNED
        return stop

    def _only_answer(self, node: OpenNode) -> str:
        """A fold may have no row on one side of a forced split. Its rows then all go on to the other."""
        if rule := self.forced.get(node.path):
            rows = self.layout.order[node.span]
            try:
                score_rule(self.problem, rule, rows, node.summary)
            except RuleError:
                return "y" if len(self.problem.divide(rule, rows)[0]) else "n"
        return ""


def renumbered(tree: Tree) -> Tree:
    """With the ids that `fit` would have given, which stages do not keep."""
    if tree.settings.max_leaf_nodes:
        return tree
    children = [tree.nodes[child] for node in tree.preorder() for child in node.children]
    return tree.subtree([tree.nodes[0], *children])[0]
