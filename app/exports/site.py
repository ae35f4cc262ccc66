"""A course as a folder of pages, which plays from disk or from any static host."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial
from itertools import count, groupby

from cartcore.catalog import EXAMPLES, Example
from cartcore.forest import grow_forest
from cartcore.text import counted

from ..display import theme
from ..display.figures.thumbnails import map_thumbnail, split_thumbnail, tree_thumbnail
from ..display.markup import Element, el
from ..features.grow.invitations import REAL_EXAMPLE, example_growth
from ..features.lessons.script import LESSONS, lesson_after, lesson_before
from ..features.lessons.story import LessonStory, frames_of_lesson
from ..features.played import PLAYED
from ..player.frame_cache import FrameCache
from ..session.view import View
from ..session.workspace import FIRST_EXAMPLE, Choices
from .lesson import lesson_html
from .player import (
    FRONT_PAGE,
    PLAYER_FILE,
    PLOTLY_FILE,
    InSite,
    page_styles,
    player_script,
    plotly_script,
    story_html,
)
from .writer import html_page

LONGEST_NAME, TREES_IN_PICTURE = 40, 12
Writer = Callable[[], str]


def site_files(lectures: Sequence[FrameCache]) -> dict[str, Writer]:
    """Each file's name, and what makes it. The names are known before any of the work is done."""
    own = dict(zip(_lecture_names(lectures), lectures, strict=True))
    pages: dict[str, Writer] = {PLOTLY_FILE: plotly_script, PLAYER_FILE: player_script}
    pages |= {name: partial(lesson_html, each, InSite()) for name, each in own.items()}
    pages |= {_lesson_name(number): partial(_lesson_page, number) for number in LESSONS}
    pages[FRONT_PAGE] = partial(_front_page, own, pages)
    for example in EXAMPLES.values():
        pages |= {_view_name(view): partial(_view_page, view) for view in _views_of(example)}
    return pages


def _story(frames: FrameCache) -> LessonStory:
    assert isinstance(frames.story, LessonStory)
    return frames.story


def _lecture_names(lectures: Sequence[FrameCache]) -> list[str]:
    """By title, so that a lecture keeps its address when others are added."""
    names: list[str] = []
    for frames in lectures:
        stem = "-".join(["lecture", *re.findall("[a-z0-9]+", _story(frames).title.lower()[:LONGEST_NAME])])
        numbered = (f"{stem}.html" if number == 1 else f"{stem}-{number}.html" for number in count(1))
        names.append(next(name for name in numbered if name not in names))
    return names


def _lesson_name(number: int) -> str:
    return f"lesson-{number}.html"


def _views_of(example: Example) -> list[View]:
    choices = Choices.of_example(example.name)
    return [View(page, choices, options) for page in PLAYED.values() for options in page.in_site(choices)]


def _view_name(view: View) -> str:
    return f"{view.topic}-{view.choices.source}.html"


def _lesson_page(number: int) -> str:
    beside = (
        _lesson_name(each.number) if each else "" for each in (lesson_after(number), lesson_before(number))
    )
    return lesson_html(frames_of_lesson(number), InSite(*beside))


def _view_page(view: View) -> str:
    return story_html(view.story(), f"{view.choices.title}: {view.topic}", view.choices.credit, InSite())


def _front_page(own: dict[str, FrameCache], names: Container[str]) -> str:
    lessons = {_lesson_name(number): frames_of_lesson(number) for number in LESSONS}
    dark = f"@media (prefers-color-scheme: dark){{body{{{theme.variables(True)}}}}}"
    return html_page(
        "CART Stepper",
        page_styles("site.css") + dark,
        el(
            "main",
            el("h1", "How a decision tree is built"),
            el(
                "p", "Step through each page with Next, the arrow keys or a clicker. Press F for full screen."
            ),
            _invitations(names),
            *([el("h2", "Lectures"), _lesson_list("ul", own)] if own else []),
            el("h2", "Lessons"),
            _lesson_list("ol", lessons),
            el("h2", "Examples"),
            el("p", "Watch each tree grow, one candidate split at a time, and then be pruned back."),
            *_examples(),
            el("h2", "What needs the app"),
            el(
                "p",
                "These pages play steps that were worked out beforehand. To use a table of your own, "
                "change the settings, predict rows or practise, you need the CART Stepper app, which runs "
                "on Python. Your answers here are not recorded, and nothing is sent anywhere.",
            ),
        ),
    )


def _invitations(names: Container[str]) -> Element:
    """Draw a picture for each of four pages, if the site has a page of that name."""
    first, real, heart, moons = map(example_growth, (FIRST_EXAMPLE, REAL_EXAMPLE, "heart", "moons"))
    bagged = grow_forest(moons.data, trees=TREES_IN_PICTURE, features_per_split=len(moons.data.features))
    links = (
        (split_thumbnail(first.trace.tree), "Start the lessons", _lesson_name(next(iter(LESSONS)))),
        (tree_thumbnail(real.trace.tree), "See a real tree grow", f"growth-{REAL_EXAMPLE}.html"),
        (tree_thumbnail(heart.trace.tree), "Prune a tree back", "pruning-heart.html"),
        (map_thumbnail(moons.data, bagged.members), "Let many trees vote", "bagging-moons.html"),
    )
    shown = (el("a", picture, label, href=name) for picture, label, name in links if name in names)
    return el("nav.invitations", *shown)


def _lesson_list(tag: str, pages: dict[str, FrameCache]) -> Element:
    items = []
    for name, frames in pages.items():
        story = _story(frames)
        size = [counted(len(story), "step")]
        if questions := story.ticks():
            size.append(counted(len(questions), "question"))
        items.append(el("li", el("a", story.lesson.title, href=name), " ", el("small", ", ".join(size))))
    return el(f"{tag}.lessons", *items)


def _examples() -> Iterator[Element]:
    groups = list(dict.fromkeys(example.group for example in EXAMPLES.values()))
    in_order = sorted(EXAMPLES.values(), key=lambda example: groups.index(example.group))
    for group, examples in groupby(in_order, lambda example: example.group):
        yield el("h3", group)
        yield el("ul.examples", *map(_example, examples))


def _example(example: Example) -> Element:
    links = (
        el("a", view.topic.capitalize(), href=_view_name(view), aria_label=f"{example.title}: {view.topic}")
        for view in _views_of(example)
    )
    return el("li", el("div", el("b", example.title), el("small", example.teaches)), *links)
