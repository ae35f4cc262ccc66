"""Predict, as a page that links, lectures and files can name: its parts, and the story of each."""

from functools import partial
from typing import NamedTuple

from cartcore.forest import Forest, grow_forest
from cartcore.groups import Groups
from cartcore.limits import MAX_COLUMNS, MAX_ROWS
from cartcore.progress import Progress
from cartcore.tree import Tree

from ...player.story import Story
from ...session.growth import Growth
from ...session.links import Option, one_of, whole_number
from ...session.pruning import FOLDS, SEED_RANGE, SIZE_RULE, TREE_OPTIONS, chosen_tree, is_picked_by_hand
from ...session.view import Page, View
from .groups_story import GroupsStory
from .importance_story import ImportanceStory
from .metrics_story import MetricsStory
from .row_picker import RowPicker
from .walk_story import TreeWithRows, WalkStory

GROUPS = "rules"  # its name in a link, from when it was a list of rules
PARTS = {
    GROUPS: "Groups",
    "row": "Walk a row",
    "metrics": "Metrics",
    "file": "Predict a file",
    "importance": "Importance",
}
PART = Option("part", "row", one_of(*PARTS))
TOPICS = {"row": "walk", "metrics": "metrics", GROUPS: "groups", "importance": "importance"}
ROW = Option("row", 1, whole_number(1, MAX_ROWS), needs=((PART, "row"),))
OF = Option("of", "", str, needs=((PART, GROUPS),))  # the class to look for; by default, the rarest
TREES_RANGE = (1, 1000)
_FOR_FOREST = ((PART, "importance"),)
TREES = Option("trees", 100, whole_number(*TREES_RANGE), _FOR_FOREST)
DRAWN = Option("drawn", 0, whole_number(1, MAX_COLUMNS), _FOR_FOREST)  # 0 is the usual number for the task
FOREST_SEED = Option("forest_seed", 0, whole_number(*SEED_RANGE), _FOR_FOREST)


class ForestPlan(NamedTuple):
    """How to grow the forest. It is also the key of the result."""

    trees: int
    drawn: int | None
    seed: int

    @classmethod
    def of(cls, view: View) -> "ForestPlan":
        drawn = min(view.get(DRAWN), len(view.choices.features)) or None
        return cls(view.get(TREES), drawn, view.get(FOREST_SEED))

    def result(self, growth: Growth, progress: Progress | None) -> Forest:
        grow = partial(grow_forest, growth.data, growth.choices.settings, *self)
        return growth.results.work_out(("forest", self), grow, progress)


class PickedRow:
    """The row to walk, with the cells that the user has typed over it."""

    def __init__(self, view: View, tree: Tree) -> None:
        growth = view.growth()
        self.fitted, self.picker = growth.results.get(
            ("fitted", tree), lambda: (TreeWithRows(growth.trace.problem, tree), RowPicker(growth, tree))
        )
        self.number = min(view.get(ROW), self.picker.count)
        original, typed = self.picker.cells(self.number), dict(view.typed)
        self.cells = {name: typed.get(name, text) for name, text in original.items()}
        self.is_changed = self.cells != original

    def story(self) -> WalkStory:
        """Raises CartError if a typed cell cannot be read."""
        cells = self.picker.understood(self.cells)
        if self.is_changed:
            return WalkStory(self.fitted, cells, "Your row")
        return WalkStory(self.fitted, cells, f"Row {self.number:,}", self.picker.actual(self.number))


def groups_of(view: View, of: str) -> Groups:
    """Rank the leaves of the tree in use. Raises CartError if the target has no class `of`."""
    growth, tree = view.growth(), chosen_tree(view)
    return growth.results.get(("groups", tree, of), lambda: Groups(tree, growth.data, of or None))


def _story(view: View, progress: Progress | None) -> Story:
    growth, tree, part = view.growth(progress), chosen_tree(view, progress), view.get(PART)
    if part == "row":
        return PickedRow(view, tree).story()
    if part == "metrics":
        return MetricsStory(tree, growth.data, growth.held_out, is_picked_by_hand(view))
    if part == GROUPS:
        return GroupsStory(groups_of(view, view.get(OF)), growth.held_out)
    return ImportanceStory(tree, ForestPlan.of(view).result(growth, progress))


def _trees(view: View) -> int:
    folds = view.get(FOLDS) if view.get(SIZE_RULE) else 0
    return 1 + folds + (view.get(TREES) if view.get(PART) == "importance" else 0)


PREDICT = Page(
    "predict",
    "Predict",
    (*TREE_OPTIONS, PART, OF, ROW, TREES, DRAWN, FOREST_SEED),
    _story,
    topic=lambda view: TOPICS.get(view.get(PART), ""),
    trees=_trees,
    typed=lambda view, entries: (
        entries.cells if view.topic == "walk" and entries.row == view.get(ROW) else {}
    ),
)
