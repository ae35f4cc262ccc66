"""Two signs that a tree is worth less than its training rows suggest."""

from .tree import Tree

HARDLY_BETTER = 0.05  # of the guess's error, at most, is avoided
GIVEN_AWAY = 0.95  # of the impurity, at least, is removed by one column
FEWEST_ROWS = 30  # in fewer, one column often sorts the rows by chance or by design


def is_hardly_better(error: float, guess_error: float) -> bool:
    """Say whether a tree avoids next to none of the error of always guessing."""
    return guess_error > 0 and error >= (1 - HARDLY_BETTER) * guess_error


def giveaway(tree: Tree) -> str | None:
    """Name the root's feature, if the questions about it alone remove nearly all of the impurity.

    Such a column is often the target in another form, or is only known after the target is.
    """
    root = tree.nodes[0]
    if root.split is None or root.summary.rows < FEWEST_ROWS or len(tree.features) < 2:
        return None
    feature, waiting, left = root.split.rule.feature, [root], 0.0
    while waiting:
        node = waiting.pop()
        if node.split and node.split.rule.feature == feature:
            waiting += [tree.nodes[child] for child in node.children]
        else:
            left += node.summary.cost
    return feature if left < (1 - GIVEN_AWAY) * root.summary.cost else None


def giveaway_text(feature: str, target: str) -> str:
    return f"{feature} alone gives the answer away. If it is not known before {target} is, leave it out."
