"""A lesson as a story: its words beside the panels of the real player."""

from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice

from cartcore.errors import CartError, LimitError

from ...display.markup import Child, Element, el, shortened
from ...display.panel import LOWER, Panel
from ...player.frame_cache import FrameCache, Position
from ...player.screen import Columns, Screen
from ...player.story import Column, Frame, Slot, Story
from ...session.growth import SHARED
from ...session.workspace import Choices
from .captions import Captions
from .counts import ADJUSTABLE, Counts, key_of
from .lesson import Answer, Lesson, PageStep, Step
from .lesson_file import fault_in
from .moment import Moment
from .page_step import ShownStep
from .phrases import Moments
from .pictures import SHORT, picture
from .script import LESSONS, lesson_after, lesson_before, place_of
from .sliders import SLIDERS
from .sources import Sources

NEXT_LESSON, PREVIOUS_LESSON = "next-lesson", "previous-lesson"  # commands for the page
MOST_SCREENS, MOST_VARIANTS = 500, 1000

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


@contextmanager
def _in_step(number: int) -> Iterator[None]:
    """A file can ask for any picture at any moment, and most pictures suit only some."""
    with fault_in(f"Step {number}"):
        try:
            yield
        except CartError:
            raise
        except (AssertionError, AttributeError, LookupError, TypeError, ValueError) as error:
            raise CartError("What it shows or adjusts does not suit its tree at this moment.") from error


