"""Streamlit calls a callback whenever a message's value differs from its own, however old the message."""

import pytest
import streamlit as st
from streamlit.runtime.uploaded_file_manager import DeletedFile

from cartapp.widgets.binding import bound, bound_upload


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
