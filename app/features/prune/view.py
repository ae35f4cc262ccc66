"""Prune, as a page that links, lectures and files can name."""

from cartcore.progress import Progress

from ...session.pruning import FOLDS, VALIDATION_OPTIONS, Validating
from ...session.view import Page, View
from .story import PruneStory


def _story(view: View, progress: Progress | None) -> PruneStory:
    growth, how = view.growth(progress), Validating.of(view)
    return PruneStory.of(growth, how.path(growth), how.result(growth, progress), how.loss)


PRUNE = Page(
    "prune",
    "Prune",
    VALIDATION_OPTIONS,
    _story,
    topic=lambda _: "pruning",
    trees=lambda view: 1 + view.get(FOLDS),
    in_site=lambda _: [()],
)
