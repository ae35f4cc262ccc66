"""Send many rows down a tree together, one level at a time."""

from collections.abc import Mapping, Sequence

import numpy as np

from .features import Bools, Feature, Ints
from .rules import Split, Threshold


class Router:
    """A tree as arrays. It compares numbers with thresholds, and leaves all else to `Split.route`."""

    def __init__(self, splits: Sequence[Split | None], children: Sequence[tuple[int, ...]]) -> None:
        self._splits = splits
        rules = [split.rule if split else None for split in splits]
        self.asked = list(dict.fromkeys(rule.feature for rule in rules if rule))
        self.stand_ins = {each.rule.feature for split in splits if split for each in split.surrogates}
        line = {name: position for position, name in enumerate(self.asked)}
        self._lines = np.array([line[rule.feature] if rule else 0 for rule in rules])
        self._thresholds = np.array(
            [rule.threshold if isinstance(rule, Threshold) else np.nan for rule in rules], dtype=np.float64
        )
        self._is_split = np.array([bool(pair) for pair in children])
        self._children = np.array([child for pair in children for child in pair or (0, 0)])  # yes, no, yes, …

    def leaves(self, columns: Mapping[str, Feature], size: int) -> Ints:
        """The id of the leaf that each row reaches."""
        reached = np.zeros(size, dtype=np.int64)
        if not self._is_split[0]:
            return reached
        cells = np.concatenate([columns[name].values for name in self.asked])
        starts = self._lines * size
        rows, nodes = np.arange(size), reached.copy()
        while len(rows):
            values, thresholds = cells.take(starts.take(nodes) + rows), self._thresholds.take(nodes)
            no = values > thresholds
            others = (no == (values <= thresholds)).nonzero()[0]  # neither holds: a blank, or no threshold
            if len(others):
                no[others] = ~self._route(columns, rows[others], nodes[others])
            nodes = self._children.take(2 * nodes + no)
            going_on = self._is_split.take(nodes)
            if not going_on.all():
                reached[rows] = nodes
                rows, nodes = rows.compress(going_on), nodes.compress(going_on)
        return reached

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
