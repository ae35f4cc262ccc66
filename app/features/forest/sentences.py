"""One sentence for each step of a forest, or of boosting."""

import math

import numpy as np

from cartcore.text import counted, number_text, percent_text

from ...display.glossary import term
from ...display.markup import Child, Element, el, shortened
from ...display.words.vocabulary import compact_text
from .ensembles import Boosting, Voting
from .error_curve import error_text, errors_of
from .importance import Reliance
from .run import Run

OVERFITTED = 1.02  # a smaller rise from the lowest error may be chance


class VotingWords:
    """`row` is what one row is called. A `remark` ends the first sentence."""

    def __init__(self, run: Run, voting: Voting, row: str, remark: str = "") -> None:
        self.run, self.forest, self.data, self.row, self.remark = run, voting.forest, run.data, row, remark
        self.has_classes, self.is_random = (
            bool(run.data.classes),
            self.forest.features_per_split < len(run.data.features),
        )

    def given(self) -> Element:
        times, name = self.forest.times_drawn(0), "A random forest" if self.is_random else "Bagging"
        joins = "lets them vote" if self.has_classes else "takes their mean"
        return el(
            "span",
            f"{name} grows many trees and {joins}. Each gets ",
            el("b.active", f"its own draw of {counted(len(self.data), self.row)}, with replacement"),
            f". Tree 1 draws {np.count_nonzero(times > 1):,} of them more than once, ",
            f"and leaves {np.count_nonzero(times == 0):,} out.",
            el("span.muted", f" {self.remark}") if self.remark else "",
        )

    def grown(self) -> Element:
        leaves = counted(self.run.rounds[0].leaves, "leaf")
        limit = f" Each split may choose among {self._choice}, drawn afresh." if self.is_random else ""
        return el("span", f"Tree 1 grows on its draw, to {leaves}.{limit} It ", el("b", self._tested(1)), ".")

    @property
    def _choice(self) -> str:
        return f"only {self.forest.features_per_split:,} of the {len(self.data.features):,} features"

    def _tested(self, tree: int) -> str:
        unseen = int(np.count_nonzero(self.forest.times_drawn(tree - 1) == 0))
        error = self.run.rounds[tree - 1].errors.own
        if not unseen:
            return f"left no {self.row} out to be tested on"
        if self.has_classes:
            return f"is wrong for {round(error * unseen):,} of the {unseen:,} that it never saw"
        return f"typically misses the {unseen:,} that it never saw by {compact_text(error)}"

    def added(self, tree: int) -> Element:
        if tree == 1:
            says = "votes" if self.has_classes else "predicts"
            return el(
                "span",
                f"Now tree 1 {says}. To be fair, each {self.row} is judged ",
                "only by the trees that did not draw it. That gives the ",
                el("b", term("out-of-bag error")),
                ". ",
                el("b.active", "Next adds another tree."),
            )
        how = f"on a new draw, with {self._choice} at each split" if self.is_random else "on a new draw"
        return el("span", f"Tree {tree:,} grows {how}, and {self._tested(tree)}. ", *self._together(tree))

    def _together(self, trees: int, they: str = "the trees") -> list[Child]:
        errors = self.run.rounds[trees - 1].errors
        if math.isnan(errors.out_of_bag):
            return []
        together, alone = (error_text(each, self.has_classes) for each in (errors.out_of_bag, errors.alone))
        if self.has_classes:
            return [el("b", f"Together {they} are wrong for {together}"), f"; one alone, for {alone}."]
        return [el("b", f"Together {they} miss by {together}"), f"; one alone, by {alone}."]

    def ending(self) -> Element:
        trees, found = self.run.trees, Reliance.of(self.run)
        told = self._together(trees, f"the {trees:,} trees") if trees > 1 else []
        return el("span", el("b.best", "The forest is finished. "), *told, *_leader(found))


