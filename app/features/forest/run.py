"""A forest or a boosted model, as it grows in the background. Of each tree it keeps only what is drawn."""

import heapq
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from cartcore.errors import CartError
from cartcore.features import Floats
from cartcore.forest import importance
from cartcore.progress import Progress
from cartcore.tree import Tree

from ...player.priority import give_way
from ...results import bytes_of
from ...session.background import Job
from .ensembles import Ensemble, EnsembleErrors
from .grid import Grid, Surfaces, grid_for

MOST_SPLITS_KEPT = 70
POLL_SECONDS = 0.01


@dataclass(frozen=True)
class AddedTree:
    """This is one tree, and how the whole stands once it is added."""

    top: Tree  # its largest splits
    leaves: int  # of the whole tree
    decreases: Floats  # for each feature, in the whole tree
    errors: EnsembleErrors
    rows: Floats  # see `Standing`
    surfaces: Surfaces | None


class Run:
    """`rounds` fills for as long as anyone waits on it, and carries on when someone comes back."""

    def __init__(self, ensemble: Ensemble, trees: int) -> None:
        self.ensemble, self.data, self.trees = ensemble, ensemble.data, trees
        self.grid = grid_for(ensemble)
        self.rounds: list[AddedTree] = []
        self.added_bytes = 0
        self.failure = ""  # why it will never be finished
        self._coming = _rounds(ensemble, self.grid, trees)
        self._job: Job[None] | None = None
        self._growing, self._starting = threading.Lock(), threading.Lock()

    @property
    def finished(self) -> bool:
        return len(self.rounds) == self.trees

    @property
    def tree_decreases(self) -> Floats:
        return np.array([added.decreases for added in self.rounds])

    def wait_for(self, trees: int, seconds: float) -> None:
        """Keep it growing in the background, and wait until it has so many trees, or for so long."""
        with self._starting:
            if self._job is None or self._job.abandoned:
                self._job = Job(lambda progress: self.grow_to(self.trees, progress))
        deadline = time.monotonic() + seconds
        while not self._job.wait(0) and len(self.rounds) < trees and time.monotonic() < deadline:
            time.sleep(POLL_SECONDS)
        self._job.result()  # raises what went wrong

    def grow_to(self, trees: int, progress: Progress | None = None) -> None:
        """Grow it on this thread. `progress` is called only between trees, so stopping loses nothing."""
        while len(self.rounds) < trees and not self.failure:
            give_way()
            if progress:
                progress(len(self.rounds) / trees)
            with self._growing:
                if len(self.rounds) < trees and not self.failure:
                    self._add_tree()

    def _add_tree(self) -> None:
        try:
            added = next(self._coming)
        except CartError as error:
            self.failure = str(error)
            return
        self.added_bytes += bytes_of(added)
        self.rounds.append(added)
        if self.finished:
            self._coming = iter(())  # this frees the last whole trees, and the count of the votes


def _rounds(ensemble: Ensemble, grid: Grid | None, trees: int) -> Iterator[AddedTree]:
    for tree, standing in ensemble.grow(trees):
        decreases, surfaces = importance(tree).decreases, grid.add(tree) if grid else None
        yield AddedTree(top_of(tree), tree.leaf_count, decreases, standing.errors, standing.rows, surfaces)


def top_of(tree: Tree, splits: int = MOST_SPLITS_KEPT) -> Tree:
    """Return the tree with only its splits that have most rows. A branch that is cut off has no `stop`."""
    kept, waiting = [], [(0, 0)]
    while waiting:
        node = tree.nodes[heapq.heappop(waiting)[1]]
        if node.children and splits:
            splits -= 1
            for child in node.children:
                heapq.heappush(waiting, (-tree.nodes[child].summary.rows, child))
        elif node.children:
            node = node.as_leaf()
        kept.append(node)
    return tree.subtree(kept)[0]
