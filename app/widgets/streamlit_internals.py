"""Every use of Streamlit's private Python parts. If one has changed, the app logs it and carries on.

The scripts' counterpart is shell/streamlit.js.
"""

import importlib
import logging
import threading
from collections.abc import Callable
from functools import wraps
from inspect import unwrap
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
_log = logging.getLogger(__name__)
_this_run = threading.local()


def _or_else(fallback: T, cost: str) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """If the function fails, log once what that costs, and return `fallback`."""

    def guard(function: Callable[P, T]) -> Callable[P, T]:
        logged = False

        @wraps(function)
        def guarded(*arguments: P.args, **named: P.kwargs) -> T:
            nonlocal logged
            try:
                return function(*arguments, **named)
            except Exception as error:  # noqa: BLE001 - a change in Streamlit could raise anything
                if not logged:
                    _log.warning(
                        "This version of Streamlit differs from the one tested: %s (%r)", cost, error
                    )
                logged = True
                return fallback

        return guarded

    return guard


def _module(name: str) -> Any:
    """Imported only when it is needed, so that a renamed module cannot stop the app from starting."""
    return importlib.import_module(f"streamlit.{name}")


@_or_else(None, "it may ask another host for this machine's address")
def disable_address_lookups() -> None:
    """Streamlit looks it up when a websocket arrives from a foreign origin, and has no setting for that."""
    lookups = _module("net_util")
    for name in ("get_external_ip", "get_internal_ip"):
        getattr(lookups, name)  # fails if it has been renamed
        setattr(lookups, name, lambda: None)


@_or_else(None, "a change may be lost if another follows at once")
def let_callbacks_finish() -> None:
    """Make a session take the browser's messages one at a time, and each of them whole.

    Streamlit has no public way to do this, since it drops a click before any code of the app has run.
    """
    # With this on, each message stops the run before it, even one that has not begun. Some hosts set it.
    _module("config").set_option("runner.fastReruns", False)
    requests = _module("runtime.scriptrunner_utils.script_requests").ScriptRequests
    state = _module("runtime.state.safe_session_state").SafeSessionState
    # These are Streamlit's own, however often this function is called.
    take_request, take_message = unwrap(requests.on_scriptrunner_yield), unwrap(state.on_script_will_rerun)

    @wraps(take_message)
    def whole_message(*arguments: Any, **named: Any) -> None:
        _this_run.is_taking_a_message = True
        try:
            take_message(*arguments, **named)
        finally:
            _this_run.is_taking_a_message = False

    @wraps(take_request)
    def between_messages(self: Any) -> Any:
        return None if getattr(_this_run, "is_taking_a_message", False) else take_request(self)

    state.on_script_will_rerun, requests.on_scriptrunner_yield = whole_message, between_messages


@_or_else(True, "some changes will draw the page twice")
def in_fragment_run() -> bool:
    """The browser merges updates that come together, so a callback may be in either kind of run."""
    context = _module("runtime.scriptrunner").get_script_run_ctx()
    return bool(context and context.fragment_ids_this_run)


@_or_else(None, "uploads stay in memory until their visitor leaves")
def forget_upload(file_id: str) -> None:
    """Streamlit has no public way to drop an upload."""
    context = _module("runtime.scriptrunner").get_script_run_ctx()
    context.uploaded_file_mgr.remove_file(context.session_id, file_id)


@_or_else(0, "a table may stay in memory for long after its visitor has left")
def close_expired_sessions(release: Callable[[Any], None]) -> int:
    """Streamlit drops them only when another visitor leaves, which on a quiet server may be never.

    `release` is called with the state of each. Returns how many there were.
    """
    sessions = _module("runtime").get_instance()._session_mgr
    with sessions._storage_lock:
        expired = sessions._session_storage._cache.expire()
    for _, entry in expired:  # emptied, since the server's loop still refers to the last that it served
        release(entry.session.session_state)
        entry.session.shutdown()
        entry.session._fragment_storage.clear()
    return len(expired)
