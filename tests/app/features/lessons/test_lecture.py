"""Collecting a lecture, changing it, and getting it back."""

import json
from dataclasses import replace

import pytest

from cartapp.features.lessons import lecture
from cartapp.features.lessons.lesson_file import read_lesson
from cartapp.features.lessons.story import checked_frames
from cartapp.features.played import PLAYED
from cartapp.player.frame_cache import FrameCache, Position
from cartapp.player.screen import Screen
from cartapp.session.arrival import arrive
from cartapp.session.growth import Growth
from cartapp.session.state import LESSON_VARIABLE, Session
from cartapp.session.workspace import Choices, OwnTable
from cartcore.errors import CartError
from cartcore.reading import ReadOptions
from tests.app.exports.handouts import FEATURE, marked_up_frame
from tests.app.frames import figure_of, text_of, unpacked

SHOPS = "name;price;size;opened;sold\n" + "".join(
    f"secret {n};{n},5 €;{'SML'[n % 3]};{n + 12:02}/02/2024;{'yes' if n % 5 > 1 else 'no'}\n"
    for n in range(12)
)
TABLES = {
    "marks and units": (SHOPS, ReadOptions(orders={"size": ("S", "M", "L")})),
    "markup": (marked_up_frame().to_csv(index=False), None),
    "counts": ("sex,deck,lived,Freq\nf,a,yes,9\nf,b,no,2\nm,a,no,7\nm,b,yes,1\n", None),
    "blanks": ("name,x,k,y\na,1.5,NA,p\nb,,,\nc,-999,01,q\nd,?,2,q\ne,2.25,'''q,p\nf,1e-7,2,p\n", None),
}


def on_example(name, **options):
    return Session(Choices.of_example(name), options)


def on_table(text, options=None):
    choices = Choices.of_table(OwnTable.read("shops.csv", text.encode(), options))
    return Session(replace(choices, features=tuple(name for name in choices.features if name != "name")))


def add(session, page="Grow", step=1, detail=1, typed=None, **screen):
    session.history.note(session.snapshot())
    session.enter(row=1, cells=typed or {})
    lecture.add_step(session, session.view(PLAYED[page.lower()]), step, detail, Screen(**screen))
    session.history.note(session.snapshot())


def reopened(session):
    """From the file alone."""
    return checked_frames(read_lesson(session.lecture)).story


def shown(story, step, detail=0, **screen):
    """The sentence, and the layout and data of each figure, as the script gets them."""
    message = unpacked(FrameCache(story).recording([Position(step, detail, Screen(**screen))]))
    frame = message["views"][0]["frames"][str(step)]
    figures = {
        name: message["parts"][each["figure"]["part"]]
        for name, each in frame["panels"].items()
        if "figure" in each
    }
    for trace in (trace for figure in figures.values() for trace in figure["data"]):
        trace.pop("meta", None)
    return frame["sentence"], message["parts"][frame["columns"]["part"]], figures


@pytest.mark.parametrize(
    ("page", "options", "step", "detail"),
    [
        ("Grow", {}, 40, 1),
        ("Grow", {}, 347, 3),
        ("Prune", {"risk": "errors", "folds": "3", "loss": "brier"}, 4, 1),
        ("Predict", {"row": "77", "leaves": "3"}, 2, 1),
        ("Predict", {"part": "metrics", "prune": "1se"}, 1, 1),
        ("Predict", {"part": "rules", "of": "setosa"}, 2, 1),
        ("Predict", {"part": "importance", "trees": "3"}, 2, 1),
    ],
)
def test_a_collected_step_is_shown_as_its_page_showed_it(page, options, step, detail):
    session, boxes = on_example("iris", **options), (("boxes", "on"),)
    add(session, page, step, detail, options=boxes)
    on_page = session.view(PLAYED[page.lower()]).story()
    on_page.work_on(step - 1, 20)
    assert shown(reopened(session), 0) == shown(on_page, step - 1, detail - 1, options=boxes)


def test_a_step_keeps_its_enlarged_panel_and_its_caption_stays_text():
    session, caption = on_example("eight-points"), "{score} **and** [[leaf]] <b>"
    add(session, step=32, enlarged="tree")
    lecture.set_caption(session, 0, caption)
    frame = reopened(session).frame(0)
    assert [slot.name for column in frame["columns"] for slot in column.slots] == ["tree"]
    assert frame["large"]
    assert text_of(frame["sentence"]) == caption


