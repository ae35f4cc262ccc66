"""Where each node of a finished tree stands, in pixels. Growing and pruning never move one."""

from collections.abc import Container
from dataclasses import dataclass

import numpy as np

from cartcore.features import Floats
from cartcore.tree import Tree

NODE_WIDTH, NODE_HEIGHT = 124, 68
COLUMN, LEVEL = 130, 110  # from one node's centre to the next
MARGIN = 5


@dataclass(frozen=True, eq=False)
class TreeLayout:
    """The centres of the nodes, with y growing downwards."""

    x: Floats
    y: Floats
    extent: tuple[float, float, float, float]  # left, right, top, bottom


def lay_out(tree: Tree, roomy: Container[int] = ()) -> TreeLayout:
    """Branches close up until their outlines meet. Leaves in `roomy` keep space for two children."""
    one, with_children = np.zeros((2, 1)), np.array([[0, -COLUMN / 2], [0, COLUMN / 2]])
    outlines: dict[
        int, Floats
    ] = {}  # a branch's leftmost and rightmost centre at each depth, from its top node
    x = np.zeros(len(tree.nodes))
    for node in reversed(tree.nodes):
        if not node.children:
            outlines[node.id] = with_children if node.id in roomy else one
            continue
        yes, no = (outlines.pop(child) for child in node.children)
        shared = min(yes.shape[1], no.shape[1])
        half = (float((yes[1, :shared] - no[0, :shared]).max()) + COLUMN) / 2
        x[list(node.children)] = -half, half
        outline = np.zeros((2, max(yes.shape[1], no.shape[1]) + 1))
        outline[:, 1:] = yes - half if yes.shape[1] > shared else no + half
        outline[0, 1 : shared + 1], outline[1, 1 : shared + 1] = yes[0, :shared] - half, no[1, :shared] + half
        outlines[node.id] = outline
    for node in tree.nodes:
        if node.parent is not None:
            x[node.id] += x[node.parent]
    across, down = NODE_WIDTH / 2 + MARGIN, NODE_HEIGHT / 2 + MARGIN
    whole = outlines[0]
    extent = (
        float(whole.min() - across),
        float(whole.max() + across),
        -down,
        (whole.shape[1] - 1) * LEVEL + down,
    )
    return TreeLayout(x, np.array([node.depth for node in tree.nodes], dtype=np.float64) * LEVEL, extent)
