"""The product's vocabulary: one name for each thing, on every page."""

from dataclasses import replace
from itertools import accumulate

from cartcore.criteria import Summary
from cartcore.events import Stop
from cartcore.outline import heaviest_first
from cartcore.rules import Rule, Subset, level_text
from cartcore.settings import SETTINGS, Settings
from cartcore.text import counted, number_text, percent_text
from cartcore.tree import Tree

from ..markup import shortened, shortened_apart
from .criteria import WORDING

STOP_LABELS = {
    Stop.PURE: "pure",
    Stop.IDENTICAL_ROWS: "identical rows",
    Stop.NO_GAIN: "no split gains",
    Stop.MAX_DEPTH: "depth limit",
    Stop.MAX_LEAF_NODES: "leaf limit",
    Stop.MIN_SAMPLES_SPLIT: "too few rows",
    Stop.MIN_SAMPLES_LEAF: "all splits barred",
    Stop.MIN_IMPURITY_DECREASE: "gain too small",
    Stop.FORCED: "your choice",
    Stop.PRUNED: "pruned",
    Stop.MODEL: "the model stops",
}
MOST_CLASSES_LISTED = 4
LONGEST_CLASS = 40
NOISE = 1e-12  # of the spread: what rounding leaves of a mean of 0, as residuals have
IN_FULL_BELOW = 1e4  # so that no figure looks larger than a larger one, as 59637 would beside 270k


class Words:
    """These are the terms that suit one tree's task and criterion."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        wording = WORDING[tree.criterion]
        self.measure, self.short_measure = tree.measure.title, wording.short
        self.score, self.centre = wording.score, wording.centre
        self.weighted = tree.settings.class_weight is not None

    def prediction(self, summary: Summary) -> str:
        if self.tree.classes:
            return str(self.tree.prediction(summary))
        is_noise = self.centre == "mean" and abs(summary.value) < NOISE * summary.impurity**0.5
        return number_text(0 if is_noise else summary.value)

    def class_names(self, length: int = LONGEST_CLASS) -> tuple[str, ...]:
        """Give the classes' names, cut to about this length, but never to the same words."""
        return shortened_apart(tuple(map(str, self.tree.classes)), length)

    def short_prediction(self, summary: Summary) -> str:
        return self.class_names()[int(summary.value)] if self.tree.classes else self.prediction(summary)

    def impurity_text(self, summary: Summary) -> str:
        """Write an impurity briefly enough for a node of the tree, as in "Gini 0.497"."""
        return f"{self.short_measure} {compact_text(summary.impurity)}"

    def node_foot(self, summary: Summary) -> str:
        return " · ".join(filter(None, [counted(summary.rows, "row"), self.impurity_text(summary)]))

    def tally(self, summary: Summary) -> str:
        """Say what a node holds, as in "3 A, 1 B" or "mean 25.9". A weighted count follows in brackets."""
        if not self.tree.classes:
            return f"{self.centre} {self.prediction(summary)}"
        present = heaviest_first(summary)
        if len(present) <= MOST_CLASSES_LISTED:
            return ", ".join(self._class_count(summary, position) for position in sorted(present))
        heaviest = present[: MOST_CLASSES_LISTED - 1]
        items = [self._class_count(summary, position) for position in heaviest]
        return ", ".join([*items, f"{len(present) - len(heaviest)} more classes"])

    def _class_count(self, summary: Summary, position: int) -> str:
        name = self.class_names()[position]
        count = f"{summary.counts[position]:,} {name if name[0].isalpha() else f'of “{name}”'}"
        return f"{count} (as {number_text(summary.masses[position], 3)})" if self.weighted else count

    def contents(self, summary: Summary) -> str:
        return f"{counted(summary.rows, 'row')}: {self.tally(summary)}"


def stop_label(stop: Stop) -> str:
    return STOP_LABELS[stop]


def limits_in_brief(settings: Settings) -> list[str]:
    """Return a few words for each limit that is set, such as "depth ≤ 3"."""
    return [
        setting.brief.format(getattr(settings, name))
        for name, setting in SETTINGS.items()
        if setting.kind != "choice" and getattr(settings, name) != getattr(Settings(), name)
    ]


def side_levels(rule: Rule) -> tuple[str, str] | None:
    """Where each side is one level, the levels name the sides, so that "no" is never labelled "yes"."""
    if isinstance(rule, Subset) and len(rule.levels) == len(rule.others) == 1:
        yes, no = (short_rule(each, 30) for each in (rule, _other_side(rule)))
        return yes, no
    return None


def _other_side(rule: Subset) -> Subset:
    return replace(rule, levels=rule.others, others=rule.levels, blanks_left=not rule.blanks_left)


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def rate_text(rate: float) -> str:
    """Write a class's rate. A low one has a decimal, since 1.4% and 0.6% are far apart."""
    return percent_text(rate, 1 if 0 < rate < 0.0995 else 0)


def compact_text(value: float, digits: int = 3) -> str:
    """Write a figure in about five characters, for a node's box."""
    for unit, suffix in ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")):
        if max(unit, IN_FULL_BELOW) <= abs(value) < 1e15:
            return number_text(value / unit, digits) + suffix
    return number_text(value, digits)


def short_rule(rule: Rule, length: int) -> str:
    """Shorten a rule. Its feature's name gives way first, so that its threshold or levels can be read."""
    parts = rule.parts()
    name = shortened(parts.feature, max(length - len(parts.condition) - 1, length // 3))
    if len(name) + len(parts.condition) < length or not isinstance(rule, Subset):
        return f"{name} {parts.condition}"
    room = length - len(f"{name} {parts.operator} {parts.blanks}")
    value = some_levels(rule.levels, room) if len(rule.levels) > 2 else shortened(parts.value, max(room, 8))
    return f"{name} {parts._replace(value=value).condition}"


def some_levels(levels: tuple[str, ...], length: int) -> str:
    """List as many levels as fit, and count the rest, as in "{ABBA, Adele +360}"."""
    room = max(length - len(f"{{ +{len(levels)}}}"), 4)
    ends = accumulate(len(level) + 2 for level in levels[:-1])
    shown = max(sum(end <= room + 2 for end in ends), 1)
    named = ", ".join(level_text(level, listed=True) for level in levels[:shown])
    return f"{{{shortened(named, room)} +{len(levels) - shown:,}}}"


def path_texts(tree: Tree, node: int, most: int = 3) -> list[str]:
    """Return the last few conditions that a node's rows have met."""
    texts: list[str] = []
    here = tree.nodes[node]
    while here.parent is not None and len(texts) < most and (split := tree.nodes[here.parent].split):
        texts.append(split.rule.text(yes=tree.nodes[here.parent].children[0] == here.id))
        here = tree.nodes[here.parent]
    return texts[::-1]
