"""A finished tree, which prints itself and predicts."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from importlib.metadata import entry_points
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .dataset import as_labels, require_classes, require_columns, require_frame
from .errors import DataError
from .features import Feature, Floats, Ints
from .nodes import Node, NodeArrays
from .outline import tree_text
from .routing import Router
from .rules import Rule, Subset, Threshold
from .structure import TreeStructure

__all__ = ["Node", "Rows", "Tree"]

MOST_LINES_SHOWN, LONGEST_LINE = 40, 400
Rows = pd.DataFrame | NDArray[Any]  # an array has the tree's features, in order


class Tree(TreeStructure):
    def ready_to_predict(self) -> "Tree":
        """Make the arrays that predicting reads. Otherwise the first prediction makes them."""
        _ = self._router
        return self

    def __str__(self) -> str:
        """This is for reading, so a long list of levels is cut short. `export.tree_text` has it whole."""
        return "".join(map(_shortened, tree_text(self))).rstrip()

    def __repr__(self) -> str:
        """A prompt or a notebook shows this, so a large tree is cut short."""
        lines = [_shortened(line) for line in islice(tree_text(self), MOST_LINES_SHOWN + 1)]
        if len(lines) > MOST_LINES_SHOWN:
            lines[-1] = "… print(tree) shows the rest."
        return "".join(lines).rstrip()

    def _repr_svg_(self) -> str | None:
        """Return a notebook's picture. Drawing is the app's work, which pyproject.toml points to."""
        for drawer in entry_points(group="cartcore", name="notebook_svg"):
            picture: str | None = drawer.load()(self)
            return picture
        return None

    def subtree(self, kept: Sequence[Node]) -> tuple["Tree", list[int]]:
        """Return a tree of these nodes, numbered from 0 in the order given, and their old ids.

        Children that are left out are dropped from their parent. To drop its split too, pass `as_leaf()`.
        """
        new_id = {node.id: number for number, node in enumerate(kept)}
        nodes = tuple(
            node.replace(
                id=new_id[node.id],
                parent=None if node.parent is None else new_id[node.parent],
                children=tuple(new_id[child] for child in node.children if child in new_id),
            )
            for node in kept
        )
        tree = replace(self, arrays=NodeArrays.of(nodes, self.features))
        tree.nodes.made[:] = nodes
        return tree, list(new_id)

    def with_values(self, values: Floats) -> "Tree":
        """Return the same tree with another prediction in each node."""
        return replace(
            self, arrays=self.arrays.replace(summaries=self.arrays.summaries.replace(value=values))
        )

    def read(self, frame: Rows) -> dict[str, Feature]:
        """Return the columns that the tree asks about, in the form that routing needs."""
        if isinstance(frame, np.ndarray):
            if frame.shape[1:] != (len(self.features),):
                raise DataError(
                    f"An array needs a column for each of the tree's {len(self.features)} features."
                )
            frame = pd.DataFrame(frame, columns=[feature.name for feature in self.features])
        require_frame(frame)
        names, asked = list(map(str, frame.columns.tolist())), self._router.asked
        require_columns(asked, names)
        wanted = self._router.stand_ins.union(asked)
        if repeated := [name for name, count in Counter(names).items() if count > 1 and name in wanted]:
            raise DataError(f'Two columns are named "{min(repeated)}". Rename one.')
        if names != frame.columns.tolist():
            frame = frame.set_axis(names, axis=1)
        if missing := wanted.difference(names):  # only surrogates ask about these, so they count as blank
            frame = pd.DataFrame(
                {name: np.nan if name in missing else frame[name] for name in wanted}, frame.index
            )
        return {each.name: each.read(frame[each.name]) for each in self.features if each.name in wanted}

    def flow(self, columns: Mapping[str, Feature], size: int) -> Iterator[tuple[Node, Ints]]:
        """Send `size` rows down the tree, and yield each node that any reach, with those rows."""
        waiting = [(self.nodes[0], np.arange(size))]
        while waiting:
            node, rows = waiting.pop()
            yield node, rows
            if node.split:
                left, _ = node.split.route(columns, rows)
                sides = zip(node.children[::-1], (rows[~left], rows[left]), strict=True)
                waiting += [(self.nodes[child], side) for child, side in sides if len(side)]

    def apply(self, columns: Mapping[str, Feature], size: int) -> Ints:
        """Return the id of the leaf that each row reaches."""
        if all(columns.get(each.name, each).levels == each.levels for each in self.features):
            return self._router.leaves(columns, size)
        leaves = np.empty(size, dtype=np.int64)  # these columns number the levels otherwise, so go by names
        for node, rows in self.flow(columns, size):
            leaves[rows] = node.id
        return leaves

    def answers(self, columns: Mapping[str, Feature], size: int) -> Floats:
        """Return each row's number, or the position of its class."""
        return self.values[self.apply(columns, size)]

    @cached_property
    def _router(self) -> Router:
        return Router(self.arrays, self.features, self.settings)

    def predict(self, frame: Rows) -> NDArray[Any]:
        return as_labels(self.answers(self.read(frame), len(frame)), self.classes)

    def predict_proba(self, frame: Rows) -> Floats:
        """Give each row its leaf's share of each of `classes`. Class weights count, as in `predict`."""
        require_classes(self.target, self.classes)
        return self.shares[self.apply(self.read(frame), len(frame))]

    def to_dict(self) -> dict[str, Any]:
        return {
            "task": self.task,
            "target": self.target,
            "criterion": self.criterion,
            "classes": list(self.classes),
            "features": {feature.name: feature.kind for feature in self.features},
            "nodes": [self._describe(node) for node in self.nodes],
        }

    def _describe(self, node: Node) -> dict[str, Any]:
        summary = node.summary
        told: dict[str, Any] = {"id": node.id, "depth": node.depth, "rows": summary.rows}
        told |= {"impurity": summary.impurity, "prediction": self.prediction(summary)}
        if self.classes:
            told["counts"] = list(summary.counts)
        if self.settings.class_weight:
            told["weighted_counts"] = list(summary.masses)
        if node.forced:
            told["forced"] = True
        if not node.split:
            return told | {"stop": str(node.stop)}
        rule = node.split.rule
        told |= _describe_rule(rule) | {"blanks": "left" if rule.blanks_left else "right"}
        if node.split.surrogates:
            told["surrogates"] = [
                _describe_rule(each.rule) | {"flipped": each.flipped, "agreement": each.agreement}
                for each in node.split.surrogates
            ]
        return told | {"left": node.children[0], "right": node.children[1]}


def _shortened(line: str) -> str:
    return line if len(line) <= LONGEST_LINE else f"{line[:120]} … {line[-80:]}"


def require_tree(tree: object) -> None:
    if not isinstance(tree, Tree):
        raise DataError(f"Expected a tree from fit(), not {type(tree).__name__}.")


def _describe_rule(rule: Rule) -> dict[str, Any]:
    told: dict[str, Any] = {"rule": str(rule), "feature": rule.feature}
    if isinstance(rule, Threshold):
        return told | {"threshold": rule.threshold}
    told["levels"] = list(rule.levels)
    if isinstance(rule, Subset):
        told |= {"rule": f"{rule.feature} {rule.parts(stored=True).condition}", "others": list(rule.others)}
    return told
