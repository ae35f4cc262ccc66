"""Lists as they appear in notes and messages."""

from collections.abc import Collection
from itertools import islice

LONGEST_QUOTE = 60


def quoted(text: str) -> str:
    text = " ".join(text.splitlines())
    return f'"{text}"' if len(text) <= LONGEST_QUOTE else f'"{text[:LONGEST_QUOTE]}…"'


def listed(items: Collection[object], most: int = 5) -> str:
    """The first few items, with text in quotes, and a count of the rest."""
    shown = [quoted(item) if isinstance(item, str) else str(item) for item in islice(items, most)]
    if len(items) > most:
        shown.append(f"{len(items) - most:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
