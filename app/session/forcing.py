"""Editing the user's own splits. They are kept as text, so that a link can carry them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from cartcore.errors import CartError, LimitError, RuleError
from cartcore.homework import parse_split
from cartcore.rules import Rule, Subset, Threshold
from cartcore.search import score_rule
from cartcore.trace import Trace
from cartcore.tree import Tree

from .growth import Growth
from .links import MOST_FORCED
from .workspace import Choices

Forced = tuple[tuple[str, str], ...]
QUOTES = (("", ""), ('"', '"'), ("“", "”"), ("«", "»"))


def node_at(tree: Tree, path: str) -> int:
    """Return the node that a path of y and n leads to, or the leaf where it runs out of tree."""
    node = tree.nodes[0]
    for answer in path:
        if node.children:
            node = tree.nodes[node.children[answer == "n"]]
    return node.id


def with_choice(growth: Growth, node: int, rule: Rule | None) -> Forced:
    """Force this rule, or a leaf, at a node. Raise CartError if the rule does not split that node."""
    trace = growth.trace
    path, split = trace.tree.path_code(node), trace.tree.nodes[node].split
    text = kept_text(trace, node, rule) if rule else ""
    # Choices further down were made for particular rows, and survive only if the rows do.
    if split and text and text == kept_text(trace, node, split.rule):
        kept = tuple(choice for choice in in_effect(growth) if choice[0] != path)
    else:
        kept = without_branch(in_effect(growth), path)
    if len(kept) >= MOST_FORCED:
        raise LimitError(f"A tree can hold {MOST_FORCED} of your choices. Let CART finish a branch first.")
    return (*kept, (path, text))


def without_branch(forced: Forced, path: str) -> Forced:
    return tuple(choice for choice in forced if not choice[0].startswith(path))


def still_applying(choices: Choices) -> Forced:
    """Keep the choices that these rows and features still allow. One that goes takes its branch with it."""
    if _can_make(choices, choices.forced):
        return choices.forced
    kept = choices.forced
    for choice in sorted(choices.forced, key=lambda each: len(each[0])):
        above = tuple(each for each in kept if choice[0].startswith(each[0]))
        if choice in kept and not _can_make(choices, above):
            kept = without_branch(kept, choice[0])
    return kept


def _can_make(choices: Choices, forced: Forced) -> bool:
    """The tree is grown only as deep as the choices go, since the rest cannot affect them."""
    depth, limit = max(len(path) for path, _ in forced), choices.settings.max_depth
    settings = replace(choices.settings, max_depth=depth if limit is None else min(depth, limit))
    try:
        Growth(replace(choices, settings=settings, forced=forced))
    except RuleError:
        return False
    except CartError:
        pass  # no tree at all can be grown, which is not the fault of these choices
    return True


def in_effect(growth: Growth) -> Forced:
    """Return the choices that the tree reaches. A tighter setting can stop it short of some."""
    tree = growth.trace.tree
    return tuple(
        (path, text)
        for path, text in growth.choices.forced
        if tree.nodes[node_at(tree, path)].depth == len(path)
    )


def kept_text(trace: Trace, node: int, rule: Rule) -> str:
    """Write a text that reads back as this rule. The printed form may not, since it is shortened."""
    rows, summary = trace.rows(node), trace.tree.nodes[node].summary
    wanted = score_rule(trace.problem, rule, rows, summary)
    for text in _spellings(trace, wanted.rule):
        with suppress(RuleError):
            read = score_rule(trace.problem, parse_split(trace.data, text).rule, rows, summary)
            if read.left_rows == wanted.left_rows and _alike(trace, read.rule, wanted.rule):
                return text
    raise RuleError(f"{rule} cannot be written so that it reads back. Rename its column or its levels.")


def _spellings(trace: Trace, rule: Rule) -> Iterator[str]:
    for opening, closing in QUOTES:
        named = replace(rule, feature=opening + rule.feature + closing)
        if isinstance(named, Threshold):
            yield str(replace(named, printed=trace.data.columns[rule.feature].text(named.threshold)))
        if isinstance(named, Subset):
            named = replace(named, levels=tuple(opening + level + closing for level in named.levels))
        yield str(named)


def _alike(trace: Trace, read: Rule, wanted: Rule) -> bool:
    if not (isinstance(read, Threshold) and isinstance(wanted, Threshold)):
        return read == wanted
    # A date is written to the microsecond, and the midpoint of two may lie between microseconds.
    slack = 2e-6 if trace.data.columns[wanted.feature].kind == "date" else 0
    near = abs(read.threshold - wanted.threshold) <= slack
    return near and replace(read, threshold=wanted.threshold, printed=wanted.printed) == wanted
