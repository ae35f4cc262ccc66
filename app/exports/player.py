"""The page's own player as an HTML page, which needs no server and no network."""

import gzip
import math
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from cartcore.catalog import Example
from cartcore.dataset import Dataset
from cartcore.trace import Trace

from ..display import theme
from ..display.markup import Child, Element, el
from ..features.grow.story import GrowStory
from ..player import assets
from ..player.story import Story
from .recording import Recording, record
from .writer import html_page

FRONT_PAGE, PLOTLY_FILE, PLAYER_FILE = "index.html", "plotly.min.js", "player.js"


@dataclass(frozen=True)
class InSite:
    """A page of a site takes its scripts from the files beside it, and leads to other pages."""

    following: str = ""  # the page to which Next carries on
    previous: str = ""  # and the one to which Back returns


def player_html(
    trace: Trace,
    title: str,
    credit: str = "",
    held_out: Dataset | None = None,
    example: Example | None = None,
) -> str:
    """Return the player for a tree's growth. It raises LimitError for a tree too large for a file."""
    return story_html(GrowStory(trace, example, held_out), title, credit)


def story_html(
    story: Story,
    title: str,
    credit: str = "",
    site: InSite | None = None,
    slides: bool = False,
    start: int = 0,
    notes: Sequence[str] = (),
    picture: Child = "",
    seconds: float = math.inf,
) -> str:
    """With `slides`, the file prints as one step to a page. A story that is too long raises LimitError.

    The `picture` shows until the script starts. The finer views are drawn only within `seconds`.
    """
    recording = record(story, start, seconds)
    notice = " ".join([*notes, _steps_left_out(story, recording)]).strip()
    header = el(
        "header.heading",
        el("a", "‹ Contents", href=FRONT_PAGE) if site else "",
        el("h1", title, title=title),
        el("p.credit", credit, title=credit),
        el("button", "Print", type="button", id="print", title="One step to a page") if slides else "",
        el("button", "Dark", type="button", id="theme"),
    )
    body: list[Child] = [
        el("div", header, el("p.notice", notice) if notice else "", id="above"),
        el(
            "main",
            el("p.note", "Loading… This player needs JavaScript and a browser from 2023 or later."),
            picture,
            data_following=site.following if site else "",
            data_previous=site.previous if site else "",
        ),
        _packed("recording", recording.message),
    ]
    name, styles = f"{title} · CART Stepper", assets.styles() + page_styles("player.css")
    if site:
        return html_page(name, styles, *body, script_files=(PLOTLY_FILE, PLAYER_FILE))
    return html_page(
        name, styles, *body, _packed("plotly", _packed_plotly()), script=assets.script("offline")
    )


def player_script() -> str:
    """Return the script for a site. A page opened from disk cannot load a module, so it is made plain."""
    return f'"use strict";\n(() => {{\n{assets.script("offline")}\n}})();\n'


def _steps_left_out(story: Story, recording: Recording) -> str:
    if not recording.detail:
        return ""
    view = story.details[recording.detail].lower()
    return (
        f"All {len(story):,} steps would be too many for one file. "
        f"This one holds {recording.frames:,} of them, and steps by {view}."
    )


def _packed(name: str, gzipped: bytes) -> Element:
    return el("script", b64encode(gzipped).decode(), type="application/octet-stream", id=name)


def plotly_script() -> str:
    return (assets.plotly_folder() / PLOTLY_FILE).read_bytes().decode()


@cache
def _packed_plotly() -> bytes:
    return gzip.compress(plotly_script().encode(), 6, mtime=0)


def page_styles(sheet: str) -> str:
    """Return the theme's colours for a whole page, and then a sheet of this folder."""
    colours = f"body{{{theme.variables(False)}}}body[data-theme=dark]{{{theme.variables(True)}}}"
    return colours + Path(__file__).with_name(sheet).read_text("utf-8")
