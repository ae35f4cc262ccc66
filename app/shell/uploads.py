"""A file that comes in pieces, from a browser that cannot upload in Streamlit's own way. See uploads.js."""

import base64
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from cartcore.limits import MAX_BYTES, MEGABYTE

from ..session import state
from ..widgets.binding import take_upload

KEY = "upload-in-pieces"
PIECE_BYTES = 2 * MEGABYTE  # Streamlit closes the connection on a message of over 25 MB


@dataclass
class _Upload:
    id: int = 0
    received: int = 0
    pieces: list[bytes] = field(default_factory=list)


def receipt() -> dict[str, int]:
    """Return what tells the browser which piece to send next."""
    upload = st.session_state.get(KEY, _Upload())
    return {"id": upload.id, "bytes": upload.received, "pieceBytes": PIECE_BYTES, "mostBytes": MAX_BYTES}


def take_piece(piece: dict[str, Any]) -> None:
    upload = st.session_state.get(KEY, _Upload())
    if upload.id != piece["id"]:
        upload = st.session_state[KEY] = _Upload(piece["id"])
    if piece["start"] != upload.received or piece["size"] > MAX_BYTES:  # a piece may be sent twice
        return
    upload.pieces.append(base64.b64decode(piece["content"]))
    upload.received += len(upload.pieces[-1])
    if upload.received >= piece["size"]:
        content, upload.pieces = b"".join(upload.pieces), []
        if not take_upload(piece["key"], str(piece["name"]), content):
            state.session().warnings.append(f"The upload of {piece['name']} was cut short. Choose it again.")
