"""This module writes the tree as JSON."""

import json
from collections.abc import Iterator, Sequence

from ..tree import Tree


def tree_json(tree: Tree, statements: Sequence[str] = ()) -> Iterator[str]:
    """Yield `Tree.to_dict`, with one node to a line. Any statements go under "notes"."""
    told = tree.to_dict()
    if statements:
        told["notes"] = list(statements)
    nodes = ",\n  ".join(json.dumps(node, allow_nan=False) for node in told.pop("nodes"))
    yield f'{json.dumps(told)[:-1]}, "nodes": [\n  {nodes}\n]}}\n'
