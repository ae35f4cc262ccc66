"""The steps of pruning. Each round shows a tree, prices its branches, marks the weakest and collapses it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from cartcore.prune import PruningPath

DETAILS = ("Every branch", "Weakest links", "Sizes only")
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

    def place(self, step: int) -> Place:
        position = int(self._sizes.searchsorted(step, side="right")) - 1
        within = step - self.sizes[position]
        if within == 0:
            return Place(position, "size", 0)
        left = self.sizes[position + 1] - step
        if left > 2:
            return Place(position, "branch", within)
        return Place(position, "weakest" if left == 2 else "collapse", within + left - 3)

    def of(self, step: int) -> dict[str, int]:
        place = self.place(step)
        here = self.sizes[place.position]
        after = self.sizes[min(place.position + 1, len(self.sizes) - 1)]
        before = self.sizes[max(place.position - 1, 0)] if step == here else here
        forward, back = min(step + 1, self.last), max(step - 1, 0)
        return {
            "next-0": forward,
            "back-0": back,
            "next-1": max(after - 2, forward),
            "back-1": here if place.stage in ("branch", "weakest") else back,
            "next-2": after,
            "back-2": before,
            "next-size": after,
            "back-size": before,
            "next-weakest link": self._weakest(place.position + (step >= after - 2)),
            "back-weakest link": self._weakest(place.position - (place.stage != "collapse")),
        }

    def _weakest(self, position: int) -> int:
        """The step that marks that round's weakest link. Beyond the rounds, the nearer end of the story."""
        if position < 0:
            return 0
        return self.sizes[position + 1] - 2 if position + 1 < len(self.sizes) else self.last
