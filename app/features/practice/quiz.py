"""A round of guessing: which nodes are asked about, and how much of the tree may be seen."""

from dataclasses import dataclass, field, replace

import numpy as np

from cartcore.criteria import Summary
from cartcore.homework import Scored
from cartcore.text import counted
from cartcore.trace import Trace
from cartcore.tree import Node

from ...display.figures.tree import Look, TreePicture
from ...display.panel import Panel
from ...display.words.vocabulary import Words
from .sentences import is_best


@dataclass(eq=False)
class Quiz:
    trace: Trace
    guesses: dict[int, Scored] = field(default_factory=dict)

    def asks(self, node: int) -> bool:
        """Whether CART chooses among candidates at this node."""
        searched = self.trace.visits[node].searched
        return bool(searched and searched.choice and not self.trace.tree.nodes[node].forced)

    def next_question(self, after: int) -> int | None:
        """The next node not yet guessed at, going round to the first."""
        order = [node.id for node in self.trace.tree.preorder()]
        start = order.index(after)
        waiting = order[start:] + order[:start]
        return next((node for node in waiting if self.asks(node) and node not in self.guesses), None)

    @property
    def record(self) -> str:
        if not self.guesses:
            return "The scores are hidden"
        found = sum(map(is_best, self.guesses.values()))
        return f"Right at {found:,} of {counted(len(self.guesses), 'node')}"


class _Unscored(Words):
    def node_foot(self, summary: Summary) -> str:
        return counted(summary.rows, "row")


class KnownTree:
    """The part of the tree that has been revealed. It is laid out on its own, so its shape tells nothing."""

    def __init__(self, quiz: Quiz, node: int) -> None:
        self.quiz, self.guessing = quiz, node not in quiz.guesses
        tree, told = quiz.trace.tree, self._told(node)
        self._told_nodes = told
        self._ids = [each.id for each in tree.nodes if each.parent is None or each.parent in told]
        new_id = {old: new for new, old in enumerate(self._ids)}

        def cut(old: Node) -> Node:
            known = Node(
                new_id[old.id], None if old.parent is None else new_id[old.parent], old.depth, old.summary
            )
            if old.id not in told:
                return known
            children = tuple(new_id[child] for child in old.children)
            return replace(old, id=known.id, parent=known.parent, children=children)

        self.focus = new_id[node]
        known = replace(tree, nodes=tuple(cut(tree.nodes[old]) for old in self._ids))
        self.picture = TreePicture(known, roomy={self.focus})
        if self.guessing:
            self.picture.words = _Unscored(known)
        targets = quiz.trace.data.y
        self.picture.bars.low, self.picture.bars.high = float(targets.min()), float(targets.max())

    def _told(self, current: int) -> set[int]:
        """The nodes whose split, or stop, may be shown."""
        quiz, nodes = self.quiz, self.quiz.trace.tree.nodes
        passed: set[int | None] = {*quiz.guesses, nodes[current].parent}
        for node in reversed(nodes):
            if node.id in passed:
                passed.add(node.parent)
        if self.guessing:
            passed.discard(current)
        told: set[int] = set()
        for node in nodes:
            if (node.parent is None or node.parent in told) and (node.id in passed or not quiz.asks(node.id)):
                told.add(node.id)
        return told

    def panel(self, trying: bool = False) -> Panel:
        """While `trying`, the node has no title, and room for the marks of a would-be split."""

        def look(node: Node) -> Look:
            old = self._ids[node.id]
            if old in self._told_nodes:
                seen = self.picture.finished_look(node)
            elif node.id == self.focus:
                seen = Look(() if trying else ("Your guess?",))
            else:
                seen = Look((), "still to guess", "waiting")
            return replace(seen, style="active" if node.id == self.focus else seen.style, go=f"node {old}")

        return self.picture.panel(np.ones(len(self._ids), dtype=bool), look, self.focus, ghosts=trying)
