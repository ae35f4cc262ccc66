"""A lesson's words as elements.

| Written | Shown |
|---|---|
| `{score}`, `{yes.count[ill]}` | A fact of the step's moment: any attribute of `Facts` |
| `{tempting.gain}` | A fact of the moment named "tempting" |
| `{score:fraction}`, `{node.share[ill]:.0%}` | The same as a fraction, or in one of Python's formats |
| `[[leaf]]`, `[[leaf|leaves]]` | A term of the glossary |
| `**words**` | Bold |

A file may come from anyone. So a quotation can only look up public names of facts and of the core's results.
"""

import re
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from cartcore.errors import CartError
from cartcore.rules import Rule
from cartcore.text import half_up, number_text, percent_text

from ...display.glossary import term
from ...display.markup import Child, Element, el, shortened
from ...display.words.maths import small_fraction
from .facts import Facts
from .moment import Moment
from .phrases import Moments

_MARKED = re.compile(r"(\[\[.+?\]\]|\*\*.+?\*\*|\{.+?\})")
_QUOTED = re.compile(r"\{\{|\}\}|\{(.+?)\}")
_QUOTATION = re.compile(r"(?P<name>[\w -]+)(?P<path>(?:\.\w+|\[[^\]]+\])*)(?::(?P<format>.*))?")
_PATH_PART = re.compile(r"\.(\w+)|\[([^\]]+)\]")
_FORMAT = re.compile(r"fraction|\D{0,4}\d{0,2}[,_]?(\.\d{1,2})?\D?")  # no width or precision past 99


class Captions:
    def __init__(self, moments: Moments, moment: Moment) -> None:
        self.moments, self.facts = moments, Facts(moment)

    def line(self, text: str) -> list[Child]:
        return [self._piece(piece) for piece in _MARKED.split(text.replace("\n", " ")) if piece]

    def paragraphs(self, text: str) -> list[Element]:
        return [el("p", *self.line(paragraph)) for paragraph in text.strip().split("\n\n")]

    def format(self, text: str) -> str:
        """Fill in each quotation, and leave out the other marks. A doubled brace stands for one."""
        return _QUOTED.sub(lambda found: self._quoted(found[1])[1] if found[1] else found[0][0], text)

    def _piece(self, piece: str) -> Child:
        if not _MARKED.fullmatch(piece):
            return self.format(piece)
        if piece.startswith("[["):
            return _term(piece)
        if piece.startswith("**"):
            return el("b", *self.line(piece[2:-2]))
        value, text = self._quoted(piece[1:-1])
        return el("b.rule", text) if isinstance(value, Rule) or piece.endswith("asked}") else text

    def _quoted(self, quotation: str) -> tuple[object, str]:
        """Return the value, and its text."""
        parts, written = _QUOTATION.fullmatch(quotation), f"{{{shortened(quotation, 60)}}}"
        if parts is None:
            raise CartError(f"{written} is not a fact. Write one as {{score}} or {{yes.count[ill]}}.")
        name, path, spec = parts["name"], _PATH_PART.findall(parts["path"]), parts["format"] or ""
        value: Any = Facts(self.moments.find(name)) if name in self.moments.named else self.facts
        try:
            for attribute, key in path if name in self.moments.named else [(name, ""), *path]:
                value = _attribute(value, attribute) if attribute else _item(value, key)
            if not isinstance(value, Real | str | Rule | None):
                raise LookupError(name)
        except (AssertionError, AttributeError, LookupError, TypeError):
            raise CartError(f"{written} is not a fact of this moment.") from None
        try:
            return value, _text(value, spec)
        except ValueError:
            raise CartError(f'{written} has a format that is not known. Try ".0%" or "fraction".') from None


def _attribute(owner: object, name: str) -> object:
    home = type(owner).__module__
    if name.startswith("_") or not (home == Facts.__module__ or home.startswith("cartcore.")):
        raise LookupError(name)
    return getattr(owner, name)


def _item(owner: Any, key: str) -> object:
    if not isinstance(owner, Mapping | list | tuple | np.ndarray):
        raise LookupError(key)
    is_name = not key.isdecimal() or (isinstance(owner, Mapping) and key in owner)
    found: Any = key if is_name else int(key[:12])
    return owner[found]


def _text(value: object, spec: str) -> str:
    if not _FORMAT.fullmatch(spec):
        raise ValueError(spec)
    if not isinstance(value, Real):
        return str(value)
    if isinstance(value, int):
        return f"{value:,}"
    if spec == "fraction":
        return str(small_fraction(float(value)) or number_text(float(value)))
    return _formatted(float(value), spec).replace("-", "−")


def _formatted(value: float, spec: str) -> str:
    """A figure is rounded as everywhere else, before Python's format can round it otherwise."""
    if found := re.fullmatch(r"\.(\d+)%", spec):
        return percent_text(value, int(found[1]))
    if found := re.search(r"\.(\d+)f$", spec):
        value = half_up(value, int(found[1]))
    return format(value, spec) if spec else number_text(value)


def _term(piece: str) -> Element:
    name, _, shown = piece[2:-2].partition("|")
    try:
        return term(name, shown)
    except KeyError:
        raise CartError(f'"{shortened(name, 40)}" is not a term of the glossary.') from None
