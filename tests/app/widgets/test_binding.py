"""Streamlit calls a callback whenever a message's value differs from its own, however old the message."""

import ast
from pathlib import Path

import pytest
import streamlit as st
from streamlit.runtime.uploaded_file_manager import DeletedFile

import cartapp
from cartapp.widgets.binding import bound, bound_upload

BUTTONS = ("button", "form_submit_button", "download_button")


@pytest.fixture
def state(monkeypatch):
    monkeypatch.setattr(st, "session_state", held := {})
    return held


def receive(state, widget, value):
    state[widget["key"]] = value
    widget["on_change"]()


def test_the_users_change_is_applied_and_keeps_its_widget(state):
    applied = []
    widget = bound("depth", 3, applied.append)
    receive(state, widget, 4)
    assert applied == [4]
    assert bound("depth", 4, applied.append)["key"] == widget["key"]


def test_a_replaced_value_cannot_come_back(state):
    applied = []
    old, new = bound("depth", 3, applied.append), bound("depth", 5, applied.append)
    receive(state, old, 4)
    assert (applied, state[new["key"]]) == ([], 5)


def test_a_widget_that_has_left_the_page_cannot_repeat_its_value(state):
    applied = []
    receive(state, bound("features", ["X1"], applied.append), ["X1"])
    assert applied == []


def test_a_file_that_is_already_taken_is_not_taken_again(state):
    taken = []
    receive(state, bound_upload("menu", lambda *file: taken.append(file)), DeletedFile("id"))
    assert taken == []


def test_no_button_is_read_by_its_value():
    """A click that comes with the player's report runs only the player, and the button's callback."""
    buttons, read = 0, []
    for path in Path(cartapp.__file__).parent.rglob("*.py"):
        for parent in ast.walk(ast.parse(path.read_text("utf-8"))):
            for node in ast.iter_child_nodes(parent):
                if isinstance(node, ast.Call) and getattr(node.func, "attr", "") in BUTTONS:
                    buttons += 1
                    read += [] if isinstance(parent, ast.Expr) else [f"{path.name}:{node.lineno}"]
    assert buttons > 10
    assert read == []