class LessonStory(Story):
    """This raises CartError for a step that leads nowhere. `checked_frames` finds a file's other faults."""

    plays = False
    columns = (WORDS,)

    def __init__(self, lesson: Lesson, tables: dict[str, Choices] | None = None) -> None:
        if not lesson.steps:
            raise CartError("It has no steps. Write each one under [[steps]].")
        self.lesson, self.sources = lesson, Sources(lesson, tables)
        self.sources.check_work()
        self.moments = Moments(lesson, self.sources)
        is_in_course = LESSONS.get(lesson.number) is lesson
        self.title = f"{place_of(lesson.number)}. {lesson.title}" if is_in_course else lesson.title
        self.following = lesson_after(lesson.number) if is_in_course else None
        self.previous = lesson_before(lesson.number) if is_in_course else None
        self.screens: list[tuple[Step, Moment] | ShownStep] = []
        self.numbers: list[int] = []  # for each screen, of its step in the file
        for number, step in enumerate(lesson.steps, start=1):
            with _in_step(number):
                self.screens += self._screens_of(step)
            self.numbers += [number] * (len(self.screens) - len(self.numbers))

    def _screens_of(self, step: Step | PageStep) -> Sequence[tuple[Step, Moment] | ShownStep]:
        if isinstance(step, PageStep):
            return [ShownStep(step, self.sources)]
        first = self.moments.find(step.at)
        last = self.moments.find(step.through or step.at)
        if step.through and (last.growth is not first.growth or last.step < first.step):
            raise CartError('"through" must be a later moment of the same tree.')
        if len(self.screens) + last.step - first.step >= MOST_SCREENS:
            raise LimitError(f"With its repeats, the lesson passes the limit of {MOST_SCREENS} steps.")
        return [(step, replace(first, step=each)) for each in range(first.step, last.step + 1)]

    def __len__(self) -> int:
        return len(self.screens)

    def ticks(self) -> Sequence[int]:
        return [at for at, each in enumerate(self.screens) if isinstance(each, tuple) and each[0].answers]

    @property
    def credits(self) -> list[str]:
        """Return the credits of the bundled tables that the lesson shows."""
        growths = [*self.moments.growths.values()]
        growths += [each.growth for each in self.screens if isinstance(each, ShownStep)]
        return list(dict.fromkeys(each.choices.credit for each in growths if each.choices.credit))

    def frame(self, step: int) -> Frame:
        return self.on_screen(step, 0, Screen())

    def on_screen(self, step: int, detail: int, screen: Screen) -> Frame:
        shown = self.screens[step]
        following = self.following if step == len(self) - 1 else None
        if isinstance(shown, ShownStep):
            frame = shown.frame(screen)
        else:
            frame = self._written(*shown, *_onward_button(following))
        if following:
            frame["onward"] = NEXT_LESSON
        if self.previous and step == 0:
            frame["backward"] = PREVIOUS_LESSON
        return frame

    def _written(self, step: Step, moment: Moment, *ending: Child) -> Frame:
        if step.adjust in SLIDERS:
            return SLIDERS[step.adjust](moment).frame(partial(self._screen, step), step.left)
        if step.adjust:
            return self._with_counts(step, moment)
        if step.answers:
            return self._question(step, moment)
        return self._screen(step, moment, *ending)

    def _screen(self, step: Step, moment: Moment, *more: Child, shown: Moment | None = None) -> Frame:
        """Return the words of `moment`, then `more`, beside the pictures of `shown` if that is another."""
        captions, shown = Captions(self.moments, moment), shown or moment
        link = el(
            "a.live", f"Open this step on {shown.view.page.title} ↗", href=shown.address, target="_blank"
        )
        words: Panel = {
            "title": self.title,
            "body": el(
                "div.lesson",
                *captions.paragraphs(step.text),
                *more,
                el("footer", link if shown.address else ""),
            ),
        }
        pictures = self._placed("left", step.left, shown) | self._placed("right", step.right, shown)
        sentence = self._headline(step, moment)
        return {"sentence": sentence, "columns": _columns(pictures), "panels": {"lesson": words, **pictures}}

    def _headline(self, step: Step, moment: Moment, *read_out: Child) -> Element:
        """Screen readers announce this line, so it also carries what a press has changed elsewhere."""
        unseen = [el("span.unseen", " ", *read_out)] if read_out else []
        return el("span.headline", *Captions(self.moments, moment).line(step.headline), *unseen)

    def _placed(self, side: str, wanted: Sequence[str], moment: Moment) -> dict[str, Panel]:
        placed: dict[str, Panel] = {}
        for entry in wanted:
            address, _, title = entry.partition(" = ")
            other, _, name = address.rpartition(".")
            try:
                panel = picture(name, self.moments.find(other) if other else moment)
            except KeyError:
                raise CartError(f'There is no panel "{shortened(name, 40)}" at this moment.') from None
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
        if step.adjust not in ADJUSTABLE or step.by < 1:
            raise CartError(
                f'"adjust" is one of {", ".join([*ADJUSTABLE, *SLIDERS])}, and "by" is at least 1.'
            )
        adjustable = ADJUSTABLE[step.adjust](moment, step.by)
        settings = list(islice(adjustable.settings(), MOST_VARIANTS + 1))
        if len(settings) > MOST_VARIANTS:
            raise LimitError(f'Its counts can be set in more than {MOST_VARIANTS:,} ways. Raise "by".')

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
        frame["variants"] = {key_of(counts): variant(counts) for counts in settings}
        return frame


def _onward_button(following: Lesson | None) -> list[Child]:
    if following is None:
        return []
    return [el("button.button.onward", f"Next lesson: {following.title}", type="button", data_go=NEXT_LESSON)]


def _tone(answer: Answer) -> str:
    return "right" if answer.right else "wrong"


def checked_frames(lesson: Lesson, tables: dict[str, Choices] | None = None) -> FrameCache:
    """Draw every step, so that a fault is found on opening the file, and not in front of a class."""
    story = LessonStory(lesson, tables)
    frames = FrameCache(story)
    for step, number in enumerate(story.numbers):
        with _in_step(number):
            story.sources.check_time()
            frames.encoded(Position(step))
    return frames


def frames_of_lesson(number: int) -> FrameCache:
    """Lessons use only bundled data, so every visitor shares the frames of each."""
    return SHARED.get(("lesson", number), lambda: checked_frames(LESSONS[number]))
