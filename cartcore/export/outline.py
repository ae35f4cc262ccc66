"""The whole tree as an indented outline, and as JSON."""

import json
from collections.abc import Iterator

from ..text import IMPURITY_NAMES, counted, number_text
from ..tree import Node, Tree

DEEPEST_INDENT = 24


def tree_text(tree: Tree) -> Iterator[str]:
    size = f"{counted(len(tree.leaves), 'leaf')}, depth {tree.depth}"
    yield f"{tree.task.capitalize()} tree for {one_line(tree.target)}: {size}\n\n"
    margins = {0: ("", "")}  # what stands before a node's own line, and before the lines below it
    for node in tree.preorder():
        own, below = margins.pop(node.id)
        yield f"{own}{heading(tree, node)}  ({facts(tree, node)})\n"
        for child, answer, fork, stem in zip(node.children, ("yes", "no"), "├└", "│ ", strict=False):
            if node.depth < DEEPEST_INDENT:
                margins[child] = f"{below}{fork}─ {answer}: ", f"{below}{stem}  "
            else:
                margins[child] = f"{below}[depth {node.depth + 1}] {answer}: ", below


def heading(tree: Tree, node: Node) -> str:
    return one_line(f"{node.split.rule}?" if node.split else f"predict {prediction_text(tree, node)}")


def facts(tree: Tree, node: Node) -> str:
    summary = node.summary
    told = [counted(summary.rows, "row"), f"{IMPURITY_NAMES[tree.criterion]} {number_text(summary.impurity)}"]
    return ", ".join([*told, f"stop: {node.stop}"] if node.stop else told)


def prediction_text(tree: Tree, node: Node) -> str:
    return str(tree.prediction(node.summary)) if tree.classes else number_text(node.summary.value, 6)


def one_line(text: str) -> str:
    """Line breaks and a terminal's control codes, written out so that they do nothing."""
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)


def tree_json(tree: Tree) -> Iterator[str]:
    """`Tree.to_dict`, with one node to a line."""
    told = tree.to_dict()
    nodes = ",\n  ".join(json.dumps(node, allow_nan=False) for node in told.pop("nodes"))
    yield f'{json.dumps(told)[:-1]}, "nodes": [\n  {nodes}\n]}}\n'
