"""The story of how well a tree predicts: a step for each measure, beside a guess that asks no questions."""

from dataclasses import dataclass
from typing import Any

from cartcore.cautions import is_hardly_better
from cartcore.dataset import Dataset
from cartcore.evaluate import ClassMetrics, Evaluation, RegressionMetrics, evaluate
from cartcore.groups import rarest_class
from cartcore.text import counted, number_text
from cartcore.tree import Tree

from ...display.figures.points import MOST_POINTS
from ...display.markup import Child, Element, Part, el, shortened
from ...display.panel import Panel
from ...display.words.arithmetic import sums
from ...display.words.vocabulary import Words, capitalised
from ...player.story import Column, Frame, Slot, Story
from .fit_quality import confusion_figure, residual_figure, residual_scale
from .measures import Measure, class_measures, regression_measures

LOWER = 9.5  # the height of the arithmetic
MOST_ROOMY = 9  # more measures than this are set closer together
BY_HAND_NOTE = (
    "The size or a split was picked by hand, with the held-out error in view, so that error may flatter."
)


@dataclass(frozen=True)
class Sample:
    name: str  # "training" or "held-out"
    data: Dataset
    evaluation: Evaluation


class MetricsStory(Story):
    plays, has_controls, jumps = False, False, ("measure",)

    def __init__(
        self, tree: Tree, training: Dataset, held_out: Dataset | None = None, by_hand: bool = False
    ) -> None:
        """`by_hand` says that the user picked the tree's size or one of its splits."""
        named = {"training": training, "held-out": held_out}
        self.tree, self.by_hand = tree, by_hand
        self.samples = [Sample(name, data, evaluate(tree, data)) for name, data in named.items() if data]
        models = [sample.evaluation.model for sample in self.samples]
        self.measures: list[Measure[Any]] = [
            *(class_measures(models[0]) if isinstance(models[0], ClassMetrics) else regression_measures())
        ]
        self._pictures = {sample.name: self._picture(sample) for sample in self.samples}
        table, arithmetic = Slot("table", "The measures"), Slot("arithmetic", "The arithmetic", LOWER)
        pictures = tuple(Slot(name, f"The {name} rows") for name in self._pictures)
        if held_out:
            self.columns = Column(1.1, (table, arithmetic)), Column(1, pictures)
        else:
            self.columns = Column(0.8, (table,)), Column(1, (*pictures, arithmetic))

    def __len__(self) -> int:
        return len(self.measures)

    def moves(self, step: int, detail: int = 0) -> dict[str, int]:
        moves = super().moves(step)
        return moves | {"next-measure": moves["next"], "back-measure": moves["back"]}

    def frame(self, step: int) -> Frame:
        measure, shown = self.measures[step], {"table": self._table(step)}
        lines = []
        for sample in self.samples:
            model = sample.evaluation.model
            shown[sample.name] = self._pictures[sample.name] | {"marks": measure.marks(model)}
            lines.append((f"Tree, {sample.name}", measure.formula(model)))
        if len(self.samples) == 1:
            lines.append(("Baseline", measure.formula(self.samples[0].evaluation.baseline)))
        shown["arithmetic"] = {"title": f"The arithmetic: {measure.name}", "body": sums(lines)}
        return {"sentence": self._sentence(measure), "panels": shown}

    def _sentence(self, measure: Measure[Any]) -> Element:
        told: list[Child] = [el("b", measure.name), f" {measure.meaning}."]
        for sample in self.samples:
            model, baseline = (
                measure.text(each) for each in (sample.evaluation.model, sample.evaluation.baseline)
            )
            if model == "–":
                told.append(f" On the {sample.name} rows it has no value: {measure.undefined}.")
            else:
                told += [
                    f" On the {sample.name} rows it is ",
                    el("b.active", model),
                    "." if baseline == "–" else f" (baseline {baseline}).",
                ]
        if measure is self.measures[0]:
            told.append(self._caution())
        return el("span", *told)

    def _caution(self) -> Child:
        """Speak of the first measure, accuracy or RMSE, on the fairest rows that there are."""
        found = self.samples[-1].evaluation
        error, guess_error = (
            1 - each.accuracy if isinstance(each, ClassMetrics) else each.rmse
            for each in (found.model, found.baseline)
        )
        if not is_hardly_better(error, guess_error):
            return ""
        return el("b.warning", f" That is {'no' if error >= guess_error else 'hardly'} better than guessing.")

    def _picture(self, sample: Sample) -> Panel:
        model, rows = sample.evaluation.model, counted(len(sample.data), f"{sample.name} row")
        if isinstance(model, ClassMetrics):
            return {"title": f"Confusion matrix: {rows}", "figure": Part(confusion_figure(model))}
        models = [each.evaluation.model for each in self.samples]
        scale = residual_scale([each for each in models if isinstance(each, RegressionMetrics)])
        return {
            "title": f"Residuals: {rows}",
            "aside": f"{MOST_POINTS} drawn" if len(sample.data) > MOST_POINTS else "actual − predicted",
            "figure": Part(residual_figure(model, sample.data, scale)),
        }

    def _table(self, step: int) -> Panel:
        groups = (el("th.group", capitalised(sample.name), colspan=2) for sample in self.samples)
        names = [el("th", name) for _ in self.samples for name in ("Tree", "Baseline")]
        lines = [el("tr", el("th"), *groups), el("tr", el("th"), *names)]
        for number, measure in enumerate(self.measures):
            cells = [el("td.uncut", measure.name)]
            for sample in self.samples:
                cells.append(el("td", el("b", measure.text(sample.evaluation.model))))
                cells.append(el("td.muted", measure.text(sample.evaluation.baseline)))
            lines.append(el("tr.current" if number == step else "tr", *cells, data_go=number))
        notes = (el("p.remark", note) for note in self._notes())
        is_roomy = len(self) <= MOST_ROOMY // len(self.samples)
        table = el("table.list.measures.roomy" if is_roomy else "table.list.measures", el("tbody", *lines))
        return {"aside": "Click one to see how it is worked out", "body": el("div.scrolls", table, *notes)}

    def _never_predicted(self) -> str:
        """Name the rarest class, which Groups opens on, if every leaf is won by another."""
        model = self.samples[0].evaluation.model
        if not isinstance(model, ClassMetrics):
            return ""
        rarest = rarest_class(self.tree)
        return "" if model.confusion[:, rarest].any() else shortened(str(self.tree.classes[rarest]), 40)

    def _notes(self) -> list[str]:
        guess, words = self.samples[0].evaluation.guess, Words(self.tree)
        what = f"{shortened(str(guess), 40)}, the commonest class"
        if not self.tree.classes:
            what = f"{number_text(float(guess))}, the {words.centre}"
        notes = [f"The baseline asks no questions. It always predicts {what} of the training rows."]
        if len(self.tree.nodes) > 1 and (missed := self._never_predicted()):
            notes.append(f"No leaf predicts {missed}. Groups shows where it is likeliest.")
        if len(self.samples) == 1:
            notes.append(
                "The tree was fitted to these rows, so they flatter it. Hold some out for a fair test."
            )
        elif self.by_hand:
            notes.append(BY_HAND_NOTE)
        else:
            notes.append("The held-out rows played no part in growing or pruning, so they are the fair test.")
        if words.weighted:
            notes.append("Every row counts once here, whatever its class's weight.")
        return notes
