"""The steps of pruning. Each round shows a tree, prices its branches, marks the weakest and collapses it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from cartcore.prune import PruningPath

from ...player.story import Stops

DETAILS = ("Branch", "Weakest link", "Size")
BRANCH, WEAKEST_LINK, SIZE = range(3)
JUMPS = ("size", "weakest link")


@dataclass(frozen=True)
class Place:
    position: int  # of the round's tree on the path
    stage: Literal["size", "branch", "weakest", "collapse"]
    priced: int  # how many of its branches have been priced by now


class PruneMoves:
    def __init__(self, path: PruningPath) -> None:
        branches = path.leaves[:-1] - 1
        self.sizes: list[int] = np.append(0, np.cumsum(branches + 3)).tolist()  # the step of each tree
        self._sizes = np.array(self.sizes)
        self.last: int = self.sizes[-1]
        weakest = [size - 2 for size in self.sizes[1:]]
        rounds = sorted([*self.sizes, *weakest, *(step + 1 for step in weakest)])
        self.stops = Stops(range(self.last + 1)), Stops(rounds), Stops(self.sizes)
        self._weakest = Stops([0, *weakest, self.last])

    def place(self, step: int) -> Place:
        position = int(self._sizes.searchsorted(step, side="right")) - 1
        within = step - self.sizes[position]
        if within == 0:
            return Place(position, "size", 0)
        left = self.sizes[position + 1] - step
        if left > 2:
            return Place(position, "branch", within)
        return Place(position, "weakest" if left == 2 else "collapse", within + left - 3)

    def jumps(self, step: int, detail: int) -> dict[str, int]:
        sizes = self.stops[SIZE]
        return {
            "next-size": sizes.after(step),
            "back-size": sizes.before(step),
            "next-weakest link": self._weakest.after(step),
            "back-weakest link": self._weakest.before(step),
            "skip": (self._weakest.after(step), sizes.after(step), self.last)[detail],
        }
