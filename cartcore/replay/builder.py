"""The one builder, with the model's split forced wherever it is not our own."""

import math

import numpy as np

from .. import stop_rules
from ..builder import Builder
from ..choices import NodesSearched, Searched
from ..dataset import Dataset
from ..errors import DataError
from ..events import Stop
from ..features import Ints
from ..nodes import STOP_CODES
from ..rules import Rule, Split
from ..search import Problem, score_rule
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
        super().__init__(Problem(data, model.settings))
        self.model, self.can_refuse = model, True
        self._differences: dict[int, Difference] = {}
        self._model_ids = {0: 0}  # for each of our nodes
        self._stops: dict[int, Stop] = {}
        # The model gets some of a node's sums by subtraction, so even a small node may be this far off.
        self._value_rounding = 1e-9 * float(np.abs(data.y).max())
        self._cost_rounding = rounding_of_cost(model, self.nodes.summaries.summary(0))
        self._match(0)

    def numbered_differences(self) -> dict[int, Difference]:
        """Return the differences, by the ids that the nodes have in the finished tree."""
        found = self._differences
        return {number: found[node] for number, node in enumerate(self.numbering().tolist()) if node in found}

    def stops_before_search(self, nodes: Ints) -> Ints:
        stops = super().stops_before_search(nodes)
        for at, node in enumerate(nodes.tolist()):
            if stops[at] and not self._is_leaf(node):
                if stops[at] != STOP_CODES[Stop.PURE]:  # rounding can make the model split equal targets
                    raise self._unexplained(node, "the model splits, though its settings forbid that")
                stops[at] = 0
        return stops

    def force(self, choices: NodesSearched) -> None:
        our_stops = stop_rules.after_search(self.problem, choices)
        for at, node in enumerate(choices.nodes.tolist()):
            if not self._is_leaf(node):
                self._follow_split(choices, at, choices.searched(at, node))
            elif not our_stops[at]:
                self._note_leaf(choices.searched(at, node))

    def _follow_split(self, choices: NodesSearched, at: int, searched: Searched) -> None:
        node, summary = searched.node, searched.search.summary
        rule = self._model_rule(node)
        if searched.choice is None:
            raise self._unexplained(node, "the model splits, though no split is allowed")
        if str(searched.choice.rule) == str(rule) and not summary.pure:  # it divides the rows alike
            return
        theirs = score_rule(self.problem, rule, self.rows(node), summary)
        comparison = Comparison(self.model, searched, self._model_ids[node])
        if not comparison.is_ours_reworded(theirs):
            difference = comparison.why_another_split(theirs)
            if difference is None:
                better = searched.choice.rule
                raise self._unexplained(node, f"the model takes {rule}, though {better} is better")
            self._differences[node] = difference
        saved = theirs.gain * self.problem.criterion.rows_per_score(summary)
        choices.force(at, theirs, decrease=saved / choices.root_weights[at])

    def stops_after_search(self, choices: NodesSearched) -> Ints:
        is_leaf = np.array([self._is_leaf(node) for node in choices.nodes.tolist()])
        return np.where(is_leaf, super().stops_after_search(choices), 0)

    def stops_before_split(self, nodes: Ints) -> Ints:
        theirs = np.array([STOP_CODES[self._stops.get(node)] for node in nodes.tolist()])
        return np.where(theirs, theirs, super().stops_before_split(nodes))

    def split(self, nodes: Ints) -> Ints:
        features, rules = self.problem.data.features, self.nodes.rules
        for node in nodes.tolist():
            rule = rules.split(node, features, self.problem.settings).rule
            rules.give(node, Split(exactly(self.model, self._model_ids[node], rule)), features)
        children = super().split(nodes)
        for node, ours in zip(nodes.tolist(), self.nodes.children[nodes].tolist(), strict=True):
            for child, theirs in zip(ours, self.model.yes_and_no(self._model_ids[node]), strict=True):
                self._model_ids[child] = theirs
                self._match(child)
        return children

    def _is_leaf(self, node: int) -> bool:
        return self.model.is_leaf(self._model_ids[node])

    def _model_rule(self, node: int) -> Rule:
        """Return the model's split of a node, once it is known to divide our rows as it did the model's."""
        at, rows = self._model_ids[node], self.rows(node)
        rule = model_rule(self.model, at, self.problem, rows)
        found = rows_that_say_yes(rule, self.problem, rows)
        if found != (expected := int(self.model.rows[self.model.yes_and_no(at)[0]])):
            raise self._mismatch(node, f"{rule} holds for {counted(found, 'row')}, not {expected:,}")
        return rule

    def _note_leaf(self, searched: Searched) -> None:
        assert searched.choice is not None
        node = searched.node
        difference = Comparison(self.model, searched, self._model_ids[node]).why_a_leaf()
        if difference is None:
            raise self._unexplained(node, f"the model stops, though it could split on {searched.choice.rule}")
        self._differences[node] = difference
        self._stops[node] = STOPS.get(difference.reasons, Stop.MODEL)

    def _match(self, node: int) -> None:
        """Check that a node has the targets that the model's had, and give it the model's class."""
        model, at, summary = self.model, self._model_ids[node], self.nodes.summaries.summary(node)
        if model.classes:
            masses = (model.values[at] * model.weights[at]).tolist()
            if not all(map(_close, masses, summary.masses)):
                raise self._mismatch(node, "the classes are not in the numbers that the model counted")
            # Classes of equal weight may differ in the model's last digit, which settles its prediction.
            self.nodes.summaries.value[node] = model.values[at].argmax()
        elif not _close(model.values.item(at), summary.value, self._value_rounding):
            found, expected = texts_apart(summary.value, model.values.item(at))
            raise self._mismatch(node, f"the prediction would be {found}, not {expected}")
        elif abs(model.impurities[at] * summary.rows - summary.cost) > self._cost_rounding:
            raise self._mismatch(node, "the targets are spread otherwise")

    def _mismatch(self, node: int, what: str) -> DataError:
        return DataError(
            f"X and y are not what the model was fitted on: {self._place(node)}, {what}. {ADVICE}"
        )

    def _unexplained(self, node: int, what: str) -> DataError:
        return DataError(
            f"X is not what the model was fitted on, or its settings have changed since: "
            f"{self._place(node)}, {what}. {ADVICE}"
        )

    def _place(self, node: int) -> str:
        return f"in a node at depth {self.nodes.depth[node]}" if node else "at the root"


def _close(one: float, other: float, slack: float = 0.0) -> bool:
    return math.isclose(one, other, rel_tol=1e-9, abs_tol=slack)
