"""The tree in Graphviz's language."""

from collections.abc import Iterator

from ..tree import Tree
from .outline import facts, heading

LONGEST_LINE = 1000  # Graphviz refuses very long strings


def tree_dot(tree: Tree) -> Iterator[str]:
    yield 'digraph tree {\n  ordering=out;\n  node [shape=box, style=rounded, fontname="Helvetica"];\n'
    yield '  edge [fontname="Helvetica"];\n'
    for node in tree.nodes:
        label = "\\n".join(map(_escaped, (heading(tree, node), facts(tree, node))))
        yield f'  {node.id} [label="{label}"];\n'
        for child, answer in zip(node.children, ("yes", "no"), strict=False):
            yield f'  {node.id} -> {child} [label="{answer}"];\n'
    yield "}\n"


def _escaped(text: str) -> str:
    """In a label, Graphviz acts on backslashes and on HTML entities."""
    text = text if len(text) <= LONGEST_LINE else text[:LONGEST_LINE] + "…"
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
