"""A draft of an exercise: points on a grid, cut into the leaves that its tree is meant to have.

A draft is judged in whole numbers and fractions, so that rounding cannot change which one a seed keeps.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from .draws import ExerciseDraws

Point = tuple[int, int]
Group = tuple[Point, ...]  # the rows of a node, or of one side of a cut
Targets = Mapping[Point, int]  # a number for each point; two classes are 0 and 1
LARGEST_VALUE = 12
# A clear winner is ahead of the next candidate by this share of its own gain, and of the node's impurity.
LEAD_IN_GAIN, LEAD_IN_IMPURITY = Fraction(1, 5), Fraction(1, 20)


@dataclass(frozen=True)
class Cut:
    node: Group
    axis: int
    yes: Group
    no: Group

    def gain(self, targets: Targets) -> Fraction:
        """Return the fall in RSS. With classes of 0 and 1, the fall in Gini is in proportion to it."""
        yes, no = len(self.yes), len(self.no)
        gap = _total(targets, self.yes) * no - _total(targets, self.no) * yes
        return Fraction(gap**2, yes * no * (yes + no))


@dataclass(frozen=True)
class Sketch:
    cuts: list[Cut]
    leaves: list[Group]

    @cached_property
    def candidates(self) -> list[Cut]:
        """Return all the candidates that a student has to score."""
        return [candidate for cut in self.cuts for candidate in _cuts_of(cut.node)]

    def targets(self, of_leaves: Sequence[int]) -> Targets:
        return {point: target for leaf, target in zip(self.leaves, of_leaves, strict=True) for point in leaf}

    def has_clear_winners(self, targets: Targets) -> bool:
        return all(_wins_clearly(cut, targets) for cut in self.cuts)

    def has_round_means(self, targets: Targets) -> bool:
        """A node's mean is whole, and that of a candidate's side has at most one decimal."""
        sides = (side for cut in self.candidates for side in (cut.yes, cut.no))
        return all(_total(targets, cut.node) % len(cut.node) == 0 for cut in self.cuts) and all(
            10 * _total(targets, side) % len(side) == 0 for side in sides
        )


def draw_points(draws: ExerciseDraws, rows: int, values: int) -> Group:
    """Draw different points, which have `values` different values of each feature."""

    def column() -> list[int]:
        each_once = draws.some_of(range(1, LARGEST_VALUE + 1), values)
        return draws.shuffled(each_once + draws.some_of(each_once * 2, rows - values))

    while True:
        points = set(zip(column(), column(), strict=True))
        if len(points) == rows:
            return tuple(sorted(points))


def draw_sketch(draws: ExerciseDraws, points: Group, splits: int) -> Sketch:
    cuts, leaves = [], [points]
    for _ in range(splits):
        at = draws.one_of([at for at, leaf in enumerate(leaves) if len(leaf) > 2])
        cuts.append(draws.one_of(_cuts_of(leaves[at])))
        leaves[at : at + 1] = cuts[-1].yes, cuts[-1].no
    return Sketch(cuts, leaves)


@lru_cache(maxsize=128)
def _cuts_of(node: Group) -> list[Cut]:
    return [
        Cut(node, axis, tuple(p for p in node if p[axis] <= value), tuple(p for p in node if p[axis] > value))
        for axis in (0, 1)
        for value in sorted({point[axis] for point in node})[:-1]
    ]


def _wins_clearly(cut: Cut, targets: Targets) -> bool:
    node, gain = cut.node, cut.gain(targets)
    if not gain:
        return False
    rss = sum(targets[point] ** 2 for point in node) - Fraction(_total(targets, node) ** 2, len(node))
    most = gain - max(LEAD_IN_GAIN * gain, LEAD_IN_IMPURITY * rss)
    return all(other.gain(targets) <= most for other in _cuts_of(node) if other != cut)


def _total(targets: Targets, group: Group) -> int:
    return sum(map(targets.__getitem__, group))
