"""The header's menu for links and exports."""

import codecs
import io
import json
import re
import secrets
from pathlib import Path, PurePath

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from cartcore.errors import CartError, LimitError
from cartcore.limits import MEGABYTE

from ..exports import FORMATS, Material
from ..player.priority import give_way
from ..session import pruning
from ..session.links import SIZE_OPTIONS
from ..session.state import Session
from ..session.workspace import Choices, OwnTable
from ..widgets.common import show_error

# A download is held in the server's memory, whereas the command streams its file.
MOST_BYTES, MOST_CANDIDATE_STEPS = 100 * MEGABYTE, 1_000_000
LONGEST_NAME = 60


def _text_of(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


_link = st.components.v2.component(
    "cart_link",
    html='<div class="row"><input readonly aria-label="Link to this page"><button>Copy link</button></div>'
    '<p role="status"></p>',
    css=_text_of("share_link.css"),
    js=_text_of("share_link.js"),
)
_saver = st.components.v2.component("cart_save", js=_text_of("share_save.js"))


@st.fragment
def share_menu(session: Session, page: str) -> None:
    """The buttons are plain ones, since a download button cannot say why its file was refused."""
    with st.popover("Share", key="share-menu"):
        if isinstance(session.choices.source, OwnTable):
            st.info(
                "A link cannot carry your table, so hand out the **offline player** instead. "
                "Like the solution and the worksheet, it shows your rows."
            )
        else:
            _link(key="share-link")
        pressed = _buttons()
        if SIZE_OPTIONS & session.options.keys():
            st.caption(
                "The files use the size of tree that you chose on Prune. "
                "The player and the candidates show all of its growth."
            )
    if pressed:
        wanted, status = pressed
        try:
            with status, st.spinner("Making the file…"):
                content = _made(wanted, _material(session))
        except CartError as error:
            with status:
                show_error(error)
        else:
            _save(content, _file_name(session.choices, wanted), FORMATS[wanted].mime)


def _buttons() -> tuple[str, DeltaGenerator] | None:
    """The format whose button was pressed, and a place for news of it."""
    pressed = None
    with st.container(key="exports"):
        st.markdown("**Download**")
        for name, each in FORMATS.items():
            with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                is_wanted = st.button(each.label, key=f"export-{name}", width=140)
                st.caption(f"{each.description} ({each.suffix})")
            if is_wanted:
                pressed = name, st.container()
    return pressed


def _material(session: Session) -> Material:
    growth, risk = session.growth(), session.get(pruning.RISK)
    tree = pruning.chosen_tree(session, growth)
    size = pruning.size_text(growth, len(tree.leaves))
    is_pruned = len(tree.nodes) < len(growth.trace.tree.nodes)
    said = f"This tree has {size}, with {risk} as the risk." if is_pruned else ""
    return Material(
        growth.trace, tree, growth.choices.title, growth.choices.credit, said, risk, held_out=growth.held_out
    )


def _made(name: str, material: Material) -> bytes:
    remedy = f"Grow a smaller tree, or use the command: cartstep export --format {name}"
    if name == "candidates" and len(material.trace) > MOST_CANDIDATE_STEPS:
        raise LimitError(f"A download holds at most {MOST_CANDIDATE_STEPS:,} candidates. {remedy}")
    file = io.BytesIO()
    if FORMATS[name].mime == "text/csv":
        file.write(codecs.BOM_UTF8)  # without it, Excel on Windows misreads ≤ and accents
    for piece in FORMATS[name].write(material):
        give_way()
        file.write(piece.encode())
        if file.tell() > MOST_BYTES:
            raise LimitError(f"A download holds at most {MOST_BYTES // MEGABYTE} MB. {remedy}")
    return file.getvalue()


def _save(content: bytes, name: str, mime: str) -> None:
    """Outside the menu, so that the file arrives even if that was closed meanwhile."""
    label = json.dumps({"id": secrets.token_hex(8), "name": name, "type": mime})
    with st.container(key="saving"):
        _saver(key="share-save", data=f"{label}\n".encode() + content)


def _file_name(choices: Choices, format_name: str) -> str:
    """With underscores only, so that the Python module can be imported."""
    source = choices.source
    stem = PurePath(source.name).stem if isinstance(source, OwnTable) else source
    words = re.findall(r"\w+", stem[:LONGEST_NAME])
    suffix = FORMATS[format_name].suffix
    return "_".join([*words, format_name if suffix in (".html", ".csv", ".txt") else "tree"]) + suffix