class BoostingWords:
    def __init__(self, run: Run, boosting: Boosting, row: str, remark: str = "") -> None:
        self.run, self.model, self.data, self.row, self.remark = run, boosting.model, run.data, row, remark
        self.has_classes = bool(run.data.classes)
        self.second = shortened(str(run.data.classes[1]), 20) if self.has_classes else ""
        self.measure = "log loss" if self.has_classes else "typical miss"

    def start(self) -> Element:
        rows, start = counted(len(self.data), f"training {self.row}"), number_text(self.model.start, 3)
        guess: list[Child] = [el("b.active", f"the mean of the {rows}: {start}"), "."]
        if self.has_classes:
            chance = percent_text(float(self.data.y.mean()))
            guess = [el("b.active", f"the same chance of {self.second}: {chance}"), f", as in the {rows}."]
            guess.append(f" In log-odds, that is {start}.")
        opening = f"Boosting adds up small trees. Before any tree, it gives every {self.row} "
        return el("span", opening, *guess, el("span.muted", f" {self.remark}") if self.remark else "")

    def given(self) -> Element:
        truth = f"true {shortened(self.data.target, 30)} minus its prediction"
        if self.has_classes:
            truth = f"class (1 for {self.second}, or else 0) minus its chance"
        return el(
            "span",
            f"Each {self.row}'s ",
            el("b.warning", "residual"),
            f" is its {truth}. The next tree will predict these residuals, and not the target.",
        )

    def grown(self) -> Element:
        answer = "Each leaf answers with the mean of its residuals."
        if self.has_classes:
            answer = "Each leaf answers with a step in log-odds: Σ residual ÷ Σ p(1 − p), for its chances p."
        leaves = counted(self.run.rounds[0].leaves, "leaf")
        return el("span", "Tree 1 is grown on ", el("b.warning", "the residuals"), f", to {leaves}. {answer}")

    def added(self, tree: int) -> Element:
        before, after = self._losses("training", tree)[-2:]
        digits = next(
            (each for each in range(3, 7) if number_text(before, each) != number_text(after, each)), 3
        )
        old, new = number_text(before, digits), number_text(after, digits)
        measured = f"the {self.measure} on the training rows"
        change = f"{'lowers' if after < before else 'raises'} {measured} from {old} to "
        if old == new:
            change = f"leaves {measured} at "
        share = "it" if self.model.rate == 1 else f"{self.model.rate:g} of it"
        if tree == 1:
            small = "" if self.model.rate == 1 else " A small rate leaves work for later trees."
            return el(
                "span",
                f"Adding {share} {change}",
                el("b", new),
                f".{small} ",
                el("b.active", "Next adds another tree."),
            )
        earlier = "the first tree still gets" if tree == 2 else f"the first {tree - 1:,} still get"
        told: list[Child] = [f"Tree {tree:,} is grown on ", el("b.warning", f"what {earlier} wrong")]
        return el("span", *told, f". Adding {share} {change}", el("b", new), ".")

    def _losses(self, rows: str, trees: int) -> list[float]:
        name = f"{rows}_log_loss" if self.has_classes else rows
        return [getattr(each, name) for each in errors_of(self.run, trees)]

    def ending(self) -> Element:
        trees = self.run.trees
        losses = self._losses("held_out", trees)
        best = int(np.argmin(losses))
        lowest, last = compact_text(losses[best]), compact_text(losses[-1])
        told: list[Child] = [f"The held-out {self.measure} ends at its lowest, ", el("b", last), "."]
        if losses[-1] > losses[best] and lowest != last:
            when = f"after {counted(best, 'tree')}" if best else "before any tree"
            told = [
                f"The held-out {self.measure} was lowest ",
                el("b", when),
                f", at {lowest}, and ends at {last}.",
            ]
            told.append(" The later trees overfit." if losses[-1] > OVERFITTED * losses[best] else "")
        return el("span", el("b.best", "Boosting is finished. "), *told, *_leader(Reliance.of(self.run)))


def _leader(found: Reliance) -> list[Child]:
    if len(found.features) == 1 or not found.decreases.any():
        return []
    first = int(found.decreases.argmax())
    told: list[Child] = [" The splits on ", el("b", shortened(found.features[first], 30)), " gain most"]
    if found.rises is None or found.rises.max() <= 0:
        return [*told, "."]
    if (missed := int(found.rises.argmax())) == first:
        return [*told, ", and shuffling it hurts most."]
    return [*told, ", but shuffling ", el("b", shortened(found.features[missed], 30)), " hurts most."]
