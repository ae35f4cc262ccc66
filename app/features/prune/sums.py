"""The arithmetic of pruning. A risk is always per training row."""

from cartcore.features import Ints
from cartcore.prune import Links, PruningPath, Subtree
from cartcore.text import counted

from ...display.markup import Child, Element, el
from ...display.words import maths
from ...display.words.arithmetic import WorkedLine
from ...display.words.maths import (
    MINUS,
    PLUS,
    TIMES,
    abridged,
    ends,
    formula,
    fraction,
    joined,
    number,
    ratio,
    result,
)
from ...display.words.vocabulary import Words
from .errors import Errors

MOST_PRODUCTS, MOST_AMOUNTS = 3, 5
LONG_AMOUNT = 1e7
ALPHA = el("mi", "α")


class RiskSums:
    def __init__(self, path: PruningPath) -> None:
        self.path, self.tree, self.weight = path, path.tree, path.tree.nodes[0].summary.weight
        self.counts_errors = path.risk == "errors" and bool(self.tree.classes)
        self._most_amounts = MOST_AMOUNTS if self.amount(0) < LONG_AMOUNT else MOST_PRODUCTS
        words = Words(self.tree)
        self.weighted, rows = words.weighted, "weight" if words.weighted else "rows"
        if self.tree.classes and not self.counts_errors:
            self.meaning = f"risk = share of the {rows} × {words.measure}"
        else:
            self.meaning = f"risk = {'errors' if self.counts_errors else words.measure} ÷ all the {rows}"

    def amount(self, node: int) -> float:
        """Return the node's errors, RSS or deviation, before it is divided by the rows."""
        amount = float(self.path.node_risks[node]) * self.weight
        return round(amount, 6) if self.counts_errors else amount

    def branch(self, links: Links, index: int, leaves: Ints) -> list[WorkedLine]:
        """`leaves` are those of the branch, from left to right."""
        alone, together = float(links.leaf_risks[index]), float(links.branch_risks[index])
        rise = el("mrow", *maths.difference(alone, together))
        removed = el("mrow", number(len(leaves)), MINUS, number(1))
        return [
            ("Risk as one leaf", formula(*self._risk(links.nodes[index : index + 1]), *result(alone))),
            (f"With its {len(leaves):,} leaves", formula(*self._risk(leaves), *result(together))),
            ("Cost per leaf", formula(fraction(rise, removed), *result(float(links.costs[index])))),
        ]

    def collapse(self, before: Subtree, after: Subtree) -> list[WorkedLine]:
        """At the new alpha the two trees cost the same, and above it the smaller is cheaper."""

        def charged(item: Subtree) -> WorkedLine:
            terms = number(self._exact(item)), PLUS, number(after.alpha), TIMES, number(item.leaves)
            total = self._exact(item) + after.alpha * item.leaves
            return counted(item.leaves, "leaf"), formula(*terms, *result(total))

        general = formula(el("mtext", "risk"), PLUS, ALPHA, TIMES, el("mtext", "leaves"))
        return [("A tree's cost", general), charged(before), charged(after)]

    def size(self, item: Subtree, leaves: Ints, errors: Errors) -> list[WorkedLine]:
        lines = [("The tree's risk", formula(*self._risk(leaves), *result(self._exact(item))))]
        if item.alpha:
            general, root = fraction(ALPHA, el("mtext", "root's risk")), float(self.path.node_risks[0])
            lines.append(("cp", formula(general, maths.EQUALS, ratio(item.alpha, root), *result(item.cp))))
        if (validation := errors.validation) and errors.verdicts:
            best = validation.minimum.position
            lowest, spread, limit = (
                el("mn", errors.text(each))
                for each in (
                    validation.errors[best],
                    validation.standard_errors[best],
                    validation.one_se_limit,
                )
            )
            lines.append(("Minimum + 1 SE", formula(lowest, PLUS, spread, maths.ABOUT, limit)))
        return lines

    def _exact(self, item: Subtree) -> float:
        """The path's running sums leave a trace of rounding where the risk is really 0."""
        return float(self.path.node_risks[item.is_leaf].sum())

    def _risk(self, leaves: Ints) -> list[Child]:
        if self.tree.classes and not self.counts_errors:
            products = [self._product(leaf) for leaf in ends(leaves, MOST_PRODUCTS)]
            return joined(abridged(products, len(leaves)), PLUS)
        amounts = [number(self.amount(leaf)) for leaf in ends(leaves, self._most_amounts)]
        return [fraction(el("mrow", *joined(abridged(amounts, len(leaves)), PLUS)), number(self.weight))]

    def _product(self, leaf: int) -> Element:
        summary = self.tree.nodes[leaf].summary
        return el("mrow", ratio(summary.weight, self.weight), TIMES, maths.exact(summary.impurity))
