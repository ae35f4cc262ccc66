"""Weakest-link pruning: the trees that minimise risk + alpha × leaves, as alpha rises from 0.

Risk is per training row, as in scikit-learn: a node's cost, or its errors, over the weight of all rows.
"""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Real
from typing import overload

import numpy as np

from .criteria import SummaryArrays
from .errors import SettingsError
from .events import Stop
from .features import Bools, Floats, Ints
from .nodes import STOP_CODES
from .ties import RELATIVE_TOLERANCE, tied
from .tree import Tree, require_tree

RISKS = ("impurity", "errors")


@dataclass(frozen=True, eq=False)
class Links:
    """These are the branches of one subtree, in preorder: one for each node that is still split."""

    nodes: Ints  # ids in the full tree
    leaf_risks: Floats  # were the branch collapsed into one leaf
    branch_risks: Floats  # summed over its present leaves
    leaves: Ints
    costs: Floats  # (leaf risk - branch risk) / (leaves - 1)
    weakest: Bools  # collapsed at the next item

    def ties(self, index: int | Ints, other: int) -> Bools:
        """Say whether the branches at these positions cost the same per leaf."""
        rounding = RELATIVE_TOLERANCE * self.leaf_risks[index] / (self.leaves[index] - 1)
        return tied(self.costs[index], self.costs[other], rounding)


@dataclass(frozen=True)
class Subtree:
    """This is one item of a path: the best tree from its `alpha` up to the next item's."""

    path: "PruningPath" = field(repr=False)
    position: int
    alpha: float
    cp: float
    leaves: int
    risk: float

    @property
    def alive(self) -> Bools:
        """This marks the nodes of the full tree that remain."""
        return self.position < self.path.alive_until

    @property
    def is_leaf(self) -> Bools:
        return self.alive & (self.position >= self.path.split_until)

    @property
    def collapsed(self) -> Ints:
        """These are the nodes of the full tree that this item makes into leaves."""
        return np.flatnonzero(self.is_leaf & (self.path.split_until == self.position) & (self.position > 0))

    @property
    def links(self) -> Links:
        return self.path.links(self.position)

    @cached_property
    def tree(self) -> Tree:
        """Its node i is node `np.flatnonzero(alive)[i]` of the full tree."""
        full, kept = self.path.tree, np.flatnonzero(self.alive)
        arrays = full.arrays.renumbered(kept, np.arange(len(kept)))
        pruned = (full.arrays.is_split & self.is_leaf)[kept]
        arrays.stop[pruned], arrays.forced[pruned] = STOP_CODES[Stop.PRUNED], False
        return replace(full, arrays=arrays)


class PruningPath(Sequence[Subtree]):
    """Item 0 is the tree as grown, and the last is its root alone.

    Branches that save no risk at all go in item 1, whose alpha is then 0 as well. Otherwise alphas rise.
    Nothing is kept per item but a few numbers: each node records the item at which it stops being split.
    """

    def __init__(self, tree: Tree, risk: str = "impurity") -> None:
        self.tree, self.risk = tree, risk
        self.node_risks = node_risks(tree, risk)
        self._savings = savings(tree, self.node_risks)
        alphas, self.split_until = _schedule(tree, *_critical_alphas(tree, self._savings, self.node_risks))
        self.alphas = np.array(alphas)
        self.alive_until = self.split_until[tree.arrays.parent]
        self.alive_until[0] = len(alphas)
        self.cps = self.alphas / (self.node_risks[0] or 1)
        self.leaves = self.over_leaves(np.ones(len(tree.arrays))).astype(np.int64)
        self.risks = self.risks_by(risk)

    def __len__(self) -> int:
        return len(self.alphas)

    @overload
    def __getitem__(self, item: int) -> Subtree: ...
    @overload
    def __getitem__(self, item: slice) -> list[Subtree]: ...
    def __getitem__(self, item: int | slice) -> Subtree | list[Subtree]:
        if isinstance(item, slice):
            return [self[each] for each in range(len(self))[item]]
        at = range(len(self))[item]
        return Subtree(
            self, at, float(self.alphas[at]), float(self.cps[at]), int(self.leaves[at]), float(self.risks[at])
        )

    def positions(self, alphas: Floats) -> Ints:
        """Return the best item for each alpha. Of two that are equally good, the smaller is taken."""
        return self.alphas.searchsorted(alphas * (1 + RELATIVE_TOLERANCE), side="right") - 1

    def at(self, alpha: float) -> Subtree:
        if not isinstance(alpha, Real) or not alpha >= 0:
            raise SettingsError(f"alpha must be a number, 0 or more, not {alpha!r}.")
        return self[int(self.positions(np.array([alpha], dtype=np.float64))[0])]

    def with_at_most(self, leaves: int) -> Subtree:
        """Return the largest tree with at most this many leaves. With 0, it is the tree as grown."""
        return self[int((self.leaves <= leaves).argmax()) if leaves else 0]

    def over_leaves(self, amounts: Floats) -> Floats:
        """Given an amount for each node of the full tree, return the sum over each item's leaves."""
        ever_a_leaf = np.where(self.split_until < self.alive_until, amounts, 0)
        changes = np.bincount(self.split_until, ever_a_leaf, len(self) + 1)
        changes -= np.bincount(self.alive_until, ever_a_leaf, len(self) + 1)
        return changes.cumsum()[:-1]

    def risks_by(self, risk: str) -> Floats:
        """Return each item's risk on the training rows, by either measure."""
        return self.over_leaves(node_risks(self.tree, risk))

    def links(self, position: int) -> Links:
        """Return what each branch of an item would cost to collapse, for each leaf that this removes."""
        item, (order, ends) = self[position], self.tree.branches
        is_leaf = item.is_leaf
        is_split = item.alive & ~is_leaf
        starts = np.flatnonzero(is_split[order])
        nodes, bounds = order[starts], np.column_stack([starts, ends[starts]]).ravel()

        def over_branches(amounts: Floats) -> Floats:
            return np.add.reduceat(np.append(amounts[order], 0), bounds)[::2]

        leaves = over_branches(is_leaf.astype(np.float64)).astype(np.int64)
        branch_risks = over_branches(is_leaf * self.node_risks)
        costs = over_branches(is_split * self._savings) / (leaves - 1)
        weakest = (self.split_until[nodes] == item.position + 1) & (
            self.alive_until[nodes] > item.position + 1
        )
        return Links(nodes, self.node_risks[nodes], branch_risks, leaves, costs, weakest)


