"""The question that a new file asks, the settings that it starts with, and a target with a cut."""

from dataclasses import replace
from urllib.parse import parse_qs, urlencode

import pytest

from cartapp.display.markup import as_html
from cartapp.features.data.cards import question
from cartapp.features.lessons import lecture
from cartapp.features.lessons.lesson_file import read_lesson
from cartapp.features.lessons.story import checked_frames
from cartapp.features.played import PLAYED
from cartapp.player.screen import Screen
from cartapp.session import links
from cartapp.session.intake.attempt import Attempt
from cartapp.session.state import FILE_VARIABLE
from cartapp.session.workspace import Choices, OwnFile, OwnTable
from cartcore.reading import ReadOptions
from tests.app.frames import text_of

from .test_kept_work import arriving, tab_of


def shops(rows=300, last="staff"):
    lines = (f"{n * 7 % 20},{n * 13 % 50},{n % 3 * 4}" for n in range(rows))
    return "\n".join([f"ads,Sales,{last}", *lines]).encode()


def opened(content):
    session = arriving()
    session.open_table("sales.csv", content)
    return session


def test_a_file_asks_until_it_is_answered_unless_a_column_is_named_like_a_target():
    session = opened(shops())
    assert (session.choices.target, session.choices.target_is_guess) == ("Sales", True)
    assert arriving(**tab_of(session)).choices.target_is_guess
    assert session.attempt().with_options(ReadOptions(header_row=0)).choices.target_is_guess
    assert not session.choices.retargeted("ads").target_is_guess
    named = opened(shops(last="label"))
    assert (named.choices.target, named.choices.target_is_guess, named.tree_is_new) == ("label", False, True)


@pytest.mark.parametrize(("rows", "least"), [(100, 1), (160, 2), (768, 8), (7043, 70), (20640, 210)])
def test_a_new_table_starts_with_leaves_of_about_a_hundredth(rows, least):
    assert Choices.of_table(OwnTable.read("t.csv", shops(rows))).settings.min_samples_leaf == least


def test_the_minimum_leaf_is_in_the_link_so_a_link_without_it_keeps_its_tree():
    session = opened(shops())
    assert session.query() == [("data", "own"), ("min_samples_leaf", "3")]
    saved = arriving(**tab_of(session) | {"query": "data=own"}).choices.settings
    assert (saved.max_depth, saved.min_samples_leaf) == (4, 1)


def test_a_served_file_starts_with_the_minimum_leaf(tmp_path, monkeypatch):
    (tmp_path / "t.csv").write_bytes(shops())
    monkeypatch.setenv(FILE_VARIABLE, str(tmp_path / "t.csv"))
    assert arriving().choices.settings.min_samples_leaf == 3
    assert arriving("max_depth=2").choices.settings.min_samples_leaf == 1


def test_a_link_to_a_step_of_a_served_file_opens_its_tree_and_asks_nothing(tmp_path, monkeypatch):
    (tmp_path / "sales.csv").write_bytes(shops())
    monkeypatch.setenv(FILE_VARIABLE, str(tmp_path / "sales.csv"))
    lecturer = arriving()
    assert lecturer.choices.target_is_guess
    lecturer.choose(lecturer.choices.with_target("Sales").with_cut(39.5))
    for link, predicted in ((urlencode(lecturer.query()), "Sales > 39.5"), ("data=own&step=5", "staff")):
        student = arriving(link)
        assert (student.choices.predicted, student.choices.target_is_guess) == (predicted, False)


def test_a_served_files_tree_grows_before_the_eyes_unless_a_link_names_a_step(tmp_path, monkeypatch):
    (tmp_path / "t.csv").write_bytes(shops(last="label"))
    monkeypatch.setenv(FILE_VARIABLE, str(tmp_path / "t.csv"))
    assert (arriving().tree_is_new, arriving("data=own&step=5").tree_is_new) == (True, False)


def test_a_cut_outlives_a_reload_and_a_new_reading_and_goes_into_a_lecture():
    session = opened(shops())
    session.choose(session.choices.retargeted("Sales").with_cut(39.5))
    assert "39.5" not in urlencode(session.query())
    assert arriving(**tab_of(session)).choices.dataset().target == "Sales > 39.5"
    reread = Attempt.of(session.choices).with_options(ReadOptions(kinds={"staff": "category"}))
    assert reread.choices.predicted == "Sales > 39.5"
    lecture.add_step(session, session.view(PLAYED["grow"]), 1, 1, Screen())
    slide = checked_frames(read_lesson(session.lecture)).story.on_screen(0, 0, Screen())
    assert "to predict Sales > 39.5 (No or Yes)" in text_of(slide["sentence"])


def test_a_link_to_an_example_carries_a_cut():
    choices = Choices.of_example("auto-mpg").with_cut(25.0)
    assert links.to_query(choices) == [("data", "auto-mpg"), ("cut", "25")]
    assert links.from_query(parse_qs("data=auto-mpg&cut=25")) == (choices, [])
    refused, (notice,) = links.from_query(parse_qs("data=auto-mpg&cut=99"))
    assert refused == replace(choices, cut=None, task="regression")
    assert 'No row has "mpg" above 99' in notice


def test_a_column_of_too_many_classes_says_so_before_it_is_clicked():
    rows = "".join(f"artist {n % 120},{n % 7},{n % 3}\n" for n in range(480))
    choices = Attempt.reading(OwnFile("songs.csv", f"artist,beat,hit\n{rows}".encode())).choices
    assert "120 classes, too many to predict" in as_html(question(choices))
