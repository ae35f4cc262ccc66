"""The tree panel while a tree is pruned."""

from collections.abc import Callable
from functools import cached_property, lru_cache

import numpy as np

from cartcore.features import Ints
from cartcore.prune import PruningPath, Subtree
from cartcore.tree import Node

from ...display.figures.tree import Look, TreePicture
from ...display.markup import Part
from ...display.panel import Panel
from .skeleton import MOST_NODES, Skeleton

ALWAYS_IN_VIEW = 4  # leaves
CLOSE_UP_AT = 2 / 3


class PrunedPicture:
    """Nodes keep their places through every collapse.

    What is left of a wide tree would end up too far apart to see, so between rounds the gaps are closed
    whenever another third of the leaves has gone.
    """

    def __init__(self, path: PruningPath) -> None:
        self.path, self.bases = path, [0]
        leaves = path.leaves.tolist()
        for position in range(1, len(path)):
            base = self.bases[-1]
            roomy = leaves[base] > ALWAYS_IN_VIEW and leaves[position] <= CLOSE_UP_AT * leaves[base]
            self.bases.append(position if roomy else base)
        self._laid_out: Callable[[int], tuple[TreePicture, Ints]] = lru_cache(4)(self._lay_out)

    def _lay_out(self, base: int) -> tuple[TreePicture, Ints]:
        """A picture of that tree of the path, and its nodes' ids in the full tree."""
        item = self.path[base]
        return TreePicture(item.tree if base else self.path.tree), np.flatnonzero(item.alive)

    @cached_property
    def _skeleton(self) -> Skeleton:
        return Skeleton(self._laid_out(0)[0])

    def whole(self, item: Subtree, steps: Ints) -> Panel:
        """All of a large tree at once. Here no node ever moves."""
        cut = 2 * item.leaves - 1 > MOST_NODES
        aside = f"its {MOST_NODES} largest nodes" if cut else "leaves are coloured by their prediction"
        return {"aside": aside, "figure": Part(self._skeleton.figure(item.alive, item.is_leaf, steps))}

    def panel(self, item: Subtree, placed_as: int, focus: int, restyle: Callable[[int, Look], Look]) -> Panel:
        """`item`, with its nodes where they stand in round `placed_as`. Ids are those of the full tree."""
        picture, ids = self._laid_out(self.bases[placed_as])
        is_leaf = item.is_leaf

        def look(node: Node) -> Look:
            number = int(ids[node.id])
            seen = picture.finished_look(node)
            if node.children and is_leaf[number]:
                seen = picture.leaf_look(node, "pruned")
            return restyle(number, seen)

        return picture.panel(item.alive[ids], look, int(ids.searchsorted(focus)))
