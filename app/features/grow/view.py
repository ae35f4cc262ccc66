"""Grow, as a page that links, lectures and files can name."""

from cartcore.progress import Progress

from ...session.view import HOME, Page, View
from .story import GrowStory


def _story(view: View, progress: Progress | None) -> GrowStory:
    growth = view.growth(progress)
    return GrowStory(growth.trace, view.choices.example, growth.held_out)


GROW = Page(HOME, "Grow", story=_story, topic=lambda _: "growth", in_site=lambda _: [()])
