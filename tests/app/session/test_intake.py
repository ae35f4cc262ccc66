import gc
import io
import weakref
from dataclasses import replace
from functools import partial

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

import cartcore as cc
from cartapp.features.grow.story import GrowStory
from cartapp.player.frame_cache import FrameCache, Position
from cartapp.session.intake.attempt import Attempt
from cartapp.session.intake.guesses import changes, guesses, with_guess
from cartapp.session.intake.profile import preview, profile
from cartapp.session.intake.sheet import Sheet
from cartapp.session.intake.summary import column_html, notes, role
from cartapp.session.state import Session
from cartapp.session.workspace import Choices, OwnFile
from cartcore.catalog import EXAMPLES

from .kinds import make_category

SALES = b"""id,when,cost,code,shop,sold
1,01/02/2024,10,1,Leeds,0
2,02/02/2024,12,2,leeds,1
3,03/02/2024,9,1,Leeds,0
4,04/02/2024,15,3,NA,1
5,05/02/2024,11,2,York,1
"""


def opened(content=SALES):
    session = Session(Choices.of_example("heart"), {})
    session.open_table("sales.csv", content)
    return session


def waiting(content, message):
    session = opened()
    before = session.choices
    with pytest.raises(cc.CartError, match=message):
        session.open_table("bad.csv", content)
    assert session.choices is session.own is before
    return session


def guess(session, field, value):
    attempt = session.attempt()
    session.adopt(attempt.with_options(with_guess(attempt.options, field, value)))


def undo_all(session):
    while (now := session.attempt()).file and (change := next(changes(now.file, now.top), None)):
        session.adopt(now.with_options(change.undone))


def test_a_changed_guess_keeps_the_target_task_features_and_settings():
    session = opened()
    session.choose(session.choices.with_target("code").with_task("regression"))
    session.change(features=("id", "shop"), settings=cc.Settings("absolute_error", 2), holdout=0.2)
    before = session.choices
    guess(session, "day_first", False)
    assert session.choices.frame["when"][1] == pd.Timestamp("2024-02-02")
    assert session.choices.frame["when"][0] == pd.Timestamp("2024-01-02")
    assert replace(session.choices, source=before.source) == before


def test_a_target_that_becomes_a_category_gets_a_task_and_criterion_to_match():
    session = opened()
    session.choose(session.choices.with_target("cost"))
    session.change(settings=cc.Settings("absolute_error", 2))
    make_category(session, "cost")
    assert (session.choices.task, session.choices.settings) == ("classification", cc.Settings(max_depth=2))


def test_roles_are_proposed_again_when_the_names_change():
    session = opened()
    guess(session, "header_row", 0)
    assert (session.choices.target, len(session.choices.frame)) == ("column 6", 6)


@pytest.mark.parametrize(
    ("field", "wrong", "right"), [("encoding", "utf-16", "cp1252"), ("separator", ";", ",")]
)
def test_a_failed_guess_waits_and_the_roles_survive_it(field, wrong, right):
    session = opened()
    session.change(features=("cost",))
    before = session.choices
    guess(session, field, wrong)
    assert session.pending.problem
    assert session.choices is before
    guess(session, field, right)
    assert (session.pending, session.choices.features) == (None, ("cost",))


def test_every_change_has_a_way_back():
    session = opened(SALES + b"Total,,57,,,\n")
    original = session.choices.frame
    while remedies := session.attempt().table.remedies:
        session.adopt(session.attempt().with_options(remedies[0].apply(session.attempt().options)))
    make_category(session, "code")
    guess(session, "blank_words", frozenset({"NA"}))
    assert session.choices.frame["shop"].value_counts().to_dict() == {"Leeds": 3, "York": 1}
    assert len(session.choices.frame) == 5
    undo_all(session)
    pd.testing.assert_frame_equal(session.choices.frame, original)


def test_a_row_left_out_is_forgotten_when_the_header_moves():
    assert with_guess(cc.ReadOptions(drop_rows=frozenset({3})), "header_row", 2).drop_rows == frozenset()


def test_a_file_with_an_unusual_separator_can_be_mended():
    session = waiting(b"x:y\n1:a\n2:b\n3:a\n", "no usable feature")
    guess(session, "separator", ":")
    assert (session.choices.title, session.choices.features) == ("bad.csv", ("x",))


@pytest.mark.parametrize(
    ("content", "message", "mend"),
    [
        (b"a,b,y\n1,inf,u\n2,3,v\n", "infinite", lambda now: replace(now, features=("a",))),
        (
            b"a,b,y\n" + b"".join(b"%d,%d,k%d\n" % (n % 2, n % 7, n % 120) for n in range(480)),
            "120 classes",
            lambda now: now.with_target("a"),
        ),
    ],
)
def test_a_file_that_fails_on_its_roles_can_be_mended(content, message, mend):
    session = waiting(content, message)
    session.adopt(Attempt.of(mend(session.pending.choices)))
    assert (session.pending, session.choices.title) == (None, "bad.csv")


def test_another_sheet_can_be_chosen_when_the_largest_fails():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(list("abcdefghijkl"))
    rows = book.create_sheet("rows")
    for row in (["x", "y"], [1, "a"], [2, "b"]):
        rows.append(row)
    book.save(saved)
    session = waiting(saved.getvalue(), "no rows")
    assert "rows" in guesses(session.pending.top)[0].choices
    guess(session, "sheet", "rows")
    assert session.choices.features == ("x",)


