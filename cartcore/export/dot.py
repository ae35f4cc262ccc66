"""This module writes the tree in Graphviz's language."""

from collections.abc import Iterable, Iterator, Sequence

from ..outline import facts, heading, one_line, shares_text
from ..tree import Tree

LONGEST_LINE = 1000  # Graphviz refuses very long strings


def tree_dot(tree: Tree, statements: Sequence[str] = ()) -> Iterator[str]:
    yield 'digraph tree {\n  ordering=out;\n  node [shape=box, style=rounded, fontname="Helvetica"];\n'
    yield '  edge [fontname="Helvetica"];\n'
    if statements:
        yield f'  fontname="Helvetica";\n  label="{_lines(map(one_line, statements))}";\n'
    for node in tree.nodes:
        lines = [heading(tree, node), facts(tree, node)]
        if tree.classes and not node.split:
            lines.append(shares_text(tree, node.summary))
        yield f'  {node.id} [label="{_lines(lines)}"];\n'
        for child, answer in zip(node.children, ("yes", "no"), strict=False):
            yield f'  {node.id} -> {child} [label="{answer}"];\n'
    yield "}\n"


def _lines(texts: Iterable[str]) -> str:
    return "\\n".join(map(_escaped, texts))


def _escaped(text: str) -> str:
    """In a label, Graphviz acts on backslashes and on HTML entities."""
    text = text if len(text) <= LONGEST_LINE else text[:LONGEST_LINE] + "…"
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
