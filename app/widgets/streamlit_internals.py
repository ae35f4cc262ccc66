"""Every use of Streamlit's private Python parts. If one has changed, the app logs it and carries on.

The scripts' counterpart is shell/streamlit.js.
"""

import importlib
import logging
from collections.abc import Callable
from functools import wraps
from inspect import unwrap
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
_log = logging.getLogger(__name__)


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
    """A newer message stops a callback wherever it calls Streamlit, and that callback is never run again."""
    runs = _module("runtime.scriptrunner_utils.script_run_context")
    requests = _module("runtime.scriptrunner_utils.script_requests").ScriptRequests
    take_request = unwrap(requests.on_scriptrunner_yield)  # Streamlit's own, however often this is called
    thread, callback = runs.ThreadState, runs.RunLocation.CALLBACK

    @wraps(take_request)
    def outside_callbacks(self: Any) -> Any:
        return None if thread.get().run_location is callback else take_request(self)

    requests.on_scriptrunner_yield = outside_callbacks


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
