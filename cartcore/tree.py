"""A finished tree: a flat list of nodes, in which a parent always comes before its children."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.metadata import entry_points
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .builder import Builder
from .criteria import CRITERIA_BY_NAME, Criterion, Summary
from .dataset import Label, require_columns
from .errors import DataError
from .events import LeafMade, NodeSplit, Stop
from .features import Feature, Floats, Ints
from .outline import tree_text
from .record import Record
from .routing import Router
from .rules import Rule, Split, Subset, Threshold
from .settings import Settings, Task

MOST_LINES_SHOWN, LONGEST_LINE = 40, 400
Rows = pd.DataFrame | NDArray[Any]  # an array has the tree's features, in order


class Node(Record, frozen=True):
    """A node has either a `split` and `children` (yes, no), or the reason to `stop`."""

    id: int
    parent: int | None
    depth: int
    summary: Summary
    split: Split | None = None
    children: tuple[int, ...] = ()
    stop: Stop | None = None
    forced: bool = False

    def as_leaf(self, stop: Stop | None = None) -> "Node":
        return Node(self.id, self.parent, self.depth, self.summary, stop=stop)


@dataclass(frozen=True, eq=False)
class Tree:
    nodes: tuple[Node, ...]
    features: tuple[Feature, ...]  # names, kinds and levels only: a tree holds no rows
    target: str
    task: Task
    classes: tuple[Label, ...]
    settings: Settings

    @classmethod
    def from_events(cls, builder: Builder, events: Iterable[object]) -> "Tree":
        nodes: dict[int, Node] = {}
        place: list[tuple[int | None, int, Summary]] = [(None, 0, builder.root.summary)]
        for event in events:
            if isinstance(event, NodeSplit):
                children = event.left, event.right
                node = nodes[event.node] = Node(
                    event.node, *place[event.node], event.split, children, None, event.forced
                )
                place += [(node.id, node.depth + 1, side) for side in event.sides]
            elif isinstance(event, LeafMade):
                forced = event.reason == Stop.FORCED
                nodes[event.node] = Node(event.node, *place[event.node], stop=event.reason, forced=forced)
        data = builder.data
        features = tuple(replace(feature, values=np.empty(0)) for feature in data.features)
        ordered = tuple(nodes[number] for number in range(len(nodes)))
        return cls(ordered, features, data.target, data.task, data.classes, builder.settings)

    def ready_to_predict(self) -> "Tree":
        """The same tree, with the arrays that predicting reads. Otherwise the first prediction makes them."""
        _ = self._router, self.values
        return self

    def __str__(self) -> str:
        """For reading, so a long list of levels is cut short. `export.tree_text` has it whole."""
        return "".join(map(_shortened, tree_text(self))).rstrip()

    def __repr__(self) -> str:
        """What a prompt or a notebook shows. A large tree is cut short."""
        lines = [_shortened(line) for line in islice(tree_text(self), MOST_LINES_SHOWN + 1)]
        if len(lines) > MOST_LINES_SHOWN:
            lines[-1] = "… print(tree) shows the rest."
        return "".join(lines).rstrip()

    def _repr_svg_(self) -> str | None:
        """The picture that a notebook shows. Drawing is the app's work, which pyproject.toml points to."""
        for drawer in entry_points(group="cartcore", name="notebook_svg"):
            picture: str | None = drawer.load()(self)
            return picture
        return None

    @property
    def criterion(self) -> str:
        return self.settings.criterion_for(self.task)

    @property
    def measure(self) -> type[Criterion]:
        """The criterion's class, which has its `title` and its `loss`."""
        return CRITERIA_BY_NAME[self.criterion]

    @property
    def leaves(self) -> list[Node]:
        return [node for node in self.nodes if not node.children]

    @property
    def depth(self) -> int:
        return max(node.depth for node in self.nodes)

    def prediction(self, summary: Summary) -> Label:
        """What a leaf with these rows predicts."""
        return self.classes[int(summary.value)] if self.classes else summary.value

    def path(self, node: int) -> list[tuple[Node, Rule, bool]]:
        """The questions from the root down to a node: who asks, the rule, and whether the answer is yes."""
        questions = []
        while (parent := self.nodes[node].parent) is not None and (split := self.nodes[parent].split):
            questions.append((self.nodes[parent], split.rule, self.nodes[parent].children[0] == node))
            node = parent
        return questions[::-1]

    def path_code(self, node: int) -> str:
        """The node's address as forced splits give it: "y" for each yes and "n" for each no."""
        return "".join("y" if yes else "n" for _, _, yes in self.path(node))

    def preorder(self) -> Iterator[Node]:
        """Each node, then its yes branch, then its no branch."""
        waiting = [0]
        while waiting:
            node = self.nodes[waiting.pop()]
            yield node
            waiting += reversed(node.children)

    def subtree(self, kept: Sequence[Node]) -> tuple["Tree", list[int]]:
        """A tree of these nodes, numbered from 0 in the order given, and the old id of each.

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
        return replace(self, nodes=nodes), list(new_id)

    def read(self, frame: Rows) -> dict[str, Feature]:
        """The columns that the tree asks about, in the form that routing needs."""
        if isinstance(frame, np.ndarray):
            if frame.shape[1:] != (len(self.features),):
                raise DataError(
                    f"An array needs a column for each of the tree's {len(self.features)} features."
                )
            frame = pd.DataFrame(frame, columns=[feature.name for feature in self.features])
        if not isinstance(frame, pd.DataFrame):
            raise DataError(f"Expected a pandas DataFrame, not {type(frame).__name__}.")
        frame = frame.rename(columns=str)
        asked = set(self._router.asked)
        require_columns((feature.name for feature in self.features if feature.name in asked), frame.columns)
        asked |= self._router.stand_ins
        if repeated := asked.intersection(frame.columns[frame.columns.duplicated()]):
            raise DataError(f'Two columns are named "{min(repeated)}". Rename one.')
        blank = pd.Series(np.nan, index=frame.index)
        return {f.name: f.read(frame.get(f.name, blank)) for f in self.features if f.name in asked}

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
        """The id of the leaf that each row reaches."""
        return self._router.leaves(columns, size)

    @cached_property
    def _router(self) -> Router:
        return Router([node.split for node in self.nodes], [node.children for node in self.nodes])

    @cached_property
    def values(self) -> Floats:
        """Each node's prediction, as a number or a position in `classes`."""
        values = np.array([node.summary.value for node in self.nodes], dtype=np.float64)
        values.flags.writeable = False
        return values

    def predict(self, frame: Rows) -> NDArray[Any]:
        values = self.values[self.apply(self.read(frame), len(frame))]
        return np.asarray(pd.Index(self.classes))[values.astype(np.int64)] if self.classes else values

    def predict_proba(self, frame: Rows) -> Floats:
        """For each row, its leaf's share of each of `classes`. Class weights count, as in `predict`."""
        if not self.classes:
            raise DataError(f'"{self.target}" is a number, so there are no class shares. Use predict.')
        return self.shares[self.apply(self.read(frame), len(frame))]

    @cached_property
    def shares(self) -> Floats:
        """For each node, each class's share of its weight."""
        return np.array([node.summary.shares for node in self.nodes])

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


def _describe_rule(rule: Rule) -> dict[str, Any]:
    told: dict[str, Any] = {"rule": str(rule), "feature": rule.feature}
    if isinstance(rule, Threshold):
        return told | {"threshold": rule.threshold}
    told["levels"] = list(rule.levels)
    if isinstance(rule, Subset):
        told["others"] = list(rule.others)
    return told
