"""Predict's parts, their options in a link, and the story that each plays. Lessons play these too."""

from collections.abc import Mapping
from typing import NamedTuple

from cartcore.errors import CartError
from cartcore.forest import Forest, grow_forest
from cartcore.limits import MAX_COLUMNS, MAX_ROWS
from cartcore.progress import Progress
from cartcore.tree import Tree

from ...player.story import Story
from ...session.growth import Growth
from ...session.links import Option, one_of, whole_number
from ...session.pruning import SEED_RANGE
from ...session.state import Session
from .importance_story import ImportanceStory
from .metrics_story import MetricsStory
from .row_picker import RowPicker
from .rules_story import RulesStory
from .walk_story import TreeWithRows, WalkStory

PARTS = {
    "row": "Walk a row",
    "metrics": "Metrics",
    "file": "Predict a file",
    "rules": "Rules",
    "importance": "Importance",
}
PART = Option("part", "row", one_of(*PARTS))
ROW = Option("row", 1, whole_number(1, MAX_ROWS))
TREES_RANGE = (1, 1000)
TREES = Option("trees", 100, whole_number(*TREES_RANGE))
DRAWN = Option("drawn", 0, whole_number(1, MAX_COLUMNS))  # 0 is the usual number for the task
FOREST_SEED = Option("forest_seed", 0, whole_number(*SEED_RANGE))


class ForestPlan(NamedTuple):
    """How to grow the forest. It is also the key of the result."""

    trees: int
    drawn: int | None
    seed: int

    @classmethod
    def of(cls, session: Session, growth: Growth) -> "ForestPlan":
        drawn = min(session.get(DRAWN), len(growth.data.features)) or None
        return cls(session.get(TREES), drawn, session.get(FOREST_SEED))

    def run(self, growth: Growth, progress: Progress | None) -> Forest:
        return grow_forest(growth.data, growth.choices.settings, *self, progress)


class PickedRow:
    """The row to walk, with the cells that the user has typed over it."""

    def __init__(self, session: Session, growth: Growth, tree: Tree) -> None:
        self.fitted, self.picker = growth.results.get(
            ("fitted", tree), lambda: (TreeWithRows(growth.trace.problem, tree), RowPicker(growth, tree))
        )
        self.number = min(session.get(ROW), self.picker.count)
        original, typed = self.picker.cells(self.number), typed_cells(session)
        self.cells = {name: typed.get(name, text) for name, text in original.items()}
        self.is_changed = self.cells != original

    def story(self) -> WalkStory:
        """Raises CartError if a typed cell cannot be read."""
        cells = self.picker.understood(self.cells)
        if self.is_changed:
            return WalkStory(self.fitted, cells, "Your row")
        return WalkStory(self.fitted, cells, f"Row {self.number:,}", self.picker.actual(self.number))


def typed_cells(session: Session) -> Mapping[str, str]:
    """The cells typed over the picked row. They stay out of the address."""
    entries = session.entries
    return entries.cells if entries.row == session.get(ROW) else {}


def type_cells(session: Session, cells: Mapping[str, str]) -> None:
    session.enter(row=session.get(ROW), cells=cells)


def part_story(session: Session, growth: Growth, tree: Tree, progress: Progress | None = None) -> Story:
    """The story of the part that the session is on."""
    part = session.get(PART)
    if part == "row":
        return PickedRow(session, growth, tree).story()
    if part == "metrics":
        return MetricsStory(tree, growth.data, growth.held_out)
    if part == "rules":
        return RulesStory(tree)
    if part == "importance":
        return ImportanceStory(tree, ForestPlan.of(session, growth).run(growth, progress))
    raise CartError("This part of Predict has no steps.")
