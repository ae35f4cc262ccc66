"""Making a guess on one feature. Each step is a possible guess, so the browser moves among them alone."""

from abc import abstractmethod

import numpy as np

from cartcore.features import Ints
from cartcore.homework import WordedRule
from cartcore.rules import Blank, Subset
from cartcore.search import ThresholdScan
from cartcore.text import counted
from cartcore.ties import first_best

from ...display.figures.base import mark
from ...display.figures.levels import LevelBars
from ...display.figures.points import PointPlot, class_key
from ...display.figures.tree import Trial
from ...display.markup import Child, Part, el
from ...display.panel import Mark, Panel
from ...display.panels.rows import Sides
from ...player.screen import Columns
from ...player.story import Column, Frame, Slot, Story
from . import sentences
from .node import ChosenNode, worded
from .panels import button, buttons, choice, feature_list, rows_by_hand, two_sides
from .quiz import KnownTree, Quiz

MOST_STOPS = 400  # about one for each pixel that the cut can be dragged over
BLANK_SIDES = {"no": "to no", "yes": "to yes", "alone": "alone"}
BY_HAND = Column(0.85, (Slot("act", "Pick a feature", 10), Slot("by-hand", "The table")))


class GuessStory(Story):
    plays = False

    columns: Columns = (
        Column(1.25, (Slot("tree", "The tree so far"), Slot("sides", "The two sides", 8.6))),
        Column(1.45, (Slot("rows", "The rows"),)),
        Column(0.85, (Slot("act", "Pick a feature"),)),
    )
    how: str

    def __init__(self, quiz: Quiz, here: ChosenNode, column: int) -> None:
        self.here, self.feature = here, here.data.features[column]
        self.known = KnownTree(quiz, here.node.id)
        self._at_rest, self._trying = self.known.stage(), self.known.stage(trying=True)
        self._features = Part(feature_list(here.data.features, here.search.counts, column))
        self._table: dict[str, Panel] = {}
        if table := rows_by_hand(here.data, here.rows):
            self._table = {"by-hand": {"body": Part(table)}}
            self.columns = (*self.columns[:-1], BY_HAND)

    @abstractmethod
    def question(self, step: int) -> WordedRule | None:
        """Return the guess at a step, or None if it leaves a side empty."""

    @abstractmethod
    def _rows(self, step: int, question: WordedRule | None, sides: Sides | None) -> Panel: ...

    @property
    def small(self) -> bool:
        return len(self) <= MOST_STOPS

    def frame(self, step: int) -> Frame:
        here, question = self.here, self.question(step)
        sides = here.trace.sides(question.rule, here.rows) if question else None
        if question and sides:
            told = (sides[1], sides[0]) if question.flipped else sides
            sentence = sentences.guessing(question, told, here.trace.problem.min_leaf, self.how)
            tree = self._trying.panel(Trial(question.rule, sides))
            shares = two_sides(here.words, here.node.summary, told)
        else:
            sentence, tree = sentences.nothing_ticked(every=step > 0), self._at_rest.panel()
            lopsided = (here.node.summary, None) if step else (None, here.node.summary)
            shares = two_sides(here.words, here.node.summary, lopsided)
        reveal = button("Reveal", "reveal" if question else None, "primary")
        shown: dict[str, Panel] = {
            "tree": tree,
            "rows": self._rows(step, question, sides),
            "sides": {"body": shares},
            "act": {"body": el("div.picking", self._features, buttons(reveal))},
        }
        return {"sentence": sentence, "panels": shown | self._table}


