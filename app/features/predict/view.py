"""Predict, as a page that links, lectures and files can name: its parts, and the story of each."""

from dataclasses import replace

from cartcore.groups import Groups
from cartcore.limits import MAX_ROWS
from cartcore.progress import Progress
from cartcore.tree import Tree

from ...player.story import Story
from ...session.links import Option, one_of, whole_number
from ...session.pruning import FOLDS, SIZE_RULE, TREE_OPTIONS, chosen_tree, is_picked_by_hand
from ...session.view import Page, View
from ..forest.importance import Reliance
from ..forest.plan import FOREST, FOREST_OPTIONS, TREES, Plan
from .groups_story import GroupsStory
from .importance_story import ImportanceStory
from .importance_words import forest_text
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
_FOREST_OPTIONS = [replace(option, needs=((PART, "importance"),)) for option in FOREST_OPTIONS]


class PickedRow:
    """This is the row to walk, with the cells that the user has typed over it."""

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
        """Raise CartError if a typed cell cannot be read."""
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
    plan = Plan.of(view, FOREST)
    return ImportanceStory(tree, Reliance.of(plan.grown(plan.trees, progress)), forest_text(view))


def _trees(view: View) -> int:
    folds = view.get(FOLDS) if view.get(SIZE_RULE) else 0
    return 1 + folds + (view.get(TREES) if view.get(PART) == "importance" else 0)


PREDICT = Page(
    "predict",
    "Predict",
    (*TREE_OPTIONS, PART, OF, ROW, *_FOREST_OPTIONS),
    _story,
    topic=lambda view: TOPICS.get(view.get(PART), ""),
    trees=_trees,
    typed=lambda view, entries: (
        entries.cells if view.topic == "walk" and entries.row == view.get(ROW) else {}
    ),
)
