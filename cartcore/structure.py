"""What a finished tree is made of, and the ways through it. `Tree` adds printing and predicting."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .criteria import CRITERIA_BY_NAME, Criterion, Summary
from .dataset import Label
from .features import Feature, Floats, Ints
from .nodes import Node, NodeArrays, NodeList
from .rules import Rule
from .settings import Settings, Task


@dataclass(frozen=True, eq=False, repr=False)
class TreeStructure:
    arrays: NodeArrays
    features: tuple[Feature, ...]  # names, kinds and levels only: a tree holds no rows
    target: str
    task: Task
    classes: tuple[Label, ...]
    settings: Settings

    @cached_property
    def nodes(self) -> NodeList:
        """A parent always comes before its children. To go through a large tree, `arrays` is far quicker."""
        return NodeList(self.arrays, self.features, self.settings)

    @property
    def criterion(self) -> str:
        return self.settings.criterion_for(self.task)

    @property
    def measure(self) -> type[Criterion]:
        """Return the criterion's class, which has its `title` and its `loss`."""
        return CRITERIA_BY_NAME[self.criterion]

    @property
    def leaves(self) -> list[Node]:
        return [self.nodes[at] for at in np.flatnonzero(~self.arrays.is_split).tolist()]

    @property
    def leaf_count(self) -> int:
        return len(self.arrays) - int(np.count_nonzero(self.arrays.is_split))

    @property
    def depth(self) -> int:
        return int(self.arrays.depth.max())

    def features_asked(self) -> list[str]:
        """List the features that the splits ask about, in the order of the first node to ask about each."""
        columns = dict.fromkeys(self.arrays.rules.column[self.arrays.is_split].tolist())
        return [self.features[column].name for column in columns]

    @cached_property
    def values(self) -> Floats:
        """Each node's prediction is a number, or a position in `classes`."""
        values = self.arrays.summaries.value.view()
        values.flags.writeable = False
        return values

    @cached_property
    def shares(self) -> Floats:
        """For each node, this has each class's share of its weight."""
        return self.arrays.summaries.masses / self.arrays.summaries.weight[:, None]

    def prediction(self, summary: Summary) -> Label:
        """Return what a leaf with these rows predicts."""
        return self.classes[int(summary.value)] if self.classes else summary.value

    def path(self, node: int) -> list[tuple[Node, Rule, bool]]:
        """List the questions down to a node: who asks, the rule, and whether the answer is yes."""
        questions = []
        while (parent := self.nodes[node].parent) is not None and (split := self.nodes[parent].split):
            questions.append((self.nodes[parent], split.rule, self.nodes[parent].children[0] == node))
            node = parent
        return questions[::-1]

    def path_code(self, node: int) -> str:
        """Return the node's address as forced splits give it: "y" for each yes and "n" for each no."""
        return "".join("y" if yes else "n" for _, _, yes in self.path(node))

    def preorder(self) -> Iterator[Node]:
        """Yield each node, then its yes branch, then its no branch."""
        waiting = [0]
        while waiting:
            node = self.nodes[waiting.pop()]
            yield node
            waiting += reversed(node.children)

    @cached_property
    def branches(self) -> tuple[Ints, Ints]:
        """These are the node ids in preorder, which keeps a branch together, and where each branch ends."""
        children, splits = self.arrays.children.tolist(), np.flatnonzero(self.arrays.is_split).tolist()
        sizes, places = [1] * len(children), [0] * len(children)
        for node in reversed(splits):
            sizes[node] += sizes[children[node][0]] + sizes[children[node][1]]
        for node in splits:
            yes, no = children[node]
            places[yes], places[no] = places[node] + 1, places[node] + 1 + sizes[yes]
        order = np.argsort(places)
        return order, np.arange(len(order)) + np.array(sizes)[order]