def pruning_path(tree: Tree, risk: str = "impurity") -> PruningPath:
    """Return every subtree that is best for some alpha, largest first. Regression has only one risk."""
    return PruningPath(tree, risk)


def prune(tree: Tree, alpha: float, risk: str = "impurity") -> Tree:
    """Return the smallest subtree with the least risk + alpha × leaves."""
    return PruningPath(tree, risk).at(alpha).tree


def node_risks(tree: Tree, risk: str) -> Floats:
    """Return the risk that each node would have as a leaf."""
    require_tree(tree)
    require_risk(risk)
    return np.asarray(leaf_costs(tree.arrays.summaries, risk) / tree.arrays.summaries.weight[0])


def leaf_costs(nodes: SummaryArrays, risk: str) -> Floats:
    """Return each node's risk as a leaf, before it is divided by the weight of all rows."""
    if risk == "errors" and nodes.masses.shape[1] > 1:
        return np.asarray(np.sort(nodes.masses).cumsum(axis=1)[:, -2])
    return nodes.cost


def require_risk(risk: str) -> None:
    if risk not in RISKS:
        raise SettingsError(f"risk must be {' or '.join(RISKS)}, not {risk!r}.")


def savings(tree: Tree, risks: Floats) -> Floats:
    """Return the risk that each node's own split removes: 0 for a leaf, and where it is only rounding."""
    yes, no = tree.arrays.children.T
    saved = risks - risks[yes] - risks[no]
    return np.where(tree.arrays.is_split & (saved > RELATIVE_TOLERANCE * risks), saved, 0.0)


def _critical_alphas(tree: Tree, saved: Floats, risks: Floats) -> tuple[list[float], list[float]]:
    """Return the cost per leaf at which each branch alone collapses, and how far rounding may move it.

    By then, every link below it that costs less has gone. So a branch goes together with just those links
    below it that cost more. Each node passes up a heap of the links below it, dearest first.
    """
    alphas, slack = [0.0] * len(saved), [0.0] * len(saved)
    heaps: dict[int, list[tuple[float, float, int]]] = {}
    splits_up = np.flatnonzero(tree.arrays.is_split)[::-1]
    figures = (array[splits_up].tolist() for array in (*tree.arrays.children.T, saved, risks))
    for node, yes, no, own_saving, risk in zip(splits_up.tolist(), *figures, strict=True):
        smaller, links = heaps.pop(yes, []), heaps.pop(no, [])
        if len(smaller) > len(links):
            smaller, links = links, smaller
        for link in smaller:
            heapq.heappush(links, link)
        saving, splits = own_saving, 1
        while links and -links[0][0] > saving / splits:
            _, more_saving, more_splits = heapq.heappop(links)
            saving, splits = saving + more_saving, splits + more_splits
        heapq.heappush(links, (-saving / splits, saving, splits))
        heaps[node] = links
        alphas[node], slack[node] = saving / splits, RELATIVE_TOLERANCE * risk / splits
    return alphas, slack


def _schedule(tree: Tree, critical: list[float], slack: list[float]) -> tuple[list[float], Ints]:
    """Return the alpha of each item, and for each node the first item in which it is not split."""
    alphas, split_until = [0.0], [0] * len(critical)
    yes, no = tree.arrays.children.T.tolist()
    for weakest in sorted(np.flatnonzero(yes).tolist(), key=critical.__getitem__):
        if split_until[weakest]:
            continue  # it went with a branch above it
        if len(alphas) == 1 or critical[weakest] > alphas[-1] + slack[weakest]:
            alphas.append(critical[weakest])
        branch = [weakest]
        while branch:
            node = branch.pop()
            if yes[node] and not split_until[node]:
                split_until[node] = len(alphas) - 1
                branch += yes[node], no[node]
    return alphas, np.array(split_until)
