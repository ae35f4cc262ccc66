"""What a tab keeps, what Undo restores, and what a change leaves alone."""

import base64
import copy
import hashlib
import json
import re
import zlib
from dataclasses import fields, replace
from pathlib import Path
from urllib.parse import urlencode

import pytest

import cartcore as cc
from cartapp.features.data.page.actions import reread
from cartapp.features.lessons.lesson_file import read_lesson
from cartapp.features.practice.node import ChosenNode
from cartapp.features.practice.quiz import Quiz
from cartapp.features.predict.view import PREDICT, ROW
from cartapp.session import pruning, stored
from cartapp.session.arrival import arrive
from cartapp.session.intake.attempt import Attempt
from cartapp.session.intake.guesses import with_guess
from cartapp.session.intake.sheet import Draft, Sheet
from cartapp.session.plain import from_plain, to_plain
from cartapp.session.snapshot import Entries, detached
from cartapp.session.state import FILE_VARIABLE, Session
from cartapp.session.workspace import Choices, OwnFile

from .kinds import make_category

SHOPS = b"size,code,shop,sold\n1,1,Leeds,no\n2,2,York,no\n3,1,Leeds,no\n8,3,York,yes\n9,2,York,yes\n"


def arriving(query="", **tab):
    session = Session(Choices.of_example("eight-points"))
    arrive(session, {"query": query, **tab})
    return noted(session)


def noted(session):
    """As each run of the page does."""
    session.note()
    return session


def tab_of(session):
    plain, files = session.packer.pack(session.snapshot(), session.history)
    return json.loads(json.dumps({"query": urlencode(session.query()), "stored": plain, "files": files}))


@pytest.fixture
def worked_on():
    session = arriving()
    session.open_table("shops.csv", SHOPS)
    make_category(session, "code")
    session.choose(session.choices.retargeted("shop"))
    session.change(
        features=("size", "code"), settings=cc.Settings("entropy", 2), forced=(("", "size <= 2.5"),)
    )
    session.options |= {"leaves": "2", "split": "size <= 5", "of": "Leeds"}
    return noted(session)


def test_a_new_session_gets_back_all_that_the_tab_kept(worked_on):
    worked_on.draft = Draft("Typed", Sheet.of_cells([["a", "b"], ["1", "é"]]), edits=3)
    worked_on.adopt(Attempt.reading(OwnFile("bad.csv", b"x,y\n1,a\n2,a\n")))
    tab = tab_of(worked_on)
    assert "size" not in tab["query"]
    assert "Leeds" not in tab["query"]
    again = arriving(**tab)
    assert (again.snapshot(), again.warnings) == (worked_on.snapshot(), [])
    assert str(again.growth().trace.tree.nodes[0].split.rule) == "size ≤ 2.5"


def test_undo_after_a_reload_brings_back_the_same_address():
    session = arriving("data=moons&noise=0.0&min_samples_leaf=0.1&min_samples_split=4")
    before = session.query()
    session.change(holdout=0.25)
    as_a_browser_writes_it = re.sub(r"(: \d+)\.0\b", r"\1", json.dumps(tab_of(noted(session))))
    again = arriving(**json.loads(as_a_browser_writes_it))
    again.undo()
    assert again.query() == before


@pytest.mark.parametrize("query", ["data=heart", "data=heart&step=5", "data=draw"])
def test_a_link_leaves_nothing_to_undo(query):
    assert arriving(query).history.past == []


def test_what_was_entered_on_predict_and_practice_comes_back_and_stays_out_of_the_address():
    session = arriving("data=heart&row=7")
    trace = session.growth().trace
    quiz = Quiz(trace, {0: ChosenNode(trace, 0).score("cp in {typical, atypical}")})
    session.enter(guessed_on=detached(session.choices), guesses=quiz.as_text())
    session.enter(new_rows=OwnFile("new.csv", SHOPS))
    session.enter(row=session.get(ROW), cells={"thal": "secret"})
    tab = tab_of(session)
    assert tab["query"] == "data=heart&row=7"
    again = arriving(**tab)
    assert (again.entries, dict(again.view(PREDICT).typed)) == (session.entries, {"thal": "secret"})
    assert Quiz.resumed(trace, again.entries.guesses).guesses[0].rule == quiz.guesses[0].rule
    again.set(ROW, 8)
    assert dict(again.view(PREDICT).typed) == {}
    assert arriving(**tab | {"query": "data=iris"}).entries == Entries()
    session.forget()
    assert (session.entries, tab_of(session)["files"]) == (Entries(), {})


def test_a_second_file_that_is_too_large_is_named_and_the_table_is_still_kept(worked_on, monkeypatch):
    monkeypatch.setattr(stored, "LARGEST_TRIED", len(SHOPS))
    worked_on.enter(new_rows=OwnFile("new.csv", SHOPS * 2))
    again = arriving(**tab_of(worked_on))
    assert (again.choices.title, again.entries.new_rows) == ("shops.csv", None)
    assert again.warnings == ["new.csv was too large for this tab to keep. Upload it again."]


