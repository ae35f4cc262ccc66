"""The tree as if-then rules: one for each leaf, with one condition for each feature on its path."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..rules import Blank, Rule, Subset, Threshold
from ..text import exact_text
from ..tree import Node, Tree
from .outline import facts, one_line, prediction_text

SURROGATE_NOTE = "A row that is blank in one of these features is placed by the surrogate splits."


@dataclass(frozen=True)
class LeafRule:
    leaf: Node
    conditions: tuple[str, ...]

    @property
    def condition(self) -> str:
        return " and ".join(self.conditions) or "always"


@dataclass(frozen=True)
class _Range:
    """What the questions so far allow of one feature."""

    above: str = ""
    at_most: str = ""
    levels: tuple[str, ...] | None = None
    values: bool = True  # false once only blanks are left
    blanks: bool = True
    blanks_seen: bool = False

    def narrowed(self, rule: Rule, yes: bool) -> "_Range":
        # A later question divides only the rows that are left, so its bound is the tighter one.
        kept = replace(self, blanks=self.blanks and rule.blanks_left == yes)
        kept = replace(kept, blanks_seen=self.blanks_seen or rule.blanks_learned)
        if isinstance(rule, Blank):
            return replace(kept, values=self.values and not yes)
        if isinstance(rule, Threshold):
            bound = rule.printed or exact_text(rule.threshold)
            return replace(kept, at_most=bound) if yes else replace(kept, above=bound)
        return replace(kept, levels=rule.levels if yes else rule.others)

    def text(self, name: str) -> str:
        if not self.values:
            return f"{name} is blank"
        if self.levels is not None:
            told = str(Subset(name, self.levels))
        elif self.above and self.at_most:
            told = f"{self.above} < {name} ≤ {self.at_most}"
        elif self.above or self.at_most:
            told = f"{name} > {self.above}" if self.above else f"{name} ≤ {self.at_most}"
        else:
            return f"{name} is not blank"
        return f"({told} or blank)" if self.blanks and self.blanks_seen else told


def leaf_rules(tree: Tree) -> Iterator[LeafRule]:
    ranges: dict[int, dict[str, _Range]] = {0: {}}
    for node in tree.preorder():
        here = ranges.pop(node.id)
        if node.split is None:
            yield LeafRule(node, tuple(allowed.text(name) for name, allowed in here.items()))
            continue
        rule = node.split.rule
        for child, yes in zip(node.children, (True, False), strict=True):
            ranges[child] = here | {rule.feature: here.get(rule.feature, _Range()).narrowed(rule, yes)}


def rules_text(tree: Tree) -> Iterator[str]:
    for rule in leaf_rules(tree):
        opening = f"if {rule.condition} then" if rule.conditions else "always"
        outcome = f"{tree.target} = {prediction_text(tree, rule.leaf)}"
        yield one_line(f"{opening} {outcome}  ({facts(tree, rule.leaf)})") + "\n"
    if tree.settings.missing == "surrogate":
        yield f"\n{SURROGATE_NOTE}\n"
