"""The page's own player as one HTML file, which needs no server and no network."""

import gzip
from base64 import b64encode
from functools import cache
from pathlib import Path

from cartcore.catalog import EXAMPLES
from cartcore.dataset import Dataset
from cartcore.trace import Trace

from ..display import theme
from ..display.markup import Element, el
from ..features.grow.story import GrowStory
from ..player import assets
from .recording import Recording, record
from .writer import html_page

_KEPT = {1: "the best candidate of each feature", 2: "only the splits and leaves"}


def player_html(trace: Trace, title: str, credit: str = "", held_out: Dataset | None = None) -> str:
    """Raises LimitError for a tree too large for a file."""
    example = next((each for each in EXAMPLES.values() if each.title == title), None)
    recording = record(GrowStory(trace, example, held_out))
    header = el(
        "header.heading",
        el("h1", title, title=title),
        el("p.credit", credit, title=credit),
        el("button", "Dark", type="button", id="theme"),
    )
    return html_page(
        f"{title} · CART Stepper",
        _styles(),
        el("div", header, _notice(trace, recording), id="above"),
        el("main", el("p.note", "Loading… This player needs JavaScript and a browser from 2023 or later.")),
        _packed("recording", recording.message),
        _packed("plotly", _plotly()),
        script=assets.script("offline"),
    )


def _notice(trace: Trace, recording: Recording) -> Element | str:
    if not recording.detail:
        return ""
    return el(
        "p.notice",
        f"All {len(trace):,} steps would be too many for one file. "
        f"This one holds {recording.frames:,} of them: {_KEPT[recording.detail]}.",
    )


def _packed(name: str, gzipped: bytes) -> Element:
    return el("script", b64encode(gzipped).decode(), type="application/octet-stream", id=name)


@cache
def _plotly() -> bytes:
    return gzip.compress((assets.plotly_folder() / "plotly.min.js").read_bytes(), 6, mtime=0)


def _styles() -> str:
    colours = f"body{{{theme.variables(False)}}}body[data-theme=dark]{{{theme.variables(True)}}}"
    return assets.styles() + colours + Path(__file__).with_name("player.css").read_text("utf-8")