def test_the_users_table_waits_in_the_menu_while_the_address_names_an_example(worked_on):
    again = arriving(**tab_of(worked_on) | {"query": "data=iris"})
    assert (again.choices.source, again.own.target, again.own.forced) == (
        "iris",
        "shop",
        worked_on.own.forced,
    )
    assert "size" not in str(again.query())


def test_every_field_of_the_reading_options_is_stored():
    options = cc.ReadOptions(
        *("utf-8", ";", "Sheet 2", 3, True, ",", False, frozenset({"NA"}), {"a": "date"}, {"b": {"x": "X"}}),
        *(frozenset({4}), {"c": ("S", "M")}, {"d": (-999.0,)}, "n", frozenset({"key"})),
    )
    plain = json.loads(json.dumps(to_plain(options, str)))
    assert plain.keys() == {each.name for each in fields(options)}
    assert from_plain(cc.ReadOptions, plain, {}) == options


def test_each_dataclass_of_a_union_comes_back_as_itself():
    for value in (cc.Settings(max_depth=2), cc.ReadOptions(header_row=2)):
        assert from_plain(cc.Settings | cc.ReadOptions, to_plain(value, str), {}) == value


def paths(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from paths(item, (*path, key))


@pytest.mark.parametrize("wrong", [None, -1, "?", [[]], {"a": 1}])
def test_damage_anywhere_in_what_the_tab_kept_gives_a_notice_or_is_harmless(worked_on, wrong):
    worked_on.draft = Draft("Typed", Sheet.empty())
    tab = tab_of(worked_on)
    del tab["stored"]["past"]
    for *way, last in list(paths(tab))[1:]:
        holder = damaged = copy.deepcopy(tab)
        for key in way:
            holder = holder[key]
        holder[last] = wrong
        session = arriving(**damaged)
        assert session.begun
        assert session.own or session.warnings or way == ["stored", "now"]


def test_a_later_version_and_a_file_that_expands_past_the_limit_are_refused(worked_on, monkeypatch):
    tab = tab_of(worked_on)
    assert "Another version" in arriving(**tab | {"stored": tab["stored"] | {"version": 3}}).warnings[0]
    monkeypatch.setattr(stored, "MAX_BYTES", 1000)
    large = bytes(1001)
    tab["files"][hashlib.sha256(large).hexdigest()] = base64.b64encode(zlib.compress(large)).decode()
    assert "could not be opened" in arriving(**tab).warnings[0]


def test_a_table_too_large_to_keep_is_named_in_the_next_session(worked_on, monkeypatch):
    monkeypatch.setattr(stored, "ROOM", 20)
    assert "shops.csv was too large" in arriving(**tab_of(worked_on)).warnings[0]


def test_the_servers_own_file_is_read_afresh_with_the_users_choices(tmp_path, monkeypatch):
    (file := tmp_path / "shops.csv").write_bytes(SHOPS)
    monkeypatch.setenv(FILE_VARIABLE, str(file))
    session = arriving()
    session.choose(session.choices.retargeted("shop"))
    file.write_bytes(SHOPS + b"4,1,Hull,no\n")
    again = arriving(**tab_of(session))
    assert (again.choices.target, len(again.choices.frame)) == ("shop", 6)


def type_into(session, cell):
    cells = [["x", "y"], [cell, "a"]]
    session.draft = session.draft.after({"id": session.draft.id, "edits": len(cell), "cells": cells})


CHANGES = {
    "the change of data": lambda session: session.choose(Choices.of_example("iris")),
    "the change of target": lambda session: session.choose(session.choices.retargeted("petal_width")),
    "opening the table": lambda session: session.open_table("shops.csv", SHOPS),
    "the change to how the table is read": lambda session: make_category(session, "code"),
    "the change to your own splits": lambda session: session.change(forced=(("", "size <= 2.5"),)),
    "the change of settings": lambda session: session.change(settings=cc.Settings(max_depth=2)),
    "the change to the held-out rows": lambda session: session.change(holdout=0.1 + 0.2),
    "the change to the tree's size": lambda session: pruning.choose_size(session, 2),
    "the change to the file to predict": lambda session: session.enter(new_rows=OwnFile("n", b"size\n4\n")),
    "the change to the row": lambda session: session.enter(row=1, cells={"size": "7"}),
    "the change of features": lambda session: session.change(features=("code",)),
    "opening the editor": lambda session: setattr(session, "draft", Draft("Typed", Sheet.empty())),
    "the last change to the cells": lambda session: type_into(session, "1"),
    "the change to the pasted text": lambda session: setattr(session, "pasted", "a,b"),
    "the change to your lecture": lambda session: setattr(session, "lecture", b"title = 'Trees'"),
}


def work_of(session):
    """A draft gets a new grid after an Undo, so only its cells are compared."""
    return replace(session.snapshot(), draft=session.draft and session.draft.sheet)


@pytest.mark.parametrize("reloads", [False, True])
def test_undo_and_redo_go_through_every_change_one_at_a_time(reloads):
    session = arriving()
    states = [work_of(session)]
    for change in CHANGES.values():
        change(session)
        states.append(work_of(noted(session)))
    assert [step.what for step in session.history.past] == list(CHANGES)
    for redo, expected in [
        *((False, each) for each in states[-2::-1]),
        *((True, each) for each in states[1:]),
    ]:
        session = arriving(**tab_of(session)) if reloads else session
        session.undo(redo)
        assert work_of(noted(session)) == expected
    assert session.history.undone == []


def test_a_new_change_ends_redo_but_looking_elsewhere_does_not(worked_on):
    worked_on.undo()
    worked_on.options |= {"part": "metrics", "node": "y", "step": "4"}
    noted(worked_on).undo(redo=True)
    assert (worked_on.choices.title, worked_on.options["part"]) == ("shops.csv", "metrics")
    worked_on.undo()
    worked_on.set(pruning.FOLDS, 5)
    worked_on.undo(redo=True)
    assert (worked_on.choices.source, worked_on.get(pruning.FOLDS)) == ("eight-points", 5)


def test_a_table_that_waits_for_redo_and_cannot_be_kept_is_named(worked_on, monkeypatch):
    monkeypatch.setattr(stored, "LARGEST_TRIED", len(SHOPS))
    worked_on.open_table("large.csv", SHOPS + b"4,1,Hull,no\n")
    worked_on.undo()
    again = arriving(**tab_of(worked_on))
    assert (again.choices.title, again.history.undone) == ("shops.csv", [])
    assert again.warnings == ["large.csv was too large for this tab to keep. Upload it again."]


def test_work_that_release_0_2_kept_opens_whole():
    session = arriving(**json.loads(Path(__file__).with_name("kept_work_1.json").read_text("utf-8")))
    choices = session.choices
    assert (choices.title, choices.target, choices.features) == ("shops.csv", "shop", ("size", "code"))
    assert (choices.settings, choices.forced) == (cc.Settings("entropy", 2), (("", "size <= 2.5"),))
    assert choices.source.table.kinds["code"] == "category"
    assert (session.get(pruning.LEAVES), session.options["split"], session.pasted) == (2, "size <= 5", "a,b")
    assert (session.entries.new_rows.content, dict(session.view(PREDICT).typed)) == (
        b"size\n4\n",
        {"size": "7"},
    )
    assert (session.draft.sheet.rows, session.pending.file.name) == ((("1", "é"),), "bad.csv")
    assert (len(read_lesson(session.lecture).steps), session.warnings) == (1, [])
    session.undo()
    assert session.choices.forced == ()


def test_going_back_to_a_header_row_brings_back_its_corrections_and_roles(worked_on):
    before = worked_on.snapshot().tables
    for row in (2, None):
        reread(worked_on, with_guess(noted(worked_on).attempt().options, "header_row", row))
    assert worked_on.snapshot().tables == before


def test_forgetting_leaves_nothing_for_the_tab_or_for_undo(worked_on):
    worked_on.open_table("other.csv", SHOPS + b"4,1,Hull,no\n")
    noted(worked_on).forget()
    tab = tab_of(noted(worked_on))
    assert (tab["files"], tab["stored"]["past"], tab["stored"]["now"]["tables"]) == ({}, [], {})
    assert "shop" not in json.dumps(tab)


def test_unticked_features_stay_out_when_the_target_changes():
    heart = Choices.of_example("heart")
    fewer = replace(heart, features=tuple(set(heart.features) - {"age", "sex"}))
    assert set(fewer.retargeted("chol").features) == {*fewer.features, "disease"} - {"chol"}


def test_forced_splits_stay_as_far_as_they_still_apply():
    session = arriving("data=heart&force=:age <= 55&force=y:chol <= 240&force=yy:leaf&force=n:ca <= 0.5")
    root, _, _, other = forced = session.choices.forced
    session.change(holdout=0.25, features=("age", "chol", "ca"))
    assert (session.choices.forced, session.news) == (forced, [])
    session.change(features=("age", "ca"))
    assert session.choices.forced == (root, other)
    assert "2 splits of yours" in session.news[0]


def test_a_size_picked_by_a_rule_is_picked_again_for_another_risk_or_depth():
    session = arriving("data=heart&max_depth=none&prune=1se")

    def leaves():
        growth = session.growth()
        best = pruning.Validating.of(session.view(PREDICT)).result(growth, None).one_se.leaves
        assert len(pruning.chosen_tree(session.view(PREDICT)).leaves) == best < len(growth.trace.tree.leaves)
        return best

    by_impurity = leaves()
    session.set(pruning.RISK, "errors")
    by_errors = leaves()
    session.change(settings=cc.Settings(max_depth=50))
    assert leaves() == by_errors != by_impurity
