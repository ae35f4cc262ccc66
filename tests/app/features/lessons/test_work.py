"""What a lesson may ask for, and what it keeps."""

from dataclasses import replace

import pytest

from cartapp.features.lessons import lecture
from cartapp.features.lessons.lesson import CarriedTable, Lesson, PageStep
from cartapp.features.lessons.lesson_file import write_lesson
from cartapp.features.lessons.story import LessonStory
from cartapp.session import growth
from cartapp.session.state import Session
from cartapp.session.workspace import Choices
from cartcore.errors import CartError
from cartcore.reading import ReadOptions

COUNTS = "a,b,y,Count\np,r,no,250000\np,s,yes,250000\nq,r,yes,250000\nq,s,no,250000\n"
MILLION = CarriedTable("t.csv", "y", "classification", ("a", "b"), COUNTS, ReadOptions(counts="Count"))


def lesson_of(link, count):
    return Lesson("Title", steps=tuple(PageStep(link.format(number)) for number in range(count)))


@pytest.mark.parametrize(
    ("lesson", "message"),
    [
        (
            replace(lesson_of("grow?data=t&holdout=0.1&holdout_seed={}", 10), tables={"t": MILLION}),
            "Step 3: .* would hold more",
        ),
        (
            lesson_of("predict?data=titanic&part=importance&trees=1000&forest_seed={}", 200),
            "would search more",
        ),
    ],
    ids=["rows", "forests"],
)
def test_too_much_work_is_refused_before_any_tree_is_grown(lesson, message, monkeypatch):
    monkeypatch.setattr(growth, "Growth", lambda *_: pytest.fail("A tree was grown."))
    with pytest.raises(CartError, match=message):
        LessonStory(lesson)


def test_a_lecture_outlives_the_shared_results_and_a_caption_grows_nothing(monkeypatch):
    session = Session(Choices.of_example("eight-points"))
    session.lecture = write_lesson(lesson_of("grow?data=moons&size=20&seed={}", 6))
    frames = lecture.frames_of_lecture(session, session.lecture)
    growth.SHARED.clear()
    monkeypatch.setattr(growth, "Growth", lambda *_: pytest.fail("A tree was grown."))
    assert lecture.frames_of_lecture(session, session.lecture) is frames
    lecture.set_caption(session, 0, "New")
    again = lecture.frames_of_lecture(session, session.lecture)
    assert [each.story for each in again.story.screens] == [each.story for each in frames.story.screens]
