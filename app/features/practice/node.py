"""What the practice modes share: a node with its pictures, and a story of one frame."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import numpy as np

from cartcore.features import Feature
from cartcore.homework import Scored, WordedRule, score_split
from cartcore.homework.leaders import Leader, leaders, search_rows
from cartcore.homework.scoring import Given
from cartcore.search import Candidate, Search
from cartcore.trace import Trace
from cartcore.tree import Node, Tree

from ...display.figures.tree import NodeLook, TreePicture
from ...display.markup import Child
from ...display.panel import Mark, Panel
from ...display.panels import comparison
from ...display.panels.rows import RowsPicture, RowsView
from ...display.words import arithmetic
from ...display.words.sentences import Narrator
from ...display.words.vocabulary import Words, capitalised
from ...player.story import Column, Frame, Story
from .sentences import place

OTHER_ANSWER = {"yes": "no", "no": "yes"}


class SingleFrame(Story):
    plays = False

    def __init__(self, columns: tuple[Column, ...], frame: Frame) -> None:
        self.columns, self._frame = columns, frame

    def __len__(self) -> int:
        return 1

    def frame(self, step: int) -> Frame:
        return self._frame


class ChosenNode:
    """This is the node that the user is working on."""

    def __init__(self, trace: Trace, node: int) -> None:
        self.trace, self.tree, self.data = trace, trace.tree, trace.data
        self.node, self.rows, self.words = trace.tree.nodes[node], trace.rows(node), Words(trace.tree)

    @cached_property
    def search(self) -> Search:
        """Growing stops at some leaves without a search, but the user may split those too."""
        searched = self.trace.visits[self.node.id].searched
        return searched.search if searched else search_rows(self.data, self.rows, self.trace.settings)

    @cached_property
    def leaders(self) -> list[Leader]:
        return leaders(self.search)

    @cached_property
    def example(self) -> str:
        """Write the first candidate, not the best, as one would type it. It is empty if there is none."""
        columns = np.flatnonzero(self.search.counts).tolist()
        return str(self.search.scan(columns[0]).rule(0)).replace("≤", "<=") if columns else ""

    @property
    def stop(self) -> str:
        """Say why the node is a leaf, if it is one."""
        return Narrator(self.trace).reason(self.node.stop, self.node.summary) if self.node.stop else ""

    def score(self, split: Given) -> Scored:
        return score_split(self.data, split, settings=self.trace.settings, rows=self.rows)

    def rows_along(self, feature: Feature) -> RowsView:
        """Show the node's rows along a feature. A map shows only the cuts that lead here."""
        above = np.zeros(len(self.tree.nodes), dtype=bool)
        above[[asker.id for asker, _, _ in self.tree.path(self.node.id)]] = True
        return RowsPicture(self.trace).along(self.node.id, feature, above, np.zeros_like(above))

    def tree_panel(self) -> Panel:
        aside = place(self.tree, self.node.id)
        if self.node.children and not self.node.id:
            aside = "Click any node"
        return whole_tree(self.tree, self.node.id, lambda node: f"node {node.id}") | {"aside": aside}

    def own_arithmetic(self) -> Panel:
        """Work out the node's impurity, with no split in question."""
        words, measure = self.words, capitalised(self.words.short_measure)
        lines = arithmetic.node_lines(self.trace.problem, self.rows, self.node.summary, words.centre, measure)
        return {"body": arithmetic.sums(lines)}

    def split_arithmetic(self, scored: Scored) -> Panel:
        """Work out a split's score and gain, with yes and no as the user worded them."""
        lines, _ = arithmetic.split_lines(
            self.trace.problem,
            scored.rule,
            self.rows,
            self.node.summary,
            scored.score,
            scored.question.flipped,
        )
        return {
            "aside": "with weighted counts" if self.words.weighted else "",
            "body": arithmetic.sums(
                [*lines, arithmetic.gain_line(self.node.summary, scored.score, scored.gain)]
            ),
        }

    def before_and_after(self, scored: Scored) -> Child:
        yes, no = scored.yes.summary, scored.no.summary
        candidate = Candidate(scored.rule, scored.score, scored.gain, scored.allowed, yes.rows, no.rows)
        return comparison.before_and_after(self.words, self.node.summary, candidate, (yes, no))

    def marks(self, view: RowsView, question: WordedRule) -> list[Mark]:
        return worded(
            view.marks(question.rule, self.trace.sides(question.rule, self.rows), "active"), question
        )


def worded(marks: list[Mark], question: WordedRule) -> list[Mark]:
    """A picture speaks of the rule's yes and no, which "x > 2" puts the other way round."""
    return [_with_answers_swapped(mark) for mark in marks] if question.flipped else marks


def _with_answers_swapped(mark: Mark) -> Mark:
    swapped = mark | {"kind": " ".join(OTHER_ANSWER.get(word, word) for word in mark["kind"].split())}
    if isinstance(body := mark.get("body"), list):
        swapped["body"] = [*body[:-1], OTHER_ANSWER.get(body[-1], body[-1])]
    return swapped


def whole_tree(
    tree: Tree, focus: int, command: Callable[[Node], str | None], highlight: bool = True
) -> Panel:
    """Draw the tree, and outline the user's own choices. `command` says what a click on a node does."""
    picture = TreePicture(tree)

    def look(node: Node) -> NodeLook:
        seen = replace(picture.finished_look(node), go=command(node))
        if highlight and node.id == focus:
            return replace(seen, style="active")
        return replace(seen, style="marked") if node.forced else seen

    return picture.stage(look, focus).panel()
