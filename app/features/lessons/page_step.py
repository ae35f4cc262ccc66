"""A step of Grow, Prune or Predict inside a lesson, shown as that page showed it."""

from dataclasses import replace
from functools import partial
from urllib.parse import parse_qs

from cartcore.errors import CartError

from ...display.markup import el, shortened
from ...display.panel import Panel, Room, drawn_in
from ...player.screen import Column, Screen
from ...player.story import Frame, Story
from ...session import links
from ...session.links import Option, whole_number
from ...session.state import Session
from ..predict.parts import type_cells
from .controls import without_controls
from .lesson import PageStep
from .page_stories import PAGES, story_on
from .sources import Sources, refuse

WAIT_SECONDS = 20  # for a figure that the page works out in the background


def split_link(link: str) -> tuple[str, dict[str, list[str]]]:
    """The page and the query. A whole address, as copied from the app, serves too."""
    address, _, query = link.partition("?")
    name = address.rpartition("/")[2]
    page = name.capitalize() or "Grow"
    if page not in PAGES:
        raise CartError(f'A link leads to grow, prune or predict, and not to "{shortened(name, 40)}".')
    return page, parse_qs(query)


class ShownStep:
    """Raises CartError if the link leads nowhere."""

    def __init__(self, written: PageStep, sources: Sources) -> None:
        page, query = split_link(written.link)
        self.written, self.options = written, tuple(sorted(written.options.items()))
        self.growth = sources.growth(query)
        session = Session(self.growth.choices, {name: texts[-1] for name, texts in query.items()})

        def make() -> Story:
            if written.row:
                type_cells(session, written.row)
            story = story_on(page, session, self.growth, sources.check_time)
            refuse(session.warnings)
            return story

        about = {name: texts for name, texts in query.items() if name not in links.POSITION_OPTIONS}
        self.story = story = sources.kept(about, (page, *written.row.items()), make)
        step = session.get(Option("step", 0, whole_number(1, len(story))))
        detail = session.get(Option("detail", 0, whole_number(1, max(len(story.details), 1))))
        refuse(session.warnings)
        self.step = max(step - 1, 0)
        self.detail = max(detail - 1, 0) if step or detail else story.first_detail  # as in any link

    def frame(self, screen: Screen) -> Frame:
        enlarged = self.written.enlarged
        screen = replace(screen, enlarged=enlarged or screen.enlarged, options=self.options)
        shown = self.story.on_screen(self.step, self.detail, screen)
        if shown.get("provisional"):
            self.story.work_on(self.step, WAIT_SECONDS)
            shown = self.story.on_screen(self.step, self.detail, screen)
        columns = shown.get("columns", self.story.columns)
        slots = {slot.name: slot for column in columns for slot in column.slots}
        if enlarged in slots:
            columns = (Column(1, (replace(slots[enlarged], height=None),)),)
        caption = self.written.caption
        return {
            "sentence": el("span.headline", caption) if caption else shown["sentence"],
            "columns": columns,
            "panels": {name: {"draw": partial(self._drawn, each)} for name, each in shown["panels"].items()},
            "large": enlarged in slots,
            "options": self.options,
        }

    def _drawn(self, panel: Panel, room: Room) -> Panel:
        return without_controls(drawn_in(panel, replace(room, options=dict(self.options))))
