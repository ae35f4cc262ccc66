import errno
import http.client
import os
import shutil
import socket
import tomllib
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from streamlit import config, net_util
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.web.server import server_util
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from cartapp.shell import launch, network
from cartcore.errors import CartError
from tests.browser.support import CRASH_MARK, free_port, running_server

CONFIG = launch.ENTRY_SCRIPT.parent / ".streamlit" / "config.toml"
ROOM_ADDRESS = "192.0.2.7"  # Reserved for examples, and only ever given to mocks.

PROBE_PAGE = """
import os
import streamlit as st
st.text(os.environ["CARTSTEP_FILE"])
raise RuntimeError("a private detail")
"""

# Streamlit's look-ups are replaced by a note in the log, so a failing test contacts nobody either.
MOCK_LOOKUPS = """
from streamlit import net_util
net_util.get_external_ip = net_util.get_internal_ip = lambda: print("LOOKED UP")
"""
BEHIND_A_PROXY = """
from functools import partial
launch.serve = partial(launch.serve, extra_hosts=["proxy.invalid"])
"""


@pytest.fixture(scope="module")
def probe(tmp_path_factory):
    """The launcher and the real settings, serving a page that shows what it was given."""
    folder = tmp_path_factory.mktemp("probe")
    shutil.copytree(CONFIG.parent, folder / ".streamlit")
    script, file = folder / "probe.py", folder / "my data.csv"
    script.write_text(PROBE_PAGE)
    file.write_text("x,y\n1,2\n")
    prelude = f"{MOCK_LOOKUPS}\nlaunch.ENTRY_SCRIPT = Path({str(script)!r})\n{BEHIND_A_PROXY}"
    another_apps_settings = {
        "STREAMLIT_BROWSER_GATHER_USAGE_STATS": "true",
        "STREAMLIT_SERVER_ADDRESS": "127.0.0.2",
        "STREAMLIT_SERVER_BASE_URL_PATH": "elsewhere",
        "STREAMLIT_SERVER_ENABLE_CORS": "false",
    }
    with running_server(file, prelude=prelude, env=another_apps_settings) as server:
        yield server


def open_socket(server, host="127.0.0.1", origin=None):
    """A websocket to our own server. `host` changes the header alone, not where we connect."""
    port = int(server.url.rpartition(":")[2])
    wire = socket.create_connection(("127.0.0.1", port))
    return connect(f"ws://{host}:{port}/_stcore/stream", sock=wire, origin=origin, proxy=None)


@pytest.fixture(scope="module")
def visit(probe):
    """Every message that one visitor is sent."""
    messages = []
    with open_socket(probe, origin=probe.url) as websocket:
        websocket.send(BackMsg(rerun_script={}).SerializeToString())
        while not messages or not messages[-1].HasField("script_finished"):
            messages.append(ForwardMsg.FromString(websocket.recv(timeout=30)))
    return messages


def test_listens_on_loopback_alone(probe):
    connections = psutil.Process(probe.process.pid).net_connections()
    assert [each.laddr.ip for each in connections if each.status == "LISTEN"] == ["127.0.0.1"]
    assert "Only this machine can reach it." in probe.output()


def test_the_page_is_given_the_file(visit):
    texts = [message.delta.new_element.text.body for message in visit]
    (path,) = filter(None, texts)
    assert Path(path).read_text() == "x,y\n1,2\n"


def test_visitors_get_our_themes_and_no_usage_statistics(visit):
    session = next(message.new_session for message in visit if message.HasField("new_session"))
    assert not session.config.gather_usage_stats
    assert session.custom_theme.light.primary_color == "#7c3aed"
    assert session.custom_theme.dark.primary_color == "#8b5cf6"


def test_a_crash_goes_to_the_log_and_not_to_the_visitor(probe, visit):
    assert "a private detail" not in str(visit)
    assert "a private detail" in probe.output()
    assert CRASH_MARK in probe.output()


def test_a_foreign_origin_is_refused_with_no_lookup(probe):
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(probe, origin="http://other.invalid")
    assert "LOOKED UP" not in probe.output()


def test_a_foreign_host_name_is_refused(probe):
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(probe, host="other.invalid")


def page_under(server, name):
    """Our own server's page, asked for under another name."""
    with closing(http.client.HTTPConnection(server.url.removeprefix("http://"))) as connection:
        connection.request("GET", "/", headers={"Host": name, "Accept": "text/html"})
        response = connection.getresponse()
        return response.status, response.read().decode()


def test_a_foreign_host_name_is_told_the_remedy(probe):
    status, text = page_under(probe, "other.invalid:8501")
    assert status == 421
    assert "cartstep --allow-host other.invalid" in text
    assert [page_under(probe, name)[0] for name in ("localhost:1", "[::1]:1", "Proxy.invalid")] == [200] * 3


@pytest.mark.parametrize("host", ["proxy.invalid", "127.0.0.1"])
def test_an_added_host_name_is_served_whether_or_not_the_proxy_passes_it_on(probe, host):
    with open_socket(probe, host=host, origin="https://proxy.invalid") as websocket:
        assert websocket.response.status_code == 101


