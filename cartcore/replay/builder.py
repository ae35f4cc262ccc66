"""The one builder, with the model's split forced wherever it is not our own."""

import math

import numpy as np

from ..builder import Builder, OpenNode, Searched
from ..dataset import Dataset
from ..errors import DataError
from ..events import NodeSplit, Stop
from ..rules import Rule
from ..search import score_rule
from ..text import counted, texts_apart
from .model import Model
from .questions import exactly, model_rule, rows_that_say_yes
from .reasons import Comparison, Difference, Reason, rounding_of_cost
from .rows import ADVICE

STOPS: dict[tuple[Reason, ...], Stop] = {
    (Reason.PRUNING,): Stop.PRUNED,
    (Reason.LEAF_LIMIT,): Stop.MAX_LEAF_NODES,
}


class ReplayBuilder(Builder):
    """Every node is searched as usual, and checked against the model's own record of that node."""

    def __init__(self, model: Model, data: Dataset) -> None:
        super().__init__(data, model.settings)
        self.model = model
        self.differences: dict[int, Difference] = {}
        self._model_ids = [0]  # for each of our nodes
        self._stops: dict[int, Stop] = {}
        # The model gets some of a node's sums by subtraction, so even a small node may be this far off.
        self._value_rounding = 1e-9 * float(np.abs(data.y).max())
        self._cost_rounding = rounding_of_cost(model, self.root.summary)
        self._match(self.root)

    def stop_before_search(self, node: OpenNode) -> Stop | None:
        stop = super().stop_before_search(node)
        if self._is_leaf(node.id):
            return stop
        if stop not in (None, Stop.PURE):  # rounding can make the model split rows with equal targets
            raise self._unexplained(node, "the model splits, though its settings forbid that")
        return None

    def search(self, node: OpenNode) -> Searched:
        searched = super().search(node)
        if self._is_leaf(node.id):
            if super().stop_after_search(searched) is None:
                self._note_leaf(node, searched)
            return searched
        rule = self._model_rule(node)
        if searched.choice is None:
            raise self._unexplained(node, "the model splits, though no split is allowed")
        if str(searched.choice.rule) == str(rule) and not node.summary.pure:  # it divides the rows alike
            return searched
        theirs = score_rule(self.problem, rule, self.layout.order[node.span], node.summary)
        comparison = Comparison(self.model, searched, self._model_ids[node.id])
        if not comparison.is_ours_reworded(theirs):
            difference = comparison.why_another_split(theirs)
            if difference is None:
                better = searched.choice.rule
                raise self._unexplained(node, f"the model takes {rule}, though {better} is better")
            self.differences[node.id] = difference
        saved = theirs.gain * self.problem.criterion.rows_per_score(node.summary)
        return searched.replace(choice=theirs, forced=True, decrease=saved / self.root.summary.weight)

    def stop_after_search(self, searched: Searched) -> Stop | None:
        return super().stop_after_search(searched) if self._is_leaf(searched.node) else None

    def stop_before_split(self, node: OpenNode) -> Stop | None:
        return self._stops.get(node.id) or super().stop_before_split(node)

    def split(self, node: OpenNode, rule: Rule) -> tuple[NodeSplit, OpenNode, OpenNode]:
        at = self._model_ids[node.id]
        self._model_ids += self.model.yes_and_no(at)
        event, yes, no = super().split(node, exactly(self.model, at, rule))
        self._match(yes)
        self._match(no)
        return event.replace(sides=(yes.summary, no.summary)), yes, no

    def _is_leaf(self, node: int) -> bool:
        return self.model.is_leaf(self._model_ids[node])

    def _model_rule(self, node: OpenNode) -> Rule:
        """The model's split of a node, once it is known to divide our rows as it did the model's."""
        at, rows = self._model_ids[node.id], self.layout.order[node.span]
        rule = model_rule(self.model, at, self.problem, rows)
        found = rows_that_say_yes(rule, self.problem, rows)
        if found != (expected := int(self.model.rows[self.model.yes_and_no(at)[0]])):
            raise self._mismatch(node, f"{rule} holds for {counted(found, 'row')}, not {expected:,}")
        return rule

    def _note_leaf(self, node: OpenNode, searched: Searched) -> None:
        assert searched.choice is not None
        difference = Comparison(self.model, searched, self._model_ids[node.id]).why_a_leaf()
        if difference is None:
            raise self._unexplained(node, f"the model stops, though it could split on {searched.choice.rule}")
        self.differences[node.id] = difference
        self._stops[node.id] = STOPS.get(difference.reasons, Stop.MODEL)

    def _match(self, node: OpenNode) -> None:
        """Check that a node has the targets that the model's had, and give it the model's class."""
        model, at, summary = self.model, self._model_ids[node.id], node.summary
        if model.classes:
            masses = (model.values[at] * model.weights[at]).tolist()
            if not all(map(_close, masses, summary.masses)):
                raise self._mismatch(node, "the classes are not in the numbers that the model counted")
            # Classes of equal weight may differ in the model's last digit, which settles its prediction.
            if (predicted := int(model.values[at].argmax())) != summary.value:
                node.summary = summary.replace(value=predicted)
        elif not _close(model.values.item(at), summary.value, self._value_rounding):
            found, expected = texts_apart(summary.value, model.values.item(at))
            raise self._mismatch(node, f"the prediction would be {found}, not {expected}")
        elif abs(model.impurities[at] * summary.rows - summary.cost) > self._cost_rounding:
            raise self._mismatch(node, "the targets are spread otherwise")

    def _mismatch(self, node: OpenNode, what: str) -> DataError:
        return DataError(f"X and y are not what the model was fitted on: {_place(node)}, {what}. {ADVICE}")

    def _unexplained(self, node: OpenNode, what: str) -> DataError:
        return DataError(
            f"X is not what the model was fitted on, or its settings have changed since: "
            f"{_place(node)}, {what}. {ADVICE}"
        )


def _close(one: float, other: float, slack: float = 0.0) -> bool:
    return math.isclose(one, other, rel_tol=1e-9, abs_tol=slack)


def _place(node: OpenNode) -> str:
    return f"in a node at depth {node.depth}" if node.depth else "at the root"
