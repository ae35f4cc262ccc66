"""Elements as plain lists: `["tag.class", {attributes}, *children]`.

A string child is always text. The player makes it a text node, so users' text cannot become markup.
"""

import hashlib
import json
import re
from collections import defaultdict
from functools import lru_cache
from html import escape
from os.path import commonprefix
from typing import Any

Element = list[Any]

# XML has no way to write these, not even as references.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Part:
    """A part is a figure or an element that many steps share. It is encoded once, and named by its hash."""

    __slots__ = ("json", "key")

    def __init__(self, value: Any) -> None:
        self.json = json.dumps(value, separators=(",", ":"), allow_nan=False)
        self.key = hashlib.blake2b(self.json.encode(), digest_size=7).hexdigest()


Child = Element | Part | str


def el(tag: str, *children: Child, **attributes: str | float) -> Element:
    """Make an element, as in `el("b.active", "X ≤ 2", data_go=3)`. A click on that one goes to step 3."""
    if not attributes:
        return [tag, *children]
    return [tag, {name.replace("_", "-"): value for name, value in attributes.items()}, *children]


def as_html(child: Child) -> str:
    """Write out what `elements.js` would build. Every tag is closed, so there are no void elements."""
    if isinstance(child, str):
        return escape(_FORBIDDEN.sub("\ufffd", child))
    if isinstance(child, Part):
        return as_html(json.loads(child.json))
    tag, *classes = child[0].split(".")
    attributes = {"class": " ".join(f"cs-{name}" for name in classes)} if classes else {}
    content = []
    for item in child[1:]:
        if isinstance(item, dict):
            attributes |= item
        else:
            content.append(as_html(item))
    listed = "".join(f' {name}="{as_html(str(value))}"' for name, value in attributes.items())
    return f"<{tag}{listed}>{''.join(content)}</{tag}>"


def text_in(child: Child) -> str:
    """Return the words of an element, without its tags."""
    if isinstance(child, Part):
        return text_in(json.loads(child.json))
    if isinstance(child, str):
        return child
    return "".join(text_in(item) for item in child[1:] if not isinstance(item, dict))


def shortened(text: str, length: int) -> str:
    """Cut the text in the middle, since long names often differ only at their ends."""
    if len(text) <= length:
        return text
    tail = (length - 1) // 3
    return f"{text[: length - 1 - tail]}…{text[len(text) - tail :]}"


@lru_cache(256)
def shortened_apart(names: tuple[str, ...], length: int) -> tuple[str, ...]:
    """Shorten each name. Names that would then look the same keep the words where they differ."""
    short = [shortened(name, length) for name in names]
    alike = defaultdict(list)
    for position, text in enumerate(short):
        alike[text].append(position)
    for positions in alike.values():
        shared = commonprefix([names[each] for each in positions])  # noqa: RUF071 - these are not paths
        if len({names[each] for each in positions}) > 1:
            word = shared.rfind(" ") + 1
            start = word if word and len(shared) - word < length // 2 else len(shared) - 2
            rests = shortened_apart(tuple(names[each][start:] for each in positions), max(length * 2 // 3, 8))
            for position, rest in zip(positions, rests, strict=True):
                short[position] = f"{shared[: min(start, length // 3)]}…{rest}"
    return tuple(short)