class ThresholdGuess(GuessStory):
    """This guess starts at the lowest threshold, whatever the data. `blanks` is one of BLANK_SIDES."""

    how = "drag the cut"

    def __init__(self, quiz: Quiz, here: ChosenNode, column: int, blanks: str = "no") -> None:
        super().__init__(quiz, here, column)
        scan = here.search.scan(column)
        assert isinstance(scan, ThresholdScan)
        alone = np.isnan(scan.thresholds)
        kinds = {"no": ~scan.blanks_left, "yes": scan.blanks_left & ~alone, "alone": alone}
        self.scan, self.rows_view = scan, here.rows_along(self.feature)
        self.kinds = [name for name, chosen in kinds.items() if chosen.any()]
        self.blanks = blanks if blanks in self.kinds else self.kinds[0]
        self.total = int(kinds[self.blanks].sum())
        self.thresholds = self._thresholds(np.flatnonzero(kinds[self.blanks]))
        self._handle = self._handle_panel()

    def _thresholds(self, indices: Ints) -> list[int]:
        """Return every threshold or, of too many, the best in each stretch, so that CART's is among them."""
        stretches = np.array_split(indices, min(len(indices), MOST_STOPS))
        costs, slack = self.scan.allowed_costs, self.scan.tolerance
        return [int(each[first_best(costs[each], slack)]) for each in stretches]

    def _handle_panel(self) -> Panel:
        if self.blanks == "alone":
            return {}
        assert isinstance(self.rows_view.picture, PointPlot)
        upright = self.rows_view.picture.cuts_upright(self.question(0).rule)
        places = self.scan.thresholds[self.thresholds].tolist()
        return {"handle": Part({"axis": "x" if upright else "y", "places": places})}

    def __len__(self) -> int:
        return len(self.thresholds)

    def question(self, step: int) -> WordedRule:
        return WordedRule(self.scan.rule(self.thresholds[step]))

    def _rows(self, step: int, question: WordedRule | None, sides: Sides | None) -> Panel:
        assert question is not None
        assert sides is not None
        tools: list[Child] = []
        if self.blanks != "alone":
            some = f", picked from {self.total:,}" if self.total > len(self) else ""
            tools += [
                button("◂", step - 1 if step else None, aria_label="Lower threshold"),
                button("▸", step + 1 if step + 1 < len(self) else None, aria_label="Higher threshold"),
                el("span.muted", f"Threshold {step + 1:,} of {len(self):,}{some}"),
            ]
        if self.kinds != ["no"]:
            tools.append(el("span.muted", "Blanks"))
            tools += [
                choice(BLANK_SIDES[each], f"blanks {each}", each == self.blanks, "radio")
                for each in self.kinds
            ]
        return self.rows_view.showing(question.rule, sides) | self._handle | {"body": el("div.tools", *tools)}


class LevelGuess(GuessStory):
    """A step's binary digits say which groups are ticked. Levels keep the table's order, not the scan's."""

    how = "tick levels"

    def __init__(self, quiz: Quiz, here: ChosenNode, column: int) -> None:
        super().__init__(quiz, here, column)
        problem, feature = here.trace.problem, self.feature
        self.bars = LevelBars(problem, here.words, feature, here.rows)
        # None stands for the blanks. They cannot be ticked when surrogates place them.
        present_levels, drawn = (self._levels(rows) for rows in (here.rows, self.bars.one_row_each))
        self.levels = [level for level in present_levels if level is not None or problem.learns_blanks]
        named = zip(self.bars.names, drawn, strict=True)
        self.groups = [(name, [level]) for name, level in named if level in self.levels]
        self.bands = len(self.groups)
        if rest := [level for level in self.levels if level not in drawn]:
            self.groups.append((counted(len(rest), "rarer level"), rest))
        present = np.flatnonzero(here.node.summary.counts).tolist()
        self._figure: Panel = {
            "figure": Part(self.bars.figure()),
            "aside": Part(class_key(here.data, present)) if present else "",
        }

    def _levels(self, rows: Ints) -> list[str | None]:
        values = np.unique(self.feature.values[rows]).tolist()
        return [None if np.isnan(value) else self.feature.levels[int(value)] for value in values]

    def __len__(self) -> int:
        return 1 << len(self.groups)

    def moves(self, step: int, detail: int = 0) -> dict[str, int]:
        """The ticks are listed so that their frames are fetched ahead."""
        return super().moves(step) | {f"tick-{at}": step ^ 1 << at for at in range(len(self.groups))}

    def question(self, step: int) -> WordedRule | None:
        if step in (0, len(self) - 1):
            return None
        ticked = {level for at, (_, group) in enumerate(self.groups) if step >> at & 1 for level in group}
        named = [level for level in self.levels if level is not None]
        yes, no = (tuple(level for level in named if (level in ticked) == side) for side in (True, False))
        if not (yes and no):
            return WordedRule(Blank(self.feature.name), flipped=bool(yes))
        return WordedRule(Subset(self.feature.name, yes, no, None in ticked, None in self.levels))

    def _rows(self, step: int, question: WordedRule | None, sides: Sides | None) -> Panel:
        ticks = [
            choice(name, step ^ 1 << at, bool(step >> at & 1), "checkbox")
            for at, (name, _) in enumerate(self.groups)
        ]
        marks: list[Mark] = []
        if question and sides:
            marks = worded(self.bars.marks(question.rule, sides), question)
        for at in range(self.bands):
            marks.append(mark("band", y=(at - 0.5, at + 0.5), body=el("div", data_go=step ^ 1 << at)))
        tools = el("div.tools.scrolls", el("span.muted", "Goes to yes"), *ticks)
        return {**self._figure, "body": tools, "marks": marks}