def test_a_copy_of_an_example_spares_the_upload_and_undoes_to_the_example():
    session = opened()
    upload, heart = session.own, Choices.of_example("heart")
    session.choose(heart)
    make_category(session, "ca")
    assert session.choices.dataset().columns["ca"].levels == ("0", "1", "2", "3")
    assert EXAMPLES["heart"].columns["age"] in column_html(session.choices, "age")
    undo_all(session)
    assert (session.choices, session.own) == (heart, upload)


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_comes_back_from_the_editor_unchanged(name):
    before = Choices.of_example(name)
    after = Attempt.typed(name, Sheet.of(before), Attempt.of(before)).choices
    assert replace(after, source=name) == before
    pd.testing.assert_frame_equal(after.dataset().frame, before.dataset().frame, check_exact=True)


def test_a_typed_table_is_read_as_typed_and_comes_back_so():
    cells = [["<table>", "2", "y"], ["1,5", 'say "a"', "+"], ["", "", ""], ["2,5", "it's; b", "-"]]
    choices = Attempt.typed("Typed", Sheet.of_cells(cells), None).choices
    assert choices.frame.to_dict("list") == {
        "<table>": [1.5, 2.5],
        "2": ['say "a"', "it's; b"],
        "y": ["+", "-"],
    }
    assert choices.settings.max_depth is None
    assert Sheet.of(choices) == Sheet.of_cells(cells[:2] + cells[3:])


@pytest.mark.parametrize(
    ("cells", "message"),
    [([["a", " "], "12"], "Column 2 has no name"), (["aa", "12"], "Two columns"), (["ab"], "no rows yet")],
)
def test_a_sheet_is_refused_in_the_editors_terms(cells, message):
    with pytest.raises(cc.CartError, match=message):
        Sheet.of_cells(cells).check()


def test_each_column_says_what_it_holds_and_why_it_is_not_used():
    choices = replace(opened(SALES.replace(b",9,", b",nine,")).choices, features=("cost",))
    assert [role(choices, name) for name in ("id", "cost", "code", "sold")] == [
        "Left out: row numbers",
        "",
        "Left out by choice",
        "Target",
    ]
    assert (profile(choices, "cost").values, profile(choices, "cost").blanks) == ("10 to 15", 1)
    assert profile(choices, "when").values == "2024-02-01 to 2024-02-05"
    assert profile(choices, "code").bars == (("1", 2), ("2", 2), ("3", 1))
    assert profile(choices, "shop").bars[0] == ("Leeds", 3)
    assert 'Left out "id": row numbers.' in notes(choices)
    assert "&quot;nine&quot; in row 3" in column_html(choices, "cost")


def test_evenly_spread_whole_numbers_give_even_bars():
    sheet = Sheet(("y", "hour"), tuple(("ab"[hour % 2], str(hour)) for hour in range(24)))
    bars = profile(Attempt.reading(sheet.as_file("t", cc.ReadOptions())).choices, "hour").bars
    assert (bars[0], bars[-1], {bar.rows for bar in bars}) == (("0 to 1", 2), ("22 to 23", 2), {2})


@settings(derandomize=True, max_examples=40, deadline=None)
@given(some.lists(some.floats(allow_nan=False), min_size=1, max_size=20))
def test_the_bars_count_every_finite_value(values):
    sheet = Sheet(("x", "y"), tuple((repr(value), "a") for value in values))
    choices = Attempt.reading(sheet.as_file("t", cc.ReadOptions(kinds={"x": "number"}))).choices
    assert sum(bar.rows for bar in profile(choices, "x").bars) == np.isfinite(values).sum()


def test_the_preview_of_a_long_table_has_its_two_ends():
    shown = preview(pd.DataFrame({"x": np.arange(5000), "k": pd.Categorical([None, "a"] * 2500)}))
    assert (len(shown), shown.index[0], shown.index[-1], shown["x"].iloc[-1]) == (510, 1, 5000, 4999)
    assert shown["k"].isna().sum() == 255


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.usefixtures("no_collector")
@pytest.mark.parametrize("end", ["replaced", "session over"])
def test_an_upload_and_its_tree_are_freed_without_the_garbage_collector(end):
    session = opened()
    growth = session.growth()
    frames = growth.results.get("grow", partial(FrameCache, GrowStory(growth.trace)))
    frames.recording(map(Position, range(len(growth.trace))))
    column_html(session.choices, "shop")
    own = session.choices.source
    made = [
        own,
        own.file,
        own.table.frame,
        growth.data,
        growth.data.y,
        growth.trace,
        frames,
    ]
    alive = list(map(weakref.ref, made))
    del own, growth, frames, made
    if end == "replaced":
        session.adopt(Attempt.reading(OwnFile("other.csv", SALES)))
    else:
        del session
    assert [type(each()).__name__ for each in alive if each() is not None] == []


def test_what_the_user_asked_for_is_listed_once_with_its_undo():
    attempt = Attempt.reading(OwnFile("sales.csv", SALES, cc.ReadOptions(blank_numbers={"cost": (9,)})))
    assert [change.text for change in changes(attempt.file, attempt.top)] == ['In "cost", 9 made blank.']
    assert not any("cost" in note for note in notes(attempt.choices))
