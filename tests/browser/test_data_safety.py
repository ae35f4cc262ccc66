import csv
import io
import time

from playwright.sync_api import expect

from cartapp.shell.pages import PAGES

from .data_page import DataPage, shows
from .player import PATIENCE_MS, Player
from .support import running_server

NUMBER, CATEGORY, TARGET = "<b>a</b> %{x}", "![](/pwn) $x$", "=1+1 **t**"
LEVELS, CLASSES = ("<img src=/pwn>", "`:red[c]`"), ("$a$ <i>", "[b](/pwn)")
FILE_NAME = "![](pwn) `$a$`.csv"
MADE_MARKUP = "img[src*=pwn], a[href*=pwn], a[*|href*=pwn], .katex"
# The server says when each upload, and each thing made from one, is freed.
WATCHER = """
import gc, weakref
from cartapp.widgets import memory
from cartapp.session.workspace import OwnTable
from cartapp.session.growth import Growth
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager as Files

def watch(kind, name_of):
    make = kind.__init__
    def watched(self, *given, **named):
        make(self, *given, **named)
        weakref.finalize(self, print, f"freed {kind.__name__} of {name_of(self)}")
    kind.__init__ = watched

watch(OwnTable, lambda own: own.name)
watch(Growth, lambda growth: growth.choices.title)
remove = Files.remove_file
Files.remove_file = lambda *given, **named: (remove(*given, **named), print("dropped the bytes"))
memory.SWEEP_SECONDS = 0.2
gc.disable()
"""


def hostile_table():
    rows = [(n * n, LEVELS[n % 2], CLASSES[n > 4 and n % 2]) for n in range(1, 13)]
    text = io.StringIO()
    csv.writer(text).writerows([(NUMBER, CATEGORY, TARGET), *rows, ("<u>*s*</u>", LEVELS[0], CLASSES[0])])
    return text.getvalue().encode()


def private_table(secret):
    return f"{secret},y\n".encode() + b"".join(b"%d,%d\n" % (n, n > 9) for n in range(20))


def test_markup_in_names_and_values_appears_as_typed_and_loads_nothing(page, server):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    data = DataPage(page, server)
    data.upload(FILE_NAME, hostile_table())
    for text in (NUMBER, CATEGORY, TARGET, *LEVELS, *CLASSES):
        shows(data.entries, text)
        shows(page.locator(".st-key-data-preview"), text)
    shows(data.entries, "<u>*s*</u>")
    shows(data.notes, f'In "{NUMBER}", 1 cell that held no number became blank: "<u>*s*</u>"')
    data.pick("page-target", CATEGORY)
    data.pick("page-task", "Regression")
    shows(data.alert, f'"{CATEGORY}" holds "{LEVELS[1]}"')
    expect(page.locator(MADE_MARKUP)).to_have_count(0)
    data.pick("page-target", TARGET)
    expect(data.alert).to_have_count(0, timeout=PATIENCE_MS)

    data.go("Grow")
    player = Player.open(page, f"{server}/?data=own&step=3")
    player.says(NUMBER)
    rows = player.panel("rows")
    shows(rows.locator(".xtitle"), NUMBER)
    shows(rows, CLASSES[0])
    expect(player.root).to_have_attribute("data-settled", "true", timeout=PATIENCE_MS)
    rows.locator(".point").nth(5).hover(force=True)  # clear of the handle of the cut
    shows(rows.locator(".hoverlayer").first, CLASSES[0])
    player.press("End")
    for text in (NUMBER, CATEGORY, *CLASSES):
        shows(player.panel("tree"), text)
    shows(data.menu, FILE_NAME)
    data.menu.click()
    shows(page.locator("[class*='st-key-menu-features--']"), NUMBER)
    expect(page.locator("[class*='st-key-menu-target--'] input")).to_have_value(TARGET)
    expect(page.locator(MADE_MARKUP)).to_have_count(0)
    assert not [url for url in asked if "pwn" in url]


def test_two_visitors_with_files_of_one_name_and_size_see_only_their_own(open_page, server):
    pages = {"salary": open_page(), "health": open_page()}
    visits = {secret: DataPage(page, server) for secret, page in pages.items()}
    for secret, visit in visits.items():
        visit.upload("mine.csv", private_table(secret))
    for (secret, visit), other in zip(visits.items(), reversed(visits), strict=True):
        visit.go("Grow")
        player = Player(visit.page).ready()
        player.press("End")
        shows(player.panel("tree"), f"{secret} ≤ 9.5")
        assert other not in visit.page.content()
        assert secret not in visit.page.url
    stranger = DataPage(open_page(), server, "?data=own")
    shows(stranger.title, "Eight points")


def test_an_upload_is_freed_when_it_is_replaced_and_when_its_visitor_leaves(page):
    def wait_until_freed(name):
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not all(f"freed {kind} of {name}" in server.output() for kind in ("OwnTable", "Growth")):
            assert time.monotonic() < deadline, server.output()
            time.sleep(0.05)

    with running_server(prelude=WATCHER, env={"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}) as server:
        data = DataPage(page, server.url)
        data.upload("first.csv", private_table("x"))
        for each in PAGES:
            data.go(each.title)
        assert "freed OwnTable" not in server.output()
        data.upload("second.csv", private_table("x"))
        wait_until_freed("first.csv")
        assert server.output().count("dropped the bytes") == 2
        data.go("Grow")
        Player(page).ready()
        page.close()
        wait_until_freed("second.csv")
