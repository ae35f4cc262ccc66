"""One name for what is on screen: a page, on some choices, with its options.

A view is the link, the lecture's step, the subject of a player's cursor, and the key of frames and of work.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar
from urllib.parse import urlencode

from cartcore.errors import CartError
from cartcore.progress import Progress

from ..player.frame_cache import FrameCache
from ..player.story import Story
from . import links
from .growth import Growth, growth_of
from .links import Option, whole_number
from .snapshot import Entries
from .workspace import Choices

T = TypeVar("T")
Pairs = tuple[tuple[str, str], ...]
HOME = "grow"


@dataclass(frozen=True, eq=False)
class Page:
    """This is all that links, lectures, Share and the site need to know of a page."""

    slug: str  # its name in an address, and its folder in `features`
    title: str
    options: tuple[Option[Any], ...] = ()  # those that its story depends on
    story: "Callable[[View, Progress | None], Story] | None" = None
    topic: "Callable[[View], str]" = lambda _: ""  # what the story tells, as "pruning"; "" if there is none
    trees: "Callable[[View], int]" = lambda _: 1  # how many are grown for the story, at most
    typed: "Callable[[View, Entries], Mapping[str, str]]" = lambda _view, _entries: {}
    in_site: Callable[[Choices], Sequence[Pairs]] = lambda _: ()  # the options that the site plays it with
    needs_tree: bool = True
    shows_one_tree: bool = True  # the one that Share's files are about

    @property
    def path(self) -> str:
        return "" if self.slug == HOME else self.slug


@dataclass(frozen=True)
class View:
    page: Page
    choices: Choices
    options: Pairs = ()  # those of the page's that are not at their defaults, as a link writes them
    typed: Pairs = ()  # cells that the user typed over a row. They stay out of an address

    @classmethod
    def read(cls, page: Page, choices: Choices, options: dict[str, str], notices: list[str]) -> "View":
        """Return the view that some options give. A bad value moves from them to the notices."""
        values = {option: option.take(options, notices) for option in page.options}
        stated = (
            (option.name, str(value))
            for option, value in values.items()
            if value != option.default and all(values[other] == needed for other, needed in option.needs)
        )
        return cls(page, choices, tuple(stated))

    def get(self, option: Option[T]) -> T:
        return option.take(dict(self.options), [])

    def with_options(self, options: Mapping[Option[Any], object]) -> "View":
        texts = dict(self.options) | {option.name: str(value) for option, value in options.items()}
        return View.read(self.page, self.choices, texts, [])

    def with_typed(self, cells: Mapping[str, str]) -> "View":
        return replace(self, typed=tuple(cells.items()))

    @property
    def topic(self) -> str:
        return self.page.topic(self)

    def address(self, step: int) -> str:
        """Return the address of one step, counted from 0, as any other page of the app would write it."""
        query = [*links.to_query(self.choices), *self.options, ("step", str(step + 1))]
        return f"./{self.page.path}?{urlencode(query)}"

    def growth(self, progress: Progress | None = None) -> Growth:
        return growth_of(self.choices, progress)

    def frames(self, progress: Progress | None = None) -> FrameCache:
        """Return the story's frames, made once for all who ask. Raise CartError if there is no story."""
        growth, story = self.growth(progress), self.page.story
        if story is None or not self.topic:
            raise CartError(f"This part of {self.page.title} has no steps.")
        if self.typed:  # what a user types is theirs alone, so no other visitor's cache may hold it
            return FrameCache(story(self, progress))
        key = self.page.slug, self.options
        return growth.results.work_out(key, lambda report: FrameCache(story(self, report)), progress)

    def story(self, progress: Progress | None = None) -> Story:
        return self.frames(progress).story


def position_in(options: dict[str, str], story: Story, notices: list[str]) -> tuple[int | None, int | None]:
    """Return the step and the detail that a link asks for, from 0. A step alone means the finest detail."""
    step = Option("step", 0, whole_number(1, len(story))).take(options, notices)
    detail = Option("detail", 0, whole_number(1, max(len(story.details), 1))).take(options, notices)
    return (step - 1 if step else None), (max(detail - 1, 0) if step or detail else None)
