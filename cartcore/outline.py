"""A tree as an indented outline: what `print(tree)` shows."""

from collections.abc import Iterator, Sequence

from .criteria import Summary
from .nodes import Node
from .structure import TreeStructure
from .text import counted, number_text, percent_text

DEEPEST_INDENT = 24
MOST_CLASSES_LISTED = 12


def tree_text(tree: TreeStructure, statements: Sequence[str] = ()) -> Iterator[str]:
    size = f"{counted(tree.leaf_count, 'leaf')}, depth {tree.depth}"
    yield f"{tree.task.capitalize()} tree for {one_line(tree.target)}: {size}\n"
    yield from (f"{one_line(statement)}\n" for statement in statements)
    yield "\n"
    margins = {0: ("", "")}  # what stands before a node's own line, and before the lines below it
    for node in tree.preorder():
        own, below = margins.pop(node.id)
        yield f"{own}{heading(tree, node)}  {details(tree, node)}\n"
        for child, answer, fork, stem in zip(node.children, ("yes", "no"), "├└", "│ ", strict=False):
            if node.depth < DEEPEST_INDENT:
                margins[child] = f"{below}{fork}─ {answer}: ", f"{below}{stem}  "
            else:
                margins[child] = f"{below}[depth {node.depth + 1}] {answer}: ", below


def heading(tree: TreeStructure, node: Node) -> str:
    return one_line(f"{node.split.rule}?" if node.split else f"predict {prediction_text(tree, node)}")


def facts(tree: TreeStructure, node: Node) -> str:
    summary = node.summary
    told = [counted(summary.rows, "row"), f"{tree.measure.title} {number_text(summary.impurity)}"]
    if tree.settings.class_weight is not None:
        told[-1] += " by weight"
    if node.stop:
        told.append(f"stop: {node.stop}")
    return ", ".join(told)


def details(tree: TreeStructure, node: Node) -> str:
    """Return the facts in brackets, and then a leaf's classes."""
    text = f"({facts(tree, node)})"
    return f"{text}  [{shares_text(tree, node.summary)}]" if tree.classes and not node.split else text


def shares_text(tree: TreeStructure, summary: Summary) -> str:
    return ", ".join(class_shares(summary, [one_line(str(name)) for name in tree.classes]))


def share_text(summary: Summary, position: int) -> str:
    """Write a class's share of the rows. Where weights change that share, the weighted one follows it."""
    real = percent_text(summary.counts[position] / summary.rows)
    weighted = percent_text(summary.masses[position] / summary.weight)
    return real if weighted == real else f"{real} ({weighted} by weight)"


def heaviest_first(summary: Summary) -> list[int]:
    """Return the positions of the classes that these rows have, from the heaviest down."""
    present = [position for position, count in enumerate(summary.counts) if count]
    return sorted(present, key=lambda position: -summary.masses[position])


def class_shares(summary: Summary, names: Sequence[str], most: int = MOST_CLASSES_LISTED) -> list[str]:
    """Write the heaviest classes, as in "healthy: 25 = 51%"."""
    present = heaviest_first(summary)
    items = [
        f"{names[position]}: {summary.counts[position]:,} = {share_text(summary, position)}"
        for position in present[:most]
    ]
    return items if len(items) == len(present) else [*items, f"and {len(present) - len(items)} more"]


def prediction_text(tree: TreeStructure, node: Node) -> str:
    return str(tree.prediction(node.summary)) if tree.classes else number_text(node.summary.value, 6)


def one_line(text: str) -> str:
    """Line breaks and a terminal's control codes, written out so that they do nothing."""
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)
