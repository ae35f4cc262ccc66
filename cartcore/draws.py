"""The random draws of a forest's tree. They depend on the seed, the tree and the node alone.

So a tree is the same whether it grows alone, step by step, or together with the rest of its forest.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .features import Bools, Ints

Seeds = NDArray[Any]  # unsigned, of 64 bits


@dataclass(frozen=True)
class Draws:
    """What chance gives to tree number `tree`: its rows, and `features` of the features at each node."""

    seed: int
    tree: int
    features: int

    def rows(self, count: int) -> Ints:
        """Draw `count` of as many rows with replacement, and return them in order."""
        drawn = np.random.default_rng([self.seed, self.tree]).integers(count, size=count)
        return np.arange(count).repeat(np.bincount(drawn, minlength=count))

    @property
    def root_seed(self) -> Seeds:
        return np.random.SeedSequence([self.seed, self.tree, 1]).generate_state(1, np.uint64)


def child_seeds(seeds: Seeds) -> Seeds:
    """Return the seeds of each node's yes child and no child."""
    return _scrambled(seeds[:, None] + np.array([1, 2], dtype=np.uint64))


def drawn_features(seeds: Seeds, drawn: int, features: int) -> Bools:
    """Mark `drawn` features for each node. Every feature gets a ticket, and the lowest tickets win."""
    tickets = _scrambled(seeds[:, None] + np.arange(3, features + 3, dtype=np.uint64))
    return np.asarray(tickets <= np.sort(tickets, axis=1)[:, drawn - 1 : drawn])


def _scrambled(numbers: Seeds) -> Seeds:
    """This is SplitMix64's mixing step. Different numbers always give different results."""
    mixed = numbers * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed ^= mixed >> np.uint64(shift)
        mixed *= np.uint64(factor)
    return np.asarray(mixed ^ (mixed >> np.uint64(31)))
