"""How wide a text is in a drawing, and how to fit it into less."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from os.path import commonprefix

from cartcore.rules import Rule

from ..words.vocabulary import short_rule

# Every system has one of these, and their letters are equally wide, so Python can lay out the labels.
FONT = "Arial, Helvetica, 'Liberation Sans', sans-serif"
LINE_SPACING = 1.3  # in em, as Plotly sets lines
SHORTEST_RULE = 8
_EMS = {
    letter: ems
    for letters, ems in (
        (" ,.'/\\Iijl|", 0.28),
        ("!()-:;[]`ft·", 0.34),
        ("*r{}", 0.39),
        ('"z', 0.5),
        ("#$0123456789J_aceksvxy≤≥", 0.56),
        ("+<=>?FLTZbdghnopqu−~^", 0.61),
        ("EPSVXY", 0.67),
        ("&ABCDHKNRU", 0.73),
        ("GOQw", 0.78),
        ("%Mm", 0.89),
        ("@W…←→↑↓✎", 1.0),
    )
    for letter in letters
}
_WORD = re.compile(r"(?:= )?[^ _]*[ _]*")  # an equals sign stays with its value
_JOINT = re.compile(r"(?<=[ /-])|(?<=[a-z])(?=[A-Z])")


@lru_cache(8192)
def _ems(letter: str) -> float:
    plain = unicodedata.normalize("NFD", letter)[0]
    if plain in _EMS:
        return _EMS[plain]
    if unicodedata.combining(letter):
        return 0
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.0 if letter.isalpha() else 1.25  # the wider ones are emoji
    return 0.8 if letter.isupper() else 0.68


def text_width(text: str, size: float) -> float:
    """Return the text's width in pixels, in bold type. Regular type is a little narrower."""
    return size * sum(map(_ems, text))


def wrapped(text: str, size: float, width: float) -> list[str]:
    """Break text into lines: between words or, in a word that is too long, at a joint, or else anywhere."""

    def fits(piece: str) -> bool:
        return text_width(piece.rstrip(), size) <= width

    if fits(text):
        return [text]
    lines = [""]
    for word in _WORD.findall(text):
        for part in [word] if fits(word) else _JOINT.split(word):
            for piece in [part] if fits(part) else part:
                if lines[-1] and not fits(lines[-1] + piece):
                    lines.append("")
                lines[-1] += piece
    return lines


def cut(text: str, size: float, width: float, others: Iterable[str] = ()) -> str:
    """Cut out the text's middle. If one of `others` would then look the same, keep the part that differs."""
    if text_width(text, size) <= width:
        return text
    short = _without_middle(text, size, width)
    head, _, tail = short.rpartition("…")
    alike = [other for other in others if other != text and other.startswith(head) and other.endswith(tail)]
    if not alike:
        return short
    shared = max(len(commonprefix([text, other])) for other in alike)  # noqa: RUF071 - these are not paths
    start = max(text.rfind(" ", 0, shared) + 1, text.rfind("_", 0, shared) + 1, shared - 4)
    opening = _head(text[:start], size, width / 4) + "…"
    return opening + _head(text[start:], size, width - text_width(opening, size), "…")


def rule_within(rule: Rule, size: float, width: float) -> str:
    """Shorten a rule to a width. `short_rule` counts letters, but some are twice as wide as others."""
    for letters in range(int(width / (0.45 * size)), SHORTEST_RULE, -1):
        if text_width(text := short_rule(rule, letters), size) <= width:
            return text
    return short_rule(rule, SHORTEST_RULE)


def _without_middle(text: str, size: float, width: float) -> str:
    tail = _head(text[::-1], size, (width - size) / 3)[::-1]
    return f"{_head(text, size, width - size - text_width(tail, size))}…{tail}"


def _head(text: str, size: float, width: float, ending: str = "") -> str:
    """Return as much of the text's start as fits, with `ending` if that is not all of it."""
    if text_width(text, size) <= width:
        return text
    used = text_width(ending, size)
    for count, letter in enumerate(text):
        used += size * _ems(letter)
        if used > width:
            return text[: max(count, 1)] + ending
    return text
