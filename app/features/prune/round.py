"""One round of pruning: a tree's branches in the order in which they are priced, and how they stand."""

from collections.abc import Callable

import numpy as np

from cartcore.features import Ints
from cartcore.prune import Subtree
from cartcore.text import counted

from ...display.markup import Child, el
from ...display.panel import Panel
from ...display.panels import prose

MOST_LISTED = 20


class Round:
    """A branch's *index* is its place in `links`, and its *rank* counts the branches priced before it."""

    def __init__(self, item: Subtree, first_step: int) -> None:
        self.item, self.links = item, item.links
        places = np.arange(len(self.links.nodes))
        # Twigs come before the branch that holds them, so the first sums are the shortest.
        self.order: Ints = np.lexsort((-places, places + self.links.leaves))
        self.ranks = np.full(len(item.path.tree.nodes), -1)  # by node
        self.ranks[self.links.nodes[self.order]] = places
        self.weakest: Ints = self.order[self.links.weakest[self.order]]
        # For each node, the step that prices its branch. For a leaf, the step that shows the tree.
        self.steps = first_step + 1 + self.ranks

    def ranking(self, priced: int) -> list[int]:
        """Return the cheapest of the first `priced` branches. Of tied weakest ones, the earliest leads."""
        seen = self.order[:priced]
        if not priced:
            return []
        costs = self.links.costs[seen]
        costs[self.links.ties(seen, seen[costs.argmin()])] = -1
        cheapest: list[int] = seen[costs.argsort(kind="stable")[:MOST_LISTED]].tolist()
        return cheapest

    def table(self, priced: int, current: int | None, name: Callable[[int], str]) -> Panel:
        links, ranking = self.links, self.ranking(priced)
        if not len(links.nodes):
            return {"body": prose.note("No branch is left.")}

        def row(index: int, known: bool) -> Child:
            weakest = known and links.ties(index, ranking[0])
            marks = {"current": index == current, "muted": not known, "warning": weakest}
            tones = [tone for tone, applies in marks.items() if applies]
            node, cost = int(links.nodes[index]), float(links.costs[index]) if known else None
            text = ("✂ " if weakest else "") + name(node)
            rows = counted(self.item.path.tree.nodes[node].summary.rows, "row")
            size = f"{rows}, {counted(int(links.leaves[index]), 'leaf')}"
            return prose.ranking_row(text, size, cost, int(self.steps[node]), *tones)

        listed = ranking if current is None or current in ranking else [*ranking, current]
        waiting = self.order[priced : priced + max(MOST_LISTED - len(listed), 0)].tolist()
        rows = [*(row(index, True) for index in listed), *(row(index, False) for index in waiting)]
        return {"aside": el("span", f"{priced:,} of {len(links.nodes):,}"), "body": prose.ranking(rows)}
