"""A round of guessing: which nodes are asked about, and how much of the tree may be seen."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from cartcore.criteria import Summary
from cartcore.errors import RuleError
from cartcore.homework import Scored
from cartcore.text import counted
from cartcore.trace import Trace
from cartcore.tree import Node

from ...display.figures.tree import NodeLook, Stage, TreePicture
from ...display.words.vocabulary import Words
from ...session.forcing import kept_text, node_at
from .node import ChosenNode
from .sentences import is_best


@dataclass(eq=False)
class Quiz:
    trace: Trace
    guesses: dict[int, Scored] = field(default_factory=dict)

    def asks(self, node: int) -> bool:
        """Say whether CART chooses among candidates at this node."""
        searched = self.trace.visits[node].searched
        return bool(searched and searched.choice and not self.trace.tree.nodes[node].forced)

    def as_text(self) -> dict[str, str]:
        """Write each guess by its node's path, for the tab to keep. One that no text can name is left out."""
        texts = {}
        for node, scored in self.guesses.items():
            with suppress(RuleError):
                texts[self.trace.tree.path_code(node)] = kept_text(self.trace, node, scored.rule)
        return texts

    @classmethod
    def resumed(cls, trace: Trace, texts: Mapping[str, str]) -> "Quiz":
        """Read back what `as_text` wrote."""
        quiz = cls(trace)
        for path, text in texts.items():
            if quiz.asks(node := node_at(trace.tree, path)):
                with suppress(RuleError):  # a file that the server was started on may have changed
                    quiz.guesses[node] = ChosenNode(trace, node).score(text)
        return quiz

    def next_question(self, after: int) -> int | None:
        """Find the next node not yet guessed at, going round to the first."""
        order = [node.id for node in self.trace.tree.preorder()]
        start = order.index(after)
        waiting = order[start:] + order[:start]
        return next((node for node in waiting if self.asks(node) and node not in self.guesses), None)

    @property
    def record(self) -> str:
        found = sum(map(is_best, self.guesses.values()))
        return f"Right at {found:,} of {counted(len(self.guesses), 'node')}"


class _Unscored(Words):
    def impurity_text(self, summary: Summary) -> str:
        return ""


class KnownTree:
    """This is the revealed part of the tree. It is laid out on its own, so that its shape tells nothing."""

    def __init__(self, quiz: Quiz, node: int) -> None:
        self.quiz, self.guessing = quiz, node not in quiz.guesses
        tree, told = quiz.trace.tree, self._told(node)
        self._told_nodes = told
        seen = [each for each in tree.nodes if each.parent is None or each.parent in told]
        known, self._ids = tree.subtree([each if each.id in told else each.as_leaf() for each in seen])
        self.focus = self._ids.index(node)
        self.picture = TreePicture(known, roomy={self.focus})
        if self.guessing:
            self.picture.words = _Unscored(known)
        targets = quiz.trace.data.y
        self.picture.colours.low, self.picture.colours.high = float(targets.min()), float(targets.max())

    def _told(self, current: int) -> set[int]:
        """Return the nodes whose split, or stop, may be shown."""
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

    def stage(self, trying: bool = False) -> Stage:
        def look(node: Node) -> NodeLook:
            old = self._ids[node.id]
            seen = (
                self.picture.finished_look(node)
                if old in self._told_nodes
                else NodeLook(hint="Still to guess")
            )
            if node.id == self.focus and self.guessing:
                seen = NodeLook(tag="Your guess?")
            return replace(seen, style="active" if node.id == self.focus else seen.style, go=f"node {old}")

        return self.picture.stage(look, self.focus, trying=trying)
