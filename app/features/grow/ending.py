"""What a finished tree comes to: its impurity split by split, and how well it predicts."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cartcore.cautions import giveaway, giveaway_text, is_hardly_better
from cartcore.dataset import Dataset
from cartcore.errors import CartError
from cartcore.evaluate import ClassMetrics, Evaluation, Metrics, evaluate
from cartcore.events import Stop
from cartcore.progress import Progress
from cartcore.prune import pruning_path
from cartcore.replay import Replay
from cartcore.text import counted, percent_text
from cartcore.trace import Trace
from cartcore.validate import cross_validate

from ...display import theme
from ...display.figures.bars import Segment, bar, share_bar
from ...display.figures.base import axis, figure, scatter
from ...display.figures.lettering import rule_within
from ...display.markup import Child, Element, Part, el, shortened
from ...display.panel import Panel, Room
from ...display.words.vocabulary import Words, compact_text, short_rule
from ...session.background import Job
from .moves import FEATURE

ROW_HEIGHT = 21  # in pixels, of a line in the list of splits
LEAST_WIDTH_FOR_LIST = 280
MOST_POINTS = 200
RARE_SHARE = 0.2  # a class with less of the rows is the majority in few leaves
GROUPS = "./predict?part=rules"


@dataclass(frozen=True)
class Result:
    label: str
    value: float | None  # a share of rows, or an error in the target's units; None while it is worked out
    colour: str = theme.FAINT


class Ending:
    """`row` is what one row is called. Without `held_out` rows, the unseen ones come by cross-validation.

    `is_own` says that the user brought the table, and so wants an answer more than a lesson.
    """

    def __init__(self, trace: Trace, held_out: Dataset | None, row: str, is_own: bool) -> None:
        self.trace, self.tree, self.held_out = trace, trace.tree, held_out
        self.row, self.is_own = row, is_own
        self.words = Words(trace.tree)
        self._job: Job[Result | None] | None = None

    @cached_property
    def _training(self) -> Evaluation:
        return evaluate(self.tree, self.trace.data)

    @cached_property
    def _tested(self) -> Evaluation:
        """Measures the tree on the held-out rows, or on its training rows if none are held out."""
        return evaluate(self.tree, self.held_out) if self.held_out else self._training

    @property
    def _guess(self) -> str:
        return shortened(str(self._training.guess), 40) if self.tree.classes else f"the {self.words.centre}"

    @property
    def _by_medians(self) -> bool:
        return self.words.centre == "median"

    def _value(self, metrics: Metrics) -> float:
        if isinstance(metrics, ClassMetrics):
            return metrics.balanced_accuracy if self.words.weighted else metrics.accuracy
        return metrics.mae if self._by_medians else metrics.rmse

    def _text(self, value: float) -> str:
        if not self.tree.classes:
            return compact_text(value)
        return percent_text(value)

    def work_on(self, seconds: float) -> None:
        """Cross-validation runs in the background, for as long as someone rests on the ending."""
        if self._job is None or self._job.abandoned:
            trace, is_squared = self.trace, not self.tree.classes and not self._by_medians
            self._job = Job(lambda progress: _cross_validated(trace, is_squared, progress))
        self._job.wait(seconds)

    def unseen(self, seconds: float = 0) -> Result | None:
        """Return the figures for unseen rows, or None if they cannot be known."""
        if self.held_out:
            value = self._value(self._tested.model)
            return Result(f"On {counted(len(self.held_out), 'held-out row')}", value, theme.ACTIVE)
        if isinstance(self.trace, Replay):
            return None  # the folds would measure our trees, not the model
        if self.trace.settings.class_weight not in (None, "balanced"):
            return None  # the folds' errors would be weighted unlike the other figures
        if seconds:
            self.work_on(seconds)
        if self._job and self._job.wait(0) and not self._job.abandoned:
            return self._job.result()
        return Result("On unseen rows", None)

    def results(self, unseen: Result | None) -> list[Result]:
        return [
            Result(f"Always guessing {self._guess}", self._value(self._tested.baseline)),
            Result("On its training rows", self._value(self._training.model)),
            *([unseen] if unseen else []),
        ]

    def sentence(self, results: list[Result], in_full: bool) -> Element:
        """`in_full` is for a tree that leaves no room for the other panels."""
        leaves, model, rows = self.tree.leaf_count, self._training.model, len(self.trace.data)
        told: list[Child] = [el("b.best.finished", "The tree is finished. ")]
        if leaves == 1:
            told.append(f"It asks no question, so all {counted(rows, self.row)} share one leaf")
        else:
            sorts = "Its one question sorts" if leaves == 2 else f"Its {leaves - 1:,} questions sort"
            told.append(f"{sorts} the {counted(rows, self.row)} into {leaves:,} leaves")
        if isinstance(model, ClassMetrics):
            right = model.right
            told += [", and it is right for ", el("b", "all" if right == rows else f"{right:,}"), " of them."]
        else:
            told += [", and its typical miss is ", el("b", self._text(self._value(model))), "."]
        if caution := self._no_tree() or self._giveaway() or self._little_better(results):
            told.append(el("b.warning", f" {caution}"))
        if in_full:
            impurities = self._impurities[1]
            first, last = compact_text(impurities[0]), compact_text(impurities[-1])
            figures = (f" {each.label}: {self._figure(each)}." for each in results if each is not results[1])
            fall = "" if caution else f" Its {self.words.measure} fell from {first} to {last}."
            told += [el("span.muted", *figures, fall)]
        return el("span", *told)

    def _no_tree(self) -> str:
        if not self.is_own or self.tree.nodes[0].stop not in (Stop.NO_GAIN, Stop.IDENTICAL_ROWS):
            return ""
        target = shortened(self.tree.target, 40)
        return f"No question that the settings allow tells anything about {target}. Try another target."

    def _giveaway(self) -> str:
        if not (feature := self.is_own and giveaway(self.tree)):
            return ""
        return giveaway_text(shortened(feature, 40), shortened(self.tree.target, 40))

    def _little_better(self, results: list[Result]) -> str:
        guess, unseen = results[0].value, results[-1].value
        if len(results) < 3 or guess is None or unseen is None or len(self.tree.nodes) == 1:
            return ""
        error, guess_error = (1 - unseen, 1 - guess) if self.tree.classes else (unseen, guess)
        looks_equal = self._text(unseen) == self._text(guess)
        if not is_hardly_better(error, guess_error):
            return ""
        how = "no" if error >= guess_error or looks_equal else "hardly"
        root = self.tree.nodes[0].summary
        is_rare = self.is_own and root.counts and min(root.counts) < RARE_SHARE * root.rows
        hope = " Its groups may still find a rare class." if is_rare else ""
        return f"On unseen rows it is {how} better than always guessing {self._guess}.{hope}"

    def _figure(self, result: Result) -> str:
        return "working…" if result.value is None else self._text(result.value)

    def accuracy_panel(self, results: list[Result]) -> Panel:
        longest = 1.0 if self.tree.classes else max(each.value or 0 for each in results) or 1
        lines = []
        for each in results:
            share = (each.value or 0) / longest
            meter = share_bar(share, each.colour)
            lines.append(el("div", el("span", each.label), el("b", self._figure(each)), meter))
        title, aside = "How often it is right", "classes count equally" if self.words.weighted else ""
        if not self.tree.classes:
            title, aside = f"Typical miss ({'MAE' if self._by_medians else 'RMSE'})", ""
        return {"title": title, "aside": aside, "body": el("div.results", *lines, self.next_steps())}

    def next_steps(self) -> Element:
        """Offers the pages that follow. Someone with a table of their own wants its groups first."""
        pages = {"Prune it": "Prune", "Try a row": "Predict"}
        if self.is_own and len(self.tree.nodes) > 1:
            pages = {"See the groups": GROUPS, "Prune it": "Prune"}
        pages["Grow a forest"] = "Forest"
        buttons = (
            el("button.button.live" + ("" if place else ".primary"), label, type="button", data_go=command)
            for place, (label, command) in enumerate(pages.items())
        )
        return el("div.next-steps", *buttons)

    @cached_property
    def _impurities(self) -> tuple[list[int], list[float]]:
        nodes, impurities = self.trace.impurity_after_each_split()
        return nodes, impurities.tolist()

    def impurity_panel(self) -> Panel:
        def draw(room: Room) -> Panel:
            short = f"{self.words.short_measure} after each split"
            title = (
                f"The tree's {short}" if room.width >= LEAST_WIDTH_FOR_LIST else short[0].upper() + short[1:]
            )
            if len(self._impurities[1]) * ROW_HEIGHT <= room.height and room.width >= LEAST_WIDTH_FOR_LIST:
                return {"title": title, "body": self._impurity_list(0.46 * room.width)}
            return {"title": title, "figure": Part(self._impurity_chart())}

        return {"draw": draw}

    def _impurity_list(self, width: float) -> Element:
        """Each bar is what is left, followed by what that split took away."""
        nodes, impurities = self._impurities
        start, lines = impurities[0] or 1, []
        for at, after in enumerate(impurities):
            before, name, leads = impurities[max(at - 1, 0)], "no split", {}
            if at and (split := self.tree.nodes[nodes[at - 1]].split):
                name = rule_within(split.rule, 13.5, width)
                leads = {
                    "data_go": f"{self.trace.visits[nodes[at - 1]].chosen}@{FEATURE}",
                    "title": short_rule(split.rule, 200),
                }
            pieces = [
                Segment(0, after / start, theme.FAINT),
                Segment(after / start, before / start, theme.ACTIVE),
                Segment(before / start, 1, "none"),
            ]
            meter = bar([piece for piece in pieces if piece.stop > piece.start])
            lines.append(el("div", el("span", name), meter, el("span", compact_text(after)), **leads))
        return el("div.decline", *lines)

    def _impurity_chart(self) -> dict[str, object]:
        impurities = self._impurities[1]
        splits = np.unique(np.geomspace(1, len(impurities), MOST_POINTS).round().astype(int) - 1).tolist()
        heights = [impurities[at] for at in splits]
        line = scatter(
            splits,
            heights,
            "lines+markers" if len(splits) <= 30 else "lines",
            line={"color": theme.ACTIVE, "width": 2},
            marker={"size": 5},
            hoverinfo="text",
            hovertext=[f"{counted(at, 'split')}: {compact_text(impurities[at])}" for at in splits],
        )
        last = max(splits[-1], 1)
        whole = {"dtick": 1} if last < 5 else {}
        across = axis(-0.04 * last, 1.04 * last, "Splits, in the order made", nticks=5, **whole)
        return figure([line], across, axis(0, 1.08 * heights[0] or 1, nticks=5, exponentformat="B"), left=44)


def _cross_validated(trace: Trace, is_squared: bool, progress: Progress) -> Result | None:
    try:
        validation = cross_validate(pruning_path(trace.tree), trace.data, progress=progress)
    except CartError:  # too few rows to deal into folds
        return None
    error = float(validation.errors[0])
    value = 1 - error if trace.data.classes else error
    return Result(
        f"On unseen rows ({validation.folds} folds)", math.sqrt(value) if is_squared else value, theme.ACTIVE
    )
