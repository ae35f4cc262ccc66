"""The working of weakest-link pruning, round by round, for a worked solution."""

from collections.abc import Iterator, Mapping

import numpy as np

from cartcore.prune import Subtree
from cartcore.text import counted, number_text

from ..display.markup import Child, Element, el, shortened
from ..display.words import arithmetic
from ..features.prune.sums import RiskSums
from .handout import LONGEST_RULE, note, row, table

MOST_ROUNDS, MOST_BRANCHES, MOST_SIZES = 8, 12, 20


class WeakestLinks:
    """From the tree as grown to `chosen`. `numbers` gives the number of each node that is worked above."""

    def __init__(self, chosen: Subtree, numbers: Mapping[int, int]) -> None:
        self.chosen, self.path, self.numbers = chosen, chosen.path, numbers
        self.sums = RiskSums(self.path)

    def sections(self) -> Iterator[Element]:
        rounds = range(self.chosen.position)
        cut = f"Only the last {MOST_ROUNDS} of the {len(rounds):,} rounds are worked."
        yield el(
            "section.whole.leading",
            el("h2", "Pruning by weakest links"),
            el(
                "p",
                f"For each leaf, {self.sums.meaning}. A branch's risk is the sum over its leaves. "
                "Its cost per leaf is the rise in risk if it became one leaf, divided by the leaves that "
                "this would remove. Each round collapses the branch that costs least, and any that tie.",
            ),
            note(cut if len(rounds) > MOST_ROUNDS else ""),
        )
        for position in rounds[-MOST_ROUNDS:]:
            yield el("section.whole", *self._round(self.path[position]))
        yield self._sizes()

    def _round(self, item: Subtree) -> Iterator[Child]:
        links, after = item.links, self.path[item.position + 1]
        cheapest = np.lexsort((links.costs, ~links.weakest))[:MOST_BRANCHES].tolist()
        yield el("h2", el("span.active", f"Round {after.position}"), f" from {item.leaves:,} leaves")
        if len(cheapest) < len(links.nodes):
            yield note(f"This table is cut to the {len(cheapest)} cheapest of {len(links.nodes):,} branches.")
        lines = (
            row(
                ("✂ " if links.weakest[index] else "") + self._name(int(links.nodes[index])),
                number_text(links.leaf_risks[index]),
                number_text(links.branch_risks[index]),
                f"{links.leaves[index]:,}",
                number_text(links.costs[index]),
                tone="chosen" if links.weakest[index] else "",
            )
            for index in sorted(cheapest)
        )
        yield table("figures", ["Branch", "Risk as one leaf", "Risk now", "Leaves", "Cost per leaf"], lines)
        weakest = int(links.nodes[cheapest[0]])
        yield arithmetic.sums(self.sums.branch(links, cheapest[0], np.array(self._leaves(item, weakest))))
        which = f"Collapse the branch at {self._name(weakest)}."
        if len(after.collapsed) > 1:
            which = f"Collapse the {len(after.collapsed):,} branches that tie."
        left = f" The tree now has {counted(after.leaves, 'leaf')}, at α = {number_text(after.alpha)}."
        yield el("p.outcome", which, left)

    def _name(self, node: int) -> str:
        top = self.path.tree.nodes[node]
        assert top.split is not None
        which = f"node {self.numbers[node]}" if node in self.numbers else counted(top.summary.rows, "row")
        return f"{shortened(str(top.split.rule), LONGEST_RULE)} ({which})"

    def _leaves(self, item: Subtree, top: int) -> list[int]:
        """Return the leaves of one branch, from left to right."""
        is_leaf, leaves, waiting = item.is_leaf, [], [top]
        while waiting:
            node = waiting.pop()
            if is_leaf[node]:
                leaves.append(node)
            else:
                waiting += reversed(self.path.tree.nodes[node].children)
        return leaves

    def _sizes(self) -> Element:
        """The next smaller tree is listed too, since its α is where the chosen one stops being best."""
        chosen = self.chosen.position
        items = self.path[max(chosen + 2 - MOST_SIZES, 0) : chosen + 2]
        lines = (
            row(
                ("★ " if item.position == chosen else "") + counted(item.leaves, "leaf"),
                number_text(self.path.node_risks[item.is_leaf].sum()),
                number_text(item.alpha),
                tone="chosen" if item.position == chosen else "",
            )
            for item in items
        )
        return el(
            "section.whole",
            el("h2", "The sizes"),
            el("p", "Each tree has the least risk + α × leaves from its own α up to that of the next."),
            note(f"This table starts at {items[0].leaves:,} leaves." if items[0].position else ""),
            table("figures", ["Tree", "Risk", "From α"], lines),
        )
