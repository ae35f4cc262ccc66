"""Grow a tree in stages, each only as far as pruning at some alpha could keep.

A branch cannot save more than the risk of its top node, and it adds at least one leaf. So a node whose risk
is at most alpha is a leaf of the tree pruned at alpha, and need not be split until a lower alpha is wanted.
"""

from collections.abc import Callable, Sequence

import numpy as np

from .builder import Builder, Forced
from .errors import RuleError
from .events import LeavesMade, Stop
from .features import Bools, Ints
from .frontier import quickest_frontier
from .grow import grow
from .nodes import STOP_CODES
from .prune import leaf_costs, require_risk
from .search import Problem, score_rule

ALL_THE_WAY = -1.0  # an alpha below every risk


class StagedBuilder(Builder):
    """A node that waits for a later stage is a leaf meanwhile, as if it had been pruned."""

    def __init__(
        self, problem: Problem, risk: str, forced: Forced | None = None, samples: Sequence[Ints] = ()
    ) -> None:
        super().__init__(problem, forced, samples)
        require_risk(risk)
        self.risk, self._alpha = risk, ALL_THE_WAY
        self.nodes.stop[self.roots] = STOP_CODES[Stop.PRUNED]

    @property
    def waiting(self) -> Ints:
        return np.flatnonzero(self.nodes.stop == STOP_CODES[Stop.PRUNED])

    def grow_down_to(self, alpha: float, report: Callable[[int], None] | None = None) -> None:
        """Grow until the trees prune as the full ones would above `alpha`. `report` gets new leaves' rows."""
        self._alpha = ALL_THE_WAY if self.best_first else alpha  # best-first cannot change its order
        for event in grow(self, quickest_frontier(self, self.waiting)):
            if report:
                report(int(self.sizes(event.nodes).sum()) if isinstance(event, LeavesMade) else 0)

    def stops_before_search(self, nodes: Ints) -> Ints:
        stops = super().stops_before_search(nodes)
        stops[(stops == 0) & self._can_wait(nodes)] = STOP_CODES[Stop.PRUNED]
        return stops

    def _can_wait(self, nodes: Ints) -> Bools:
        root_weights = self.nodes.summaries.weight[self.states.tree[nodes]]
        return np.asarray(leaf_costs(self.nodes.summaries[nodes], self.risk) / root_weights <= self._alpha)

    def note_path(self, node: int, path: str) -> None:
        while answer := self._only_answer(node, path):
            path += answer
            self.nodes.depth[node] += 1
        super().note_path(node, path)

    def _only_answer(self, node: int, path: str) -> str:
        """A fold may have no row on one side of a forced split. Its rows then all go on to the other."""
        if rule := self.forced.get(path):
            rows = self.rows(node)
            try:
                score_rule(self.problem, rule, rows, self.nodes.summaries.summary(node))
            except RuleError:
                return "y" if len(self.problem.divide(rule, rows)[0]) else "n"
        return ""
