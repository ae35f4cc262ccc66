"""A visitor without a browser: it sends over Streamlit's websocket what the page would send."""

import asyncio
import gzip
import json
import secrets
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect

POLL_SECONDS = 0.5


class Visitor:
    def __init__(self, socket: ClientConnection, host: str, query: str) -> None:
        self.socket, self.host, self.query = socket, host, query
        self.session = self.page = self.player = self.fragment = ""
        self.widgets: dict[str, str] = {}  # ids by key
        self.tab = self.path = ""
        self.is_working = False  # the last run left a job behind, to be polled
        self.sent: dict[str, Any] = {}  # the player's state, which is always sent whole
        self.received: dict[str, Any] = {}  # the last message to the player

    async def rerun(
        self, states: Iterable[WidgetState] = (), fragment: str = "", until_tab: bool = False
    ) -> None:
        """Returns when the page, or that fragment of it, has run."""
        message = BackMsg()
        rerun = message.rerun_script
        rerun.query_string, rerun.page_script_hash, rerun.fragment_id = self.query, self.page, fragment
        rerun.page_name, self.is_working = self.path, False
        rerun.widget_states.widgets.extend(states)
        await self.socket.send(message.SerializeToString())
        while True:
            answer = await self._receive()
            if until_tab and self.tab:
                return
            if (
                answer.HasField("script_finished")
                and answer.script_finished != answer.FINISHED_EARLY_FOR_RERUN
            ):
                return

    async def open_page(self, path: str) -> None:
        """As a click on a link in the header. Returns when that page has a player, or has nothing to play."""
        self.path, self.page, self.received = path, "", {}
        await self.rerun()
        while self.is_working and not self.received:
            await asyncio.sleep(POLL_SECONDS)
            await self.rerun()

    async def arrive(self) -> None:
        """As shell/tab.js does, with no work to hand over."""
        await self.rerun(until_tab=True)
        event = {"event": "arrive", "value": {"serial": 1, "query": self.query, "stored": None}}
        trigger = f"$$STREAMLIT_INTERNAL_KEY_{self.tab}__events"
        await self.rerun([WidgetState(id=trigger, json_trigger_value=json.dumps([event]))])

    async def tell(self, name: str, value: dict[str, Any]) -> None:
        """As `setStateValue` in the player's script."""
        self.sent[name] = {"story": self.received["story"]["id"], **value}
        await self.rerun([WidgetState(id=self.player, json_value=json.dumps(self.sent))], self.fragment)

    async def set_number(self, key: str, value: int) -> None:
        await self.rerun([WidgetState(id=self.widgets[key], double_value=value)])

    async def upload(self, key: str, file: Path) -> None:
        message = BackMsg()
        message.file_urls_request.request_id, message.file_urls_request.session_id = "upload", self.session
        message.file_urls_request.file_names.append(file.name)
        await self.socket.send(message.SerializeToString())
        while not (answer := await self._receive()).HasField("file_urls_response"):
            pass
        urls = answer.file_urls_response.file_urls[0]
        await asyncio.to_thread(self._put, urls.upload_url, file)
        state = WidgetState(id=self.widgets[key])
        state.file_uploader_state_value.uploaded_file_info.add(
            name=file.name, size=file.stat().st_size, file_id=urls.file_id, file_urls=urls
        )
        await self.rerun([state])

    def _put(self, path: str, file: Path) -> None:
        connection, boundary = HTTPConnection(self.host, timeout=60), secrets.token_hex()
        connection.request("GET", "/_stcore/health")
        health = connection.getresponse()
        health.read()
        token = SimpleCookie(health.headers["Set-Cookie"])["_streamlit_xsrf"].value
        head = f'--{boundary}\r\nContent-Disposition: form-data; name="file"; filename="table.csv"\r\n\r\n'
        headers = {"Cookie": f"_streamlit_xsrf={token}", "X-Xsrftoken": token}
        headers["Content-Type"] = f"multipart/form-data; boundary={boundary}"
        body = head.encode() + file.read_bytes() + f"\r\n--{boundary}--\r\n".encode()
        connection.request("PUT", path, body, headers)
        status = connection.getresponse().status
        connection.close()
        if status >= 300:
            raise RuntimeError(f"The upload was refused with status {status}.")

    async def _receive(self) -> ForwardMsg:
        message = ForwardMsg.FromString(await self.socket.recv(decode=False))
        element = message.delta.new_element
        kind = element.WhichOneof("type")
        if message.HasField("new_session"):
            self.session = message.new_session.initialize.session_id
        elif message.HasField("navigation"):
            self.page = message.navigation.page_script_hash
        elif message.HasField("auto_rerun"):
            self.is_working = True
        elif kind in ("number_input", "file_uploader"):
            widget = getattr(element, kind).id
            self.widgets[widget.split("-", 2)[2].partition("--")[0]] = widget
        elif kind == "bidi_component" and element.bidi_component.component_name == "cart_player":
            self.player, self.fragment = element.bidi_component.id, message.delta.fragment_id
            self.received = json.loads(gzip.decompress(element.bidi_component.bytes))
        elif kind == "bidi_component" and element.bidi_component.component_name == "cart_tab":
            self.tab = element.bidi_component.id
        elif kind == "exception" or (kind == "alert" and element.alert.format == element.alert.ERROR):
            raise RuntimeError(f"The page showed an error: {element}")
        return message


@asynccontextmanager
async def visiting(url: str, query: str = "") -> AsyncIterator[Visitor]:
    host = url.removeprefix("http://")
    stream = f"ws://{host}/_stcore/stream"
    async with connect(stream, proxy=None, max_size=None, ping_interval=None, open_timeout=60) as socket:
        visitor = Visitor(socket, host, query)
        await visitor.arrive()
        yield visitor
