"""One plain sentence for each step of pruning."""

from cartcore.features import Ints
from cartcore.prune import Links, Subtree
from cartcore.rules import Rule
from cartcore.text import counted, listed, number_text

from ...display.markup import Child, Element, el
from ...display.words.sentences import rule_text
from ...display.words.vocabulary import Words, short_rule
from .errors import Errors

LONGEST_NAME = 28  # in the list of branches


class PruneNarrator:
    def __init__(self, errors: Errors) -> None:
        self.errors, self.path, self.tree = errors, errors.path, errors.path.tree
        self.words = Words(self.tree)

    def _rule(self, node: int) -> Rule:
        """A branch is known by the question at its top."""
        split = self.tree.nodes[node].split
        assert split is not None
        return split.rule

    def branch_name(self, node: int) -> str:
        return short_rule(self._rule(node), LONGEST_NAME)

    def size(self, item: Subtree) -> Element:
        errors, leaves = self.errors, el("b.active", counted(item.leaves, "leaf"))
        opening = "The tree as grown has " if item.position == 0 else "The tree now has "
        facts = [f"{errors.trained(item.position)} on the training rows"]
        if errors.held_out is not None:
            facts.append(f"{errors.text(errors.held_out[item.position])} on the held-out rows")
        if errors.validation and errors.is_validated(item.position):
            facts.append(
                f"{errors.validated(item.position)} by {errors.validation.folds}-fold cross-validation"
            )
        told = f". Its {errors.name} is {listed(facts, 'and')}. "
        return el("span", opening, leaves, told, self._verdict(item))

    def _verdict(self, item: Subtree) -> Child:
        validation = self.errors.validation if self.errors.verdicts else None
        if len(self.path) == 1:
            return "There is nothing to prune."
        if validation and validation.hides_rare_class and item.leaves == 1:
            return el("b.best", "Counting errors keeps only the root. For a rare class, try the Brier score.")
        if validation and item.position in self.errors.verdicts:
            if item.position != validation.one_se.position:
                return el("b.best", "That is the minimum: no size does better on rows that it has not seen.")
            if item.position == validation.minimum.position:
                return el("b.best", "That is the minimum, and no smaller tree is within one standard error.")
            return el(
                "b.best", "This is the 1-SE tree: the smallest within one standard error of the minimum."
            )
        if item.leaves == 1:
            return "Only the root is left, so pruning ends."
        if validation and item.position < validation.first:
            largest = self.path.leaves[validation.first]
            return f"Cross-validation stopped at {largest:,} leaves, where its error was clearly rising."
        if item.position == 0:
            return "Pruning first finds the branch that helps least."
        if validation and item.position > validation.one_se.position:
            return "It is too small: over one standard error worse than the minimum."
        return "Pruning goes on with the branches that are left."

    def priced(self, links: Links, index: int, weakest: int) -> Element:
        """`weakest` is the cheapest of the branches priced so far."""
        removed, cost = int(links.leaves[index]) - 1, float(links.costs[index])
        name = rule_text(self._rule(links.nodes[index]), "active")
        effect = f"raise the risk by {number_text(cost * removed)}" if cost else "leave the risk as it is"
        standing: list[Child] = [el("b.warning", "It is the weakest so far.")]
        if weakest != index:
            other = rule_text(self._rule(links.nodes[weakest]))
            tied = links.ties(index, weakest)
            standing = ["It ties with ", other, "."] if tied else [other, " is still the weakest."]
        return el(
            "span",
            "Collapsing the branch at ",
            name,
            f" would remove {counted(removed, 'leaf')} and {effect}: ",
            f"a cost of {number_text(cost)} per leaf. ",
            *standing,
        )

    def weakest(self, nodes: Ints, alpha: float) -> Element:
        name, cost = rule_text(self._rule(nodes[0]), "warning"), number_text(alpha)
        if len(nodes) > 1:
            others = f" and {counted(len(nodes) - 1, 'other')} tie as the weakest links, at {cost} per leaf. "
            return el("span", name, others, "Tied links are collapsed together.")
        why = "No branch lowers the risk by less for each leaf that it adds."
        if not alpha:
            alike = self.path.risk == "errors" and self.tree.classes
            why = (
                "Its leaves make as many errors as one leaf would." if alike else "It lowers no risk at all."
            )
        return el("span", name, f" is the weakest link, at {cost} per leaf. {why}")

    def collapsed(self, before: Subtree, after: Subtree) -> Element:
        nodes = after.collapsed
        if len(nodes) == 1:
            prediction = self.words.short_prediction(self.tree.nodes[nodes[0]].summary)
            done: list[Child] = ["Collapse it into one leaf, which ", el("b", f"predicts {prediction}")]
        else:
            done = [f"Collapse each of the {len(nodes):,} into one leaf"]
        return el(
            "span",
            *done,
            ". If every leaf is charged ",
            el("b.active", f"α = {number_text(after.alpha)}"),
            f", the trees of {before.leaves:,} and {counted(after.leaves, 'leaf')} cost the same; "
            "at any higher α, the smaller is cheaper.",
        )
