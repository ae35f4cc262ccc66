"""What is said about the groups, on the page and in the report."""

import math

from cartcore.cautions import giveaway, giveaway_text
from cartcore.export import leaf_rules
from cartcore.export.rules import SURROGATE_NOTE
from cartcore.groups import Groups, Reach
from cartcore.rules import Subset, level_text
from cartcore.targets import CUT_CLASSES
from cartcore.text import counted, fixed_text, half_up, listed, number_text, percent_text

from ...display.markup import Child, el, shortened
from ...display.words.vocabulary import rate_text

LONGEST_NAME, LONGEST_LEVELS = 40, 60
NO_FIGURE = "–"
FEW_ROWS = 20  # in a group of fewer, or for a class of fewer, the rate is mostly luck


class GroupWords:
    def __init__(self, groups: Groups) -> None:
        self.groups, tree = groups, groups.tree
        self.is_rate = bool(tree.classes)
        self.noun = "rate" if self.is_rate else "mean"
        self.target, name = shortened(tree.target, LONGEST_NAME), shortened(str(groups.of), LONGEST_NAME)
        self.of = name if name[0].isalpha() else f"“{name}”"
        is_above_cut = tree.classes == CUT_CLASSES and groups.of == CUT_CLASSES[1] and " > " in tree.target
        self.wanted = self.target if is_above_cut else f"{self.target} = {name}"
        self.measure = f"rate of {self.of}" if self.is_rate else f"mean {self.target}"
        self.whole = f"all {self.of if self.is_rate else self.target}"
        self.blanks_note = SURROGATE_NOTE if tree.settings.missing == "surrogate" else ""
        feature = giveaway(tree)
        self.giveaway = giveaway_text(shortened(feature, LONGEST_NAME), self.target) if feature else ""
        self._levels = {feature.name: feature.levels for feature in tree.features}
        rules = leaf_rules(tree, subset_text=self._levels_text)
        self._conditions = {rule.leaf.id: rule.conditions for rule in rules}

    def conditions(self, place: int) -> tuple[str, ...]:
        """Give what a group's rows have in common."""
        conditions = self._conditions[int(self.groups.leaves[place])] or ("Every row",)
        return tuple(map(_unbracketed, conditions))

    def figure(self, mean: float) -> str:
        """Write a rate or a mean."""
        if math.isnan(mean):
            return NO_FIGURE
        if self.is_rate:
            return rate_text(mean)
        return f"{half_up(mean):,.0f}" if 1e3 <= abs(mean) < 1e5 else number_text(mean, 3)

    def headline(self, count: int) -> list[Child]:
        """Say what the first `count` groups hold, and how far apart the first and the last are."""
        tally = self.groups.tally
        top, first, last = tally.top(count), self.figure(tally.means[0]), self.figure(tally.means[-1])
        if len(self.groups) == 1:
            return [f"The tree asks no questions, so all rows are one group. Its {self.measure} is {first}."]
        if self.is_rate:
            held = f" and {share_text(top.share)} of those with {self.wanted}"
        else:
            held = f", with a {self.measure} of {self.figure(top.mean)}"
        return [
            f"{chosen_text(count)} {'holds' if count == 1 else 'hold'} ",
            el("b", f"{share_text(top.row_share)} of the rows{held}"),
            f". In the first group the {self.noun} is {first}; in the last, {last}.",
        ]

    def on_other_rows(self, top: Reach) -> str:
        """Give the headline's two figures again, for other rows. Bare, they would be read as rates."""
        if not top.rows:
            return "no row is in these groups"
        second = f" and {share_text(top.share)} of {self.whole}"
        if not self.is_rate:
            second = f", with a mean of {self.figure(top.mean)}"
        return f"{share_text(top.row_share)} of the rows{second}"

    def luck(self, count: int) -> str:
        """Give a sentence, with a space before it, if the first `count` groups rest on too few rows."""
        tally = self.groups.tally
        if len(self.groups) == 1:
            return ""
        if tally.top(count).rows < FEW_ROWS * count:
            return " Groups this small owe much to luck."
        if self.is_rate and (found := int(tally.sums.sum())) < FEW_ROWS:
            return f" With only {counted(found, 'such row')}, they owe much to luck."
        return ""

    def _levels_text(self, rule: Subset) -> str:
        """Name the levels that a group has or, where that is far shorter, those that it lacks."""
        named = set(rule.levels)
        others = [level for level in self._levels[rule.feature] if level not in named]
        if not 0 < 2 * len(others) < len(rule.levels):
            return f"{rule.feature} = {_either(list(rule.levels), 'or')}"
        return f"{rule.feature} is {'not' if len(others) == 1 else 'neither'} {_either(others, 'nor')}"


def _unbracketed(condition: str) -> str:
    """A condition stands apart, and needs no brackets. But "is not A or blank" would seem to deny both."""
    if not condition.endswith(" or blank)"):
        return condition
    told = condition[1:].removesuffix(" or blank)")
    return f"{told}, or is blank" if " is not " in told or " is neither " in told else f"{told} or blank"


def _either(levels: list[str], last: str) -> str:
    """Write "A, B or C", or else the first few and a count of the rest."""
    names = [
        f'"{level}"' if " or " in level else level_text(level, listed=True)
        for level in levels[:LONGEST_LEVELS]
    ]
    shown = len(names)
    while shown > 1 and len(", ".join(names[:shown])) > LONGEST_LEVELS:
        shown -= 1
    shown += shown == len(levels) - 1  # "1 more" would save little
    rest = [f"{len(levels) - shown:,} more"] if shown < len(levels) else []
    return listed([*(shortened(name, LONGEST_LEVELS) for name in names[:shown]), *rest], last)


def chosen_text(count: int) -> str:
    return {1: "Group 1", 2: "Groups 1 and 2"}.get(count, f"Groups 1 to {count:,}")


def times_text(lift: float) -> str:
    return NO_FIGURE if math.isnan(lift) else f"{fixed_text(lift, 2 if 0 < lift < 0.095 else 1)}×"


def share_text(share: float) -> str:
    return NO_FIGURE if math.isnan(share) else percent_text(share)