def test_nothing_in_a_collected_step_leads_to_a_step_of_its_page():
    session = on_example("eight-points")
    add(session, step=32)
    add(session, step=5)
    add(session, "Prune", step=2)
    frames = checked_frames(read_lesson(session.lecture))
    sent = json.dumps(unpacked(frames.recording(map(Position, range(3)))))
    assert not [mark for mark in ("data-go", "data-option", '"meta": "go"', '"handle"') if mark in sent]
    assert figure_of(frames.story.frame(0)["panels"]["tree"])["data"]


def test_a_typed_row_is_collected():
    session = on_example("eight-points")
    add(session, "Predict", typed={"X1": "9.75"})
    assert "Your row" in text_of(reopened(session).frame(0)["sentence"])
    assert "9.75" in text_of(reopened(session).frame(0)["sentence"])


@pytest.mark.parametrize("name", TABLES)
def test_a_carried_table_gives_the_same_tree_and_rows(name):
    session = on_table(*TABLES[name])
    session.change(settings=replace(session.choices.settings, max_depth=3))
    session.options["row"] = "3"
    growth = Growth(session.choices)
    add(session, step=len(growth.trace) - 1)
    add(session, "Predict")
    story = reopened(session)
    assert len(story.lesson.tables) == 1
    assert shown(story, 0) == shown(session.view(PLAYED["grow"]).story(), len(growth.trace) - 2)
    assert shown(story, 1) == shown(session.view(PLAYED["predict"]).story(), 0)


def test_the_users_own_splits_and_hold_out_are_collected_with_their_table():
    session = on_table(*TABLES["markup"])
    session.change(forced=(("", f'"{FEATURE}" <= 1.25'), ("y", "")), holdout=0.25)
    add(session, step=len(Growth(session.choices).trace))
    again = reopened(session).screens[0].growth.choices
    assert (again.forced, again.holdout) == (session.choices.forced, 0.25)


def test_only_the_columns_in_use_are_carried_and_only_while_a_step_shows_them():
    session = on_example("xor")
    add(session)
    assert not lecture.rows_notice(lecture.lecture_of(session))
    session.choose(on_table(SHOPS).choices)
    add(session)
    assert b"11,5" in session.lecture
    assert b"secret" not in session.lecture
    assert "shops.csv" in lecture.rows_notice(lecture.lecture_of(session))
    lecture.remove_step(session, 1)
    assert b"11,5" not in session.lecture


def test_undo_brings_back_a_removed_step_and_changes_nothing_else():
    session = on_example("xor")
    for step in (1, 2, 3):
        add(session, step=step)
    lecture.move_step(session, 2, 0)
    session.history.note(session.snapshot())
    before = session.lecture
    lecture.remove_step(session, 1)
    session.history.note(session.snapshot())
    assert [each.step for each in reopened(session).screens] == [2, 1]
    session.undo()
    assert (session.lecture, session.choices.source) == (before, "xor")


def reloaded(session):
    stored, files = session.packer.pack(session.snapshot(), session.history)
    again = on_example("xor")
    arrive(again, {"stored": json.loads(json.dumps(stored)), "files": files})
    return again


def test_the_tab_hands_the_lecture_back():
    session = on_table(SHOPS)
    add(session)
    assert reloaded(session).lecture == session.lecture


def test_a_faulty_file_leaves_the_lecture_as_it_was():
    session = on_example("xor")
    add(session)
    before = session.lecture
    with pytest.raises(CartError, match=r"bad\.toml could not be opened: Step 1: "):
        lecture.open_file(session, "bad.toml", before.replace(b"step=1", b"step=999"))
    assert session.lecture == before


def test_a_served_file_replaces_the_tabs_lecture_only_when_it_has_changed(tmp_path, monkeypatch):
    file, session = tmp_path / "mine.toml", on_example("xor")
    file.write_text('title = "First"\n[[steps]]\nlink = "grow"')
    monkeypatch.setenv(LESSON_VARIABLE, str(file))
    lecture.take_served_file(session)
    lecture.retitle(session, "Changed in the app")
    session = reloaded(session)
    lecture.take_served_file(session)
    assert lecture.lecture_of(session).title == "Changed in the app"
    file.write_text('title = "Second"\n[[steps]]\nlink = "grow"')
    lecture.take_served_file(session)
    assert lecture.lecture_of(session).title == "Second"
