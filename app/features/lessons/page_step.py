"""A step of one of the pages inside a lesson, shown as that page showed it."""

from dataclasses import replace
from functools import cached_property, partial

from ...display.markup import el, text_in
from ...display.panel import Panel, Room, drawn_in
from ...player.screen import Column, Screen
from ...player.story import Frame
from ...session.view import View, position_in
from .controls import without_controls
from .lesson import PageStep
from .sources import Sources, options_in, refuse, split_link

WAIT_SECONDS = 20  # for a figure that the page works out in the background


class ShownStep:
    """This raises CartError if the link leads nowhere."""

    def __init__(self, written: PageStep, sources: Sources) -> None:
        page, query = split_link(written.link)
        self.written, self.options = written, tuple(sorted(written.options.items()))
        self.growth = sources.growth(query)
        options, notices = options_in(query), list[str]()
        self.view = View.read(page, self.growth.choices, options, notices).with_typed(written.row)
        refuse(notices)
        self.frames = self.view.frames(sources.check_time)  # held, so that a changed lecture finds them again
        self.story = story = self.frames.story
        step, detail = position_in(options, story, notices)
        refuse(notices)
        self.step = story.first_step if step is None else step
        self.detail = story.first_detail if detail is None else detail
        while not story.ready(self.step):
            story.work_on(self.step, WAIT_SECONDS)

    @cached_property
    def sentence(self) -> str:
        """Return what its page says at this step."""
        return text_in(self.story.on_screen(self.step, self.detail, Screen())["sentence"])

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
