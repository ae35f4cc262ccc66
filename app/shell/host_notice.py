"""A message in place of a blank page, for a visitor who uses a host name that the server does not know."""

from collections.abc import Sequence

from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

MISDIRECTED = 421


class HostNotice:
    """Streamlit would send the page, and then refuse its websocket without a word."""

    def __init__(self, app: ASGIApp, names: Sequence[str]) -> None:
        self.app, self.names = app, {name.lower() for name in names}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app
        if scope["type"] == "http":
            request = Request(scope)
            name = (request.url.hostname or "").rstrip(".")
            if name not in self.names and "text/html" in request.headers.get("accept", ""):
                answer = PlainTextResponse(notice(name), MISDIRECTED)
        await answer(scope, receive, send)


def notice(name: str) -> str:
    return (
        f"CART Stepper is running, but it does not answer to the name {name}.\n\n"
        "Open the address that it printed when it started.\n"
        f"If this name is yours, as behind a proxy, start it again with: cartstep --allow-host {name}\n"
    )
