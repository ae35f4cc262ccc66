import importlib
import sys
from types import ModuleType

import pytest

from cartapp.widgets import streamlit_internals

CALLS = {
    "disable_address_lookups": ((), None),
    "let_callbacks_finish": ((), None),
    "in_fragment_run": ((), True),
    "forget_upload": (("id",), None),
    "close_expired_sessions": ((print,), 0),
}


@pytest.mark.parametrize("replacement", [None, ModuleType("emptied")], ids=["module gone", "names gone"])
@pytest.mark.parametrize("name", CALLS)
def test_a_change_in_streamlit_is_logged_once_and_the_app_carries_on(name, replacement, monkeypatch, caplog):
    for module in (
        "net_util",
        "runtime",
        "runtime.scriptrunner",
        "runtime.scriptrunner_utils.script_requests",
    ):
        monkeypatch.setitem(sys.modules, f"streamlit.{module}", replacement)
    function, (arguments, fallback) = getattr(importlib.reload(streamlit_internals), name), CALLS[name]
    assert [function(*arguments), function(*arguments)] == [fallback, fallback]
    assert caplog.text.count("differs from the one tested") == 1
