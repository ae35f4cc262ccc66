"""One of the many trees, in Grow's three views."""

import numpy as np

from cartcore.catalog import Example
from cartcore.events import LeafMade, Stop
from cartcore.text import counted, listed
from cartcore.trace import Trace

from ...display.markup import Element, el, shortened
from ...display.words.sentences import Narrator
from ...player.screen import Screen
from ...player.story import Column, Frame
from ..grow.layouts import DECLINE, TREE
from ..grow.moves import FEATURE
from ..grow.step import GrowStep
from ..grow.story import GrowStory
from .ensembles import Boosting, Voting
from .run import Run
from .story import OPEN

MOST_NAMED = 4
CLOSE = f"{OPEN} 0"  # a command for the page


class MemberStory(GrowStory):
    """`number` counts from 1."""

    def __init__(self, trace: Trace, run: Run, number: int, example: Example | None) -> None:
        super().__init__(trace, example)
        self.run = run  # held, so that a large tree cannot push the forest out of the cache
        self.name = f"Tree {number:,}"
        self.growth.narrator, self.first_detail = MemberNarrator(trace), FEATURE
        self.switch = el("button.return.live", f"↩ Back to tree {number:,}", type="button", data_go=CLOSE)
        self._basis = "the residuals"
        if isinstance(run.ensemble, Voting):
            distinct = np.count_nonzero(run.ensemble.forest.times_drawn(number - 1))
            self._basis = (
                f"its own draw, which holds {distinct:,} of the {counted(len(trace.data), self.row)}"
            )

    @property
    def first_choice(self) -> int:
        """This is the step at which the root has weighed all its candidates."""
        return self.trace.visits[0].chosen or 0

    def work_on(self, step: int, seconds: float) -> None:
        if step < len(self) - 1:  # cross-validating a draw would test on copies of the training rows
            super().work_on(step, seconds)

    def on_screen(self, step: int, detail: int, screen: Screen) -> Frame:
        frame = self._finished() if step == len(self) - 1 else super().on_screen(step, detail, screen)
        if step == 0:
            frame["backward"] = CLOSE
        if step == 0 < len(self) - 1:
            now = GrowStep(self.growth, step, detail)
            frame["sentence"] = el("span", el("b", f"{self.name} grows on {self._basis}. "), now.sentence())
            frame["panels"] |= {"impurity": now.impurity(), "tree": now.tree()}
        return frame

    def _finished(self) -> Frame:
        told = f"It has {counted(len(self.tree.leaves), 'leaf')}, and grew on {self._basis}."
        if isinstance(self.run.ensemble, Boosting) and self.run.data.classes:
            told += " Boosting then turns each leaf's mean residual into a step in log-odds."
        panels = {
            "tree": self.growth.stage(None, len(self) - 1, dots=True).panel(),
            "decline": self.ending.impurity_panel(),
        }
        return {
            "sentence": el("span", el("b.best.finished", f"{self.name} is finished. "), told),
            "columns": (Column(890, (TREE,)), Column(350, (DECLINE,))),
            "panels": panels,
            "onward": CLOSE,
        }


class MemberNarrator(Narrator):
    """A node of a random forest can only speak of the features that it drew."""

    def _drawn(self, node: int) -> str:
        drawn = self.trace.drawn(node)
        names = [
            shortened(each.name, 20)
            for each, is_drawn in zip(self.tree.features, drawn, strict=True)
            if is_drawn
        ]
        if drawn.all():
            return ""
        return (
            listed(names, "and")
            if len(names) <= MOST_NAMED
            else f"{len(names):,} of the {len(drawn):,} features"
        )

    def opened(self, node: int) -> Element:
        drawn = self._drawn(node) if self.trace.visits[node].searched else ""
        return el("span", super().opened(node), el("b.active", f" It draws {drawn}.") if drawn else "")

    def why_leaf(self, event: LeafMade) -> str:
        reason = super().why_leaf(event)
        follows_search = event.reason in (Stop.IDENTICAL_ROWS, Stop.NO_GAIN, Stop.MIN_SAMPLES_LEAF)
        if not follows_search or not (drawn := self._drawn(event.node)):
            return reason
        if event.reason == Stop.IDENTICAL_ROWS:
            return f"This node drew only {drawn}, on which these rows are all alike"
        return f"This node drew only {drawn}. {reason}"
