"""Send many rows down a tree together, one level at a time."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np

from .features import Bools, Feature, Floats, Ints
from .rules import NO, UNANSWERED, Split, Subset, Threshold

FEW_LEVELS = 64  # with more, a table of every level's answer would take too much memory


class AnswerTable:
    """How each level answers at each node that has a subset. Nodes with the same question share a line."""

    def __init__(self, subsets: Mapping[int, Subset], size: int, columns: Mapping[str, Feature]) -> None:
        self._lines = np.zeros(size, dtype=np.int32)  # line 0, for all other nodes, has no answers
        alike: dict[object, list[int]] = defaultdict(list)
        for node, rule in subsets.items():
            if len(columns[rule.feature].levels) <= FEW_LEVELS:
                alike[rule.feature, rule.levels, rule.others].append(node)
        self._answers = np.full((len(alike) + 1, FEW_LEVELS + 1), UNANSWERED, dtype=np.int8)
        for line, nodes in enumerate(alike.values(), start=1):
            rule = subsets[nodes[0]]
            answers = rule.answers(columns[rule.feature])
            self._lines[nodes], self._answers[line, : len(answers)] = line, answers

    def look_up(self, nodes: Ints, values: Floats) -> Ints:
        # fmin gives a blank the spare last place. A number may take any place, since its node has line 0.
        places = np.fmin(values, FEW_LEVELS).clip(0).astype(np.intp)
        return self._answers[self._lines.take(nodes), places]


class Router:
    """A tree as arrays. It settles thresholds and small subsets, and leaves all else to `Split.route`."""

    def __init__(self, splits: Sequence[Split | None], children: Sequence[tuple[int, ...]]) -> None:
        self._splits = splits
        self._is_split = np.fromiter(map(bool, children), bool)
        self._children = np.zeros((len(splits), 2), dtype=np.int64)  # yes, no
        self._children[self._is_split] = np.fromiter(chain.from_iterable(children), np.int64).reshape(-1, 2)
        rules = [split.rule for split in splits if split]
        self.asked = list(dict.fromkeys([rule.feature for rule in rules]))
        self.stand_ins = {each.rule.feature for split in splits if split for each in split.surrogates}
        line = {name: position for position, name in enumerate(self.asked)}
        self._lines, self._thresholds = np.zeros(len(splits), dtype=np.int64), np.zeros(len(splits))
        self._lines[self._is_split] = [line[rule.feature] for rule in rules]
        self._thresholds[self._is_split] = [
            rule.threshold if isinstance(rule, Threshold) else np.nan for rule in rules
        ]
        self._tables: dict[tuple[tuple[str, ...], ...], AnswerTable] = {}

    def leaves(self, columns: Mapping[str, Feature], size: int) -> Ints:
        """The id of the leaf that each row reaches."""
        reached = np.zeros(size, dtype=np.int64)
        if not self._is_split[0]:
            return reached
        cells = np.concatenate([columns[name].values for name in self.asked])
        starts, table = self._lines * size, self._table_for(columns)
        rows, nodes = np.arange(size), reached.copy()
        while len(rows):
            values, thresholds = cells.take(starts.take(nodes) + rows), self._thresholds.take(nodes)
            no = values > thresholds
            others = (no == (values <= thresholds)).nonzero()[0]  # neither holds: a blank, or no threshold
            if len(others):
                answers = table.look_up(nodes.take(others), values.take(others))
                no[others] = answers == NO
                others = others[answers == UNANSWERED]
            if len(others):
                no[others] = ~self._route(columns, rows[others], nodes[others])
            nodes = self._children.take(2 * nodes + no)
            going_on = self._is_split.take(nodes)
            if not going_on.all():
                reached[rows] = nodes
                rows, nodes = rows.compress(going_on), nodes.compress(going_on)
        return reached

    def _table_for(self, columns: Mapping[str, Feature]) -> AnswerTable:
        levels = tuple(columns[name].levels for name in self.asked)  # other data may number them otherwise
        if levels not in self._tables:
            subsets = {
                node: split.rule
                for node in np.flatnonzero(np.isnan(self._thresholds)).tolist()
                if (split := self._splits[node]) and isinstance(split.rule, Subset)
            }
            self._tables[levels] = AnswerTable(subsets, len(self._splits), columns)
        return self._tables[levels]

    def _route(self, columns: Mapping[str, Feature], rows: Ints, nodes: Ints) -> Bools:
        """Whether each row goes left at its node."""
        left, order = np.empty(len(rows), dtype=bool), nodes.argsort()
        ends = [*(np.diff(nodes[order]).nonzero()[0] + 1).tolist(), len(rows)]
        for start, end in zip([0, *ends], ends, strict=False):
            together = order[start:end]
            split = self._splits[nodes[together[0]]]
            assert split is not None
            left[together] = split.route(columns, rows[together])[0]
        return left
