"""The Python and the SQL exports share the order of their lines, and the logic of each condition.

At each node the smaller branch comes first, under its condition. The larger branch then needs none, so no
leaf is under more than log₂(leaves) conditions. Both languages limit how deeply those may nest.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..dataset import Label
from ..rules import Blank, Rule, Split
from ..tree import Tree


class Language(NamedTuple):
    answers: Callable[[Rule, bool], str]  # a test that a row gives this answer, which no blank passes
    fails: str  # turns a test into its opposite, which every blank passes
    either: str
    both: str


class BranchLine(NamedTuple):
    depth: int  # how many conditions the line is under
    condition: str  # empty for a leaf
    prediction: Label = ""


def lines(tree: Tree, language: Language) -> Iterator[BranchLine]:
    nodes = list(tree.nodes)
    leaves = [1] * len(nodes)
    for node in reversed(nodes):
        leaves[node.id] = sum(leaves[child] for child in node.children) or 1
    waiting = [(nodes[0], 0)]
    while waiting:
        node, depth = waiting.pop()
        if node.split is None:
            yield BranchLine(depth, "", tree.prediction(node.summary))
            continue
        left, right = node.children
        # Of two equal branches, the one without the blanks has the plainer condition.
        yes = (
            not node.split.rule.blanks_left if leaves[left] == leaves[right] else leaves[left] < leaves[right]
        )
        first, second = (left, right) if yes else (right, left)
        yield BranchLine(depth, _condition(node.split, yes, language))
        waiting += [(nodes[second], depth), (nodes[first], depth + 1)]


def _condition(split: Split, yes: bool, language: Language) -> str:
    """Return the test for the rows that take this side. The first rule that a row can answer decides."""
    if isinstance(split.rule, Blank):
        return language.answers(split.rule, yes)
    *earlier, (last, side) = [
        (split.rule, yes),
        *((surrogate.rule, yes != surrogate.flipped) for surrogate in split.surrogates),
    ]
    takes_blanks = split.rule.blanks_left == yes
    test = (
        language.fails.format(language.answers(last, not side))
        if takes_blanks
        else language.answers(last, side)
    )
    for rule, side in reversed(earlier):
        not_the_other_side = language.fails.format(language.answers(rule, not side))
        test = (
            f"({language.answers(rule, side)} {language.either} {not_the_other_side} {language.both} {test})"
        )
    return test
