import os
from contextlib import ExitStack

import pytest

from .firefox import running_firefox
from .support import CRASH_MARK, BrowserMissingError, guarded_page, running_browser, running_server


def _started(running):
    """A missing browser skips its tests, but fails them in CI."""
    with ExitStack() as stack:
        try:
            started = stack.enter_context(running())
        except BrowserMissingError as error:
            if os.environ.get("CI"):
                raise
            pytest.skip(str(error))
        yield started


@pytest.fixture(scope="session")
def browser():
    yield from _started(running_browser)


@pytest.fixture(scope="module")
def firefox():
    yield from _started(running_firefox)


@pytest.fixture(scope="session")
def live_server():
    with running_server() as started:
        yield started


@pytest.fixture(scope="session")
def server(live_server):
    """The app's base URL."""
    return live_server.url


@pytest.fixture(autouse=True)
def no_crash_on_the_server(request):
    """Visitors are shown no error details, so a crash is looked for in the server's log."""
    if "live_server" not in request.fixturenames:
        yield
        return
    live_server = request.getfixturevalue("live_server")
    seen = len(live_server.output())
    yield
    output = live_server.output()[seen:]
    assert CRASH_MARK not in output, output


@pytest.fixture
def open_page(browser):
    """Opens a page for a new visitor; takes context options such as `viewport` and `color_scheme`."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(guarded_page(browser, **options))


@pytest.fixture
def page(open_page):
    return open_page()