@pytest.mark.parametrize("name", ["https://proxy.invalid", "proxy.invalid:80", "*", ""])
def test_a_bad_host_name_is_named(started, name):
    with pytest.raises(CartError, match="is not a host name"):
        launch.serve(extra_hosts=[name])


def test_the_settings_for_community_cloud_are_the_packaged_ones():
    at_the_root = Path(__file__).parents[3] / ".streamlit" / "config.toml"
    assert at_the_root.read_bytes() == CONFIG.read_bytes(), f"Copy {CONFIG} to {at_the_root}."


def test_streamlit_still_makes_the_lookups_that_we_disable(monkeypatch):
    calls = []
    for name in ("get_internal_ip", "get_external_ip"):
        monkeypatch.setattr(net_util, name, lambda name=name: calls.append(name))
    assert not server_util.is_url_from_allowed_origins("http://other.invalid")
    launch.disable_address_lookups()
    assert not server_util.is_url_from_allowed_origins("http://other.invalid")
    assert calls == ["get_internal_ip", "get_external_ip"]


def standing_settings():
    found, tables = {}, [("", tomllib.loads(CONFIG.read_text(encoding="utf-8")))]
    for prefix, table in tables:
        for key, value in table.items():
            if isinstance(value, dict):
                tables.append((f"{prefix}{key}.", value))
            else:
                found[prefix + key] = value
    return found


def test_streamlit_knows_every_standing_setting_even_the_hidden_ones():
    assert "runner.postScriptGC" in standing_settings()
    assert set(standing_settings()) <= set(config.get_config_options())


def test_plain_streamlit_run_is_safe_too():
    settings = standing_settings()
    assert settings["server.address"] == "127.0.0.1"
    assert settings["browser.serverAddress"] == "localhost"
    assert settings["browser.gatherUsageStats"] is False
    assert settings["server.headless"] is True


@pytest.fixture
def started(monkeypatch):
    """The settings of each server that `serve` would have started."""
    runs = []
    monkeypatch.setattr(launch, "_run", lambda settings, _: runs.append(settings))
    monkeypatch.setattr(launch, "disable_address_lookups", lambda: None)
    monkeypatch.setattr(launch, "_announce", lambda *_: None)
    monkeypatch.setenv(launch.FILE_VARIABLE, "left over.csv")
    return runs


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        yield holder.getsockname()[1]


def test_a_busy_port_is_named(started, busy_port):
    with pytest.raises(CartError, match=f"Port {busy_port} is in use"):
        launch.serve(port=busy_port)
    assert not started


def test_with_no_port_given_the_next_free_one_is_used(started, busy_port, monkeypatch):
    spare = free_port()
    monkeypatch.setattr(network, "USUAL_PORTS", [busy_port, spare])
    launch.serve()
    assert started[0]["server.port"] == spare
    assert launch.FILE_VARIABLE not in os.environ


@pytest.mark.parametrize("port", [0, -1, 65536])
def test_a_port_out_of_range_is_refused(started, port):
    with pytest.raises(CartError, match="from 1 to 65535"):
        launch.serve(port=port)


@pytest.mark.parametrize("host", [ROOM_ADDRESS, "http://localhost", ""])
def test_a_bad_address_is_named(started, monkeypatch, host):
    def bind(_, address):
        if address[0]:  # Like a real socket, it accepts the empty address.
            raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")

    monkeypatch.setattr(socket.socket, "bind", bind)
    with pytest.raises(CartError, match=f"Cannot listen on '{host}'"):
        launch.serve(host=host)


def test_a_missing_file_is_named(started, tmp_path):
    with pytest.raises(CartError, match=r"no file .*absent\.csv"):
        launch.serve(tmp_path / "absent.csv")


@pytest.fixture
def room(monkeypatch):
    """A machine with one useful address, on which no socket can be made and no name looked up."""
    cards = {"lo": "127.0.0.1", "wifi": ROOM_ADDRESS, "unplugged": "192.0.2.8", "unassigned": "169.254.3.3"}
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in cards.items()}
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in cards}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    for name in ("socket", "getaddrinfo", "gethostbyname", "gethostbyaddr"):
        monkeypatch.setattr(socket, name, None)


@pytest.mark.parametrize("host", ["0.0.0.0", "::", ROOM_ADDRESS])
def test_a_room_is_told_the_address_to_open(room, host):
    greeting = launch.greeting(Path("marks.csv"), host, 8501)
    assert f"Address to hand out: http://{ROOM_ADDRESS}:8501\n" in greeting
    assert "Everyone who opens it can see the rows of marks.csv." in greeting
    assert ROOM_ADDRESS in network.allowed_hosts(host)


def test_an_ipv6_address_is_bracketed():
    assert "http://[::1]:8501\nOnly this machine" in launch.greeting(None, "::1", 8501)


@pytest.mark.parametrize("wanted", [True, False])
def test_the_browser_opens_if_wanted(monkeypatch, busy_port, wanted):
    opened = []
    monkeypatch.setattr(launch.webbrowser, "open", opened.append)
    launch._announce(None, "127.0.0.1", busy_port, wanted)
    assert opened == [f"http://127.0.0.1:{busy_port}"] * wanted
