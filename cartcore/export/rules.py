"""This module writes one if-then rule for each leaf, with one condition for each feature on its path."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from ..features import Feature
from ..outline import details, one_line, prediction_text
from ..rules import Blank, Rule, Subset, Threshold
from ..text import exact_text
from ..tree import Node, Tree
from .plain_cells import asked_features

SURROGATE_NOTE = "A row that is blank in one of these features is placed by the surrogate splits."
NEW_LEVEL_NOTE = "A level that the training table does not have counts as a blank."
SURROGATE_HEADING = (
    "A row cannot answer a question if it is blank there, or has a level on neither side. "
    "It then follows the first of these surrogates that it can answer."
)

SubsetText = Callable[[Subset], str]


@dataclass(frozen=True)
class LeafRule:
    leaf: Node
    conditions: tuple[str, ...]

    @property
    def condition(self) -> str:
        return " and ".join(self.conditions) or "always"


@dataclass(frozen=True)
class _Range:
    """A range is what the questions so far allow of one feature."""

    name: str
    levels: tuple[str, ...] | None  # None unless the feature is a category
    above: str = ""
    at_most: str = ""
    values: bool = True  # false once only blanks are left
    blanks: bool = True
    blanks_seen: bool = False  # whether a training row on this path was blank

    @classmethod
    def whole(cls, feature: Feature) -> "_Range":
        return cls(feature.name, feature.levels if feature.kind == "category" else None)

    def narrowed(self, rule: Rule, yes: bool, uses_surrogates: bool) -> "_Range":
        is_default = rule.blanks_left == yes
        kept = replace(
            self, blanks=self.blanks and is_default, blanks_seen=self.blanks_seen or rule.blanks_learned
        )
        if isinstance(rule, Blank):
            return replace(kept, values=self.values and not yes)
        if isinstance(rule, Threshold):
            # A later question divides only the rows that are left, so its bound is the tighter one.
            bound = rule.printed or exact_text(rule.threshold)
            return replace(kept, at_most=bound) if yes else replace(kept, above=bound)
        this, other = (rule.levels, rule.others) if yes else (rule.others, rule.levels)
        if uses_surrogates:
            return replace(kept, levels=this)
        # A level that no row of this node had goes to the same side as a blank.
        allowed = set(self.levels or ()).difference(other) if is_default else set(this)
        return replace(kept, levels=tuple(each for each in self.levels or () if each in allowed))

    def text(self, every_blank: bool, subset_text: SubsetText) -> str:
        if not self.values or self.levels == ():
            return f"{self.name} is blank"
        if self.levels is not None:
            told = subset_text(Subset(self.name, self.levels))
        elif self.above and self.at_most:
            told = f"{self.above} < {self.name} ≤ {self.at_most}"
        elif self.above:
            told = f"{self.name} > {self.above}"
        elif self.at_most:
            told = f"{self.name} ≤ {self.at_most}"
        else:
            return f"{self.name} is not blank"
        return f"({told} or blank)" if self.blanks and (self.blanks_seen or every_blank) else told


def leaf_rules(tree: Tree, every_blank: bool = False, subset_text: SubsetText = str) -> Iterator[LeafRule]:
    """With `every_blank`, a rule says "or blank" even where the training rows had no blanks.

    `subset_text` writes a condition on a category, and may shorten its list of levels.
    """
    for node, conditions in _conditions(tree, every_blank, subset_text):
        if node.split is None:
            yield LeafRule(node, conditions)


def _conditions(
    tree: Tree, every_blank: bool, subset_text: SubsetText = str
) -> Iterator[tuple[Node, tuple[str, ...]]]:
    whole = {feature.name: _Range.whole(feature) for feature in tree.features}
    uses_surrogates = tree.settings.missing == "surrogate"
    ranges: dict[int, dict[str, _Range]] = {0: {}}
    for node in tree.preorder():
        here = ranges.pop(node.id)
        yield node, tuple(allowed.text(every_blank, subset_text) for allowed in here.values())
        if node.split:
            rule = node.split.rule
            before = here.get(rule.feature, whole[rule.feature])
            for child, yes in zip(node.children, (True, False), strict=True):
                ranges[child] = here | {rule.feature: before.narrowed(rule, yes, uses_surrogates)}


def rules_text(tree: Tree, statements: Sequence[str] = ()) -> Iterator[str]:
    """Every possible row meets exactly one rule, or is placed by the surrogates listed after them."""
    uses_surrogates = tree.settings.missing == "surrogate"
    for rule in leaf_rules(tree, every_blank=not uses_surrogates):
        opening = f"if {rule.condition} then" if rule.conditions else "always"
        outcome = f"{tree.target} = {prediction_text(tree, rule.leaf)}"
        yield one_line(f"{opening} {outcome}  {details(tree, rule.leaf)}") + "\n"
    notes = list(statements)
    if any(feature.kind == "category" for feature in asked_features(tree)):
        notes.append(NEW_LEVEL_NOTE)
    if uses_surrogates and tree.nodes[0].split:
        notes += [SURROGATE_HEADING, *_surrogate_lines(tree)]
    if notes:
        yield "\n" + "".join(f"{one_line(note)}\n" for note in notes)


def _surrogate_lines(tree: Tree) -> Iterator[str]:
    for node, conditions in _conditions(tree, every_blank=False):
        if split := node.split:
            place = f"Where {' and '.join(conditions)}" if conditions else "At the root"
            answers = [
                f"yes if {each.rule.text(not each.flipped)}, no if {each.rule.text(each.flipped)}"
                for each in split.surrogates
            ]
            answers.append("otherwise yes" if split.rule.blanks_left else "otherwise no")
            yield f"- {place}, for {split.rule} (no: {split.rule.text(False)}): {'; '.join(answers)}."
