"""The story that Grow, Prune or Predict plays, made without the page."""

from collections.abc import Mapping

from cartcore.catalog import find_example
from cartcore.errors import CartError
from cartcore.forest import grow_forest
from cartcore.progress import Progress
from cartcore.validate import held_out_errors

from ...player.story import Story
from ...session import pruning
from ...session.state import Session
from ...session.workspace import Growth
from ..grow.story import GrowStory
from ..predict.importance_story import ImportanceStory
from ..predict.metrics_story import MetricsStory
from ..predict.page import PART
from ..predict.page.importance import DRAWN, FOREST_SEED, TREES
from ..predict.page.walk import ROW
from ..predict.row_picker import RowPicker
from ..predict.rules_story import RulesStory
from ..predict.walk_story import TreeWithRows, WalkStory
from ..prune.story import PruneStory

PAGES = ("Grow", "Prune", "Predict")


def story_on(
    page: str,
    session: Session,
    growth: Growth,
    typed: Mapping[str, str] | None = None,
    progress: Progress | None = None,
) -> Story:
    """`session` gives the page's options. `typed` are cells typed over the row that Predict walks."""
    if page == "Grow":
        source = growth.choices.source
        return GrowStory(
            growth.trace, find_example(source) if isinstance(source, str) else None, growth.held_out
        )
    if page == "Prune":
        return _pruning(session, growth, progress)
    return _predicting(session, growth, typed or {}, progress)


def _pruning(session: Session, growth: Growth, progress: Progress | None) -> Story:
    how = pruning.Validating.of(session)
    path = pruning.path_of(growth, how.risk)
    validation = growth.result(how, lambda: how.run(growth, progress)) if len(path) > 1 else None
    held_out = held_out_errors(path, growth.data, growth.held_out) if growth.held_out else None
    return PruneStory(growth.data, path, validation, held_out)


def _predicting(
    session: Session, growth: Growth, typed: Mapping[str, str], progress: Progress | None
) -> Story:
    part, data, tree = session.get(PART), growth.data, pruning.chosen_tree(session, growth, progress)
    if part == "metrics":
        return MetricsStory(tree, data, growth.held_out)
    if part == "rules":
        return RulesStory(tree)
    if part == "importance":
        drawn = min(session.get(DRAWN), len(data.features)) or None
        asked = session.get(TREES), drawn, session.get(FOREST_SEED)
        return ImportanceStory(tree, grow_forest(data, growth.choices.settings, *asked, progress))
    if part != "row":
        raise CartError("This part of Predict has no steps.")
    picker = RowPicker(growth, tree)
    number = min(session.get(ROW), picker.count)
    original = picker.cells(number)
    cells = {name: typed.get(name, text) for name, text in original.items()}
    name, actual = (f"Row {number:,}", picker.actual(number)) if cells == original else ("Your row", None)
    return WalkStory(TreeWithRows(growth.trace.problem, tree), picker.understood(cells), name, actual)
