"""This module writes texts and lists as they appear in notes and messages."""

from collections.abc import Collection
from itertools import islice

from ..text import listed

QUOTED_START, QUOTED_END = 40, 20


def quoted(text: str) -> str:
    """Quote the text. A long one is cut in the middle, since a survey's questions differ at their ends."""
    text = " ".join(text.splitlines())
    if len(text) > QUOTED_START + QUOTED_END:
        text = f"{text[:QUOTED_START]}…{text[-QUOTED_END:]}"
    return f'"{text}"'


def a_few(items: Collection[object], most: int = 5) -> str:
    """Return the first few items, with text in quotes, and a count of the rest."""
    shown = [quoted(item) if isinstance(item, str) else str(item) for item in islice(items, most)]
    if len(items) > most:
        shown.append(f"{len(items) - most:,} more")
    return listed(shown, "and")
