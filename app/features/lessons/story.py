"""A lesson as a story: its words beside the panels of the real player."""

from collections.abc import Container, Sequence
from dataclasses import replace
from functools import cache

from ...display.markup import Child, Element, el
from ...display.panel import LOWER, Panel
from ...player.frame_cache import FrameCache
from ...player.screen import Columns
from ...player.story import Column, Frame, Slot, Story
from .captions import Captions
from .counts import ADJUSTABLE, Counts, key_of
from .moment import Moment
from .phrases import Moments
from .pictures import SHORT, picture
from .script import LESSONS, Answer, Lesson, Step, lesson_after, place_of

NEXT_LESSON = "next-lesson"  # a command for the page


WORDS = Column(360, (Slot("lesson", "The lesson"),))
SIDES = {"left": 465, "right": 405}  # their widths


def _columns(panels: Container[str]) -> Columns:
    """The words keep their width, and the pictures that this step has share the rest."""
    filled = {}
    for side in SIDES:
        slots = Slot(side, f"The {side} picture"), Slot(f"{side}-low", f"The lower {side} panel", LOWER)
        if used := tuple(slot for slot in slots if slot.name in panels):
            filled[side] = used if len(used) > 1 else (replace(used[0], height=None),)
    widths = SIDES if len(filled) > 1 else dict.fromkeys(SIDES, sum(SIDES.values()))
    return WORDS, *(Column(widths[side], slots) for side, slots in filled.items())


class LessonStory(Story):
    plays = False

    columns = (WORDS,)

    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self.moments = lesson, Moments(lesson)
        self.screens = [(step, moment) for step in lesson.steps for moment in self._moments_of(step)]

    def _moments_of(self, step: Step) -> list[Moment]:
        first = self.moments.find(step.at)
        last = self.moments.find(step.through or step.at)
        return [replace(first, step=each) for each in range(first.step, last.step + 1)]

    def __len__(self) -> int:
        return len(self.screens)

    def ticks(self) -> Sequence[int]:
        return [at for at, (step, _) in enumerate(self.screens) if step.answers]

    def frame(self, step: int) -> Frame:
        written, moment = self.screens[step]
        if written.adjust:
            return self._with_counts(written, moment)
        if written.answers:
            return self._question(written, moment)
        return self._screen(written, moment, *self._ending() if step == len(self) - 1 else ())

    def _screen(self, step: Step, moment: Moment, *more: Child, shown: Moment | None = None) -> Frame:
        """The words of `moment`, then `more`, beside the pictures of `shown` if that is another."""
        captions, shown = Captions(self.moments, moment), shown or moment
        link = el("a", f"Open this step on {shown.page} ↗", href=shown.address, target="_blank")
        words: Panel = {
            "title": f"{place_of(self.lesson.number)}. {self.lesson.title}",
            "body": el("div.lesson", *captions.paragraphs(step.text), *more, el("footer", link)),
        }
        pictures = self._placed("left", step.left, shown) | self._placed("right", step.right, shown)
        sentence = self._headline(step, moment)
        return {"sentence": sentence, "columns": _columns(pictures), "panels": {"lesson": words, **pictures}}

    def _headline(self, step: Step, moment: Moment, *heard: Child) -> Element:
        """Screen readers announce this line, so it also carries what a press has changed elsewhere."""
        unseen = [el("span.unseen", " ", *heard)] if heard else []
        return el("span.headline", *Captions(self.moments, moment).line(step.headline), *unseen)

    def _placed(self, side: str, wanted: list[str], moment: Moment) -> dict[str, Panel]:
        placed: dict[str, Panel] = {}
        for entry in wanted:
            address, _, title = entry.partition(" = ")
            other, _, name = address.rpartition(".")
            panel = picture(name, self.moments.find(other) if other else moment)
            if title:
                panel["title"] = Captions(self.moments, moment).format(title)
            placed[f"{side}-low" if name in SHORT else side] = panel
        return placed

    def _question(self, step: Step, moment: Moment) -> Frame:
        frame = self._screen(step, moment, self._answers(step, moment, None))
        frame["variants"] = {
            str(at): self._answered(step, moment, each) for at, each in enumerate(step.answers)
        }
        return frame

    def _answers(self, step: Step, moment: Moment, picked: Answer | None) -> Element:
        buttons = (
            el(
                f"button.button.{_tone(answer)}" if answer is picked else "button.button",
                *Captions(self.moments, self._about(answer, moment)).line(answer.text),
                type="button",
                name=f"answer-{at}",
                data_variant=at,
                aria_pressed=str(answer is picked).lower(),
            )
            for at, answer in enumerate(step.answers)
        )
        return el("div.answers", *buttons, role="group", aria_label="Answers")

    def _about(self, answer: Answer, moment: Moment) -> Moment:
        return self.moments.find(answer.at) if answer.at else moment

    def _answered(self, step: Step, moment: Moment, answer: Answer) -> Frame:
        about = self._about(answer, moment)
        verdict = el("b", "✓ Right. " if answer.right else "✗ Not quite. ")
        why = Captions(self.moments, about).line(answer.why)
        feedback = el(f"p.feedback.{_tone(answer)}", verdict, *why)
        frame = self._screen(step, moment, self._answers(step, moment, answer), feedback, shown=about)
        return frame | {"sentence": self._headline(step, moment, verdict, *why)}

    def _with_counts(self, step: Step, moment: Moment) -> Frame:
        adjustable = ADJUSTABLE[step.adjust](moment, step.by)

        def variant(counts: Counts) -> Frame:
            result, panels = adjustable.shown(counts)
            return {
                "sentence": self._headline(step, moment, result),
                "columns": _columns(panels),
                "panels": panels,
            }

        frame = self._screen(step, moment)
        first = variant(adjustable.start)
        frame["columns"], frame["panels"] = first["columns"], frame["panels"] | first["panels"]
        frame["variants"] = {key_of(counts): variant(counts) for counts in adjustable.settings()}
        return frame

    def _ending(self) -> list[Child]:
        following = lesson_after(self.lesson.number)
        if following is None:
            return []
        return [
            el("button.button.onward", f"Next lesson: {following.title}", type="button", data_go=NEXT_LESSON)
        ]


def _tone(answer: Answer) -> str:
    return "right" if answer.right else "wrong"


@cache
def frames_of_lesson(number: int) -> FrameCache:
    """Lessons use only bundled data, so every visitor shares the frames of each."""
    return FrameCache(LessonStory(LESSONS[number]))
