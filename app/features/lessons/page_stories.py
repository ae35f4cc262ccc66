"""The story that Grow, Prune or Predict plays, made without the page."""

from cartcore.progress import Progress

from ...player.story import Story
from ...session import pruning
from ...session.growth import Growth
from ...session.state import Session
from ..grow.story import GrowStory
from ..predict.parts import part_story
from ..prune.story import PruneStory

PAGES = ("Grow", "Prune", "Predict")


def story_on(page: str, session: Session, growth: Growth, progress: Progress | None = None) -> Story:
    """`session` gives the page's options."""
    if page == "Grow":
        return GrowStory(growth.trace, growth.choices.example, growth.held_out)
    if page == "Prune":
        how = pruning.Validating.of(session)
        return PruneStory.of(growth, pruning.path_of(growth, how.risk), how.result(growth, progress))
    return part_story(session, growth, pruning.chosen_tree(session, growth, progress), progress)
