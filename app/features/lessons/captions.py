"""A lesson's words as elements.

| Written | Shown |
|---|---|
| `{score}`, `{yes.count[ill]}` | A fact of the step's moment: any attribute of `Facts` |
| `{tempting.gain}` | A fact of the moment named "tempting" |
| `{score:fraction}`, `{node.share[ill]:.0%}` | The same as a fraction, or in one of Python's formats |
| `[[leaf]]`, `[[leaf|leaves]]` | A term of the glossary |
| `**words**` | Bold |
"""

import re
from collections.abc import Mapping, Sequence
from numbers import Real
from string import Formatter
from typing import Any

from cartcore.rules import Rule
from cartcore.text import number_text

from ...display.glossary import term
from ...display.markup import Child, Element, el
from ...display.words.maths import small_fraction
from .facts import Facts
from .moment import Moment
from .phrases import Moments

_MARKED = re.compile(r"(\[\[.+?\]\]|\*\*.+?\*\*|\{.+?\})")


class Captions(Formatter):
    def __init__(self, moments: Moments, moment: Moment) -> None:
        self.moments, self.facts = moments, Facts(moment)

    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        name = str(key)
        return Facts(self.moments.find(name)) if name in self.moments.named else getattr(self.facts, name)

    def format_field(self, value: Any, format_spec: str) -> str:
        if not isinstance(value, Real):
            return str(value)
        if isinstance(value, int):
            return f"{value:,}"
        if format_spec == "fraction":
            return str(small_fraction(float(value)) or number_text(float(value)))
        return (format(value, format_spec) if format_spec else number_text(float(value))).replace("-", "−")

    def line(self, text: str) -> list[Child]:
        return [self._piece(piece) for piece in _MARKED.split(text.replace("\n", " ")) if piece]

    def paragraphs(self, text: str) -> list[Element]:
        return [el("p", *self.line(paragraph)) for paragraph in text.strip().split("\n\n")]

    def _piece(self, piece: str) -> Child:
        if piece.startswith("[["):
            return term(*piece[2:-2].split("|"))
        if piece.startswith("**"):
            return el("b", *self.line(piece[2:-2]))
        if piece.startswith("{"):
            value, _ = self.get_field(piece[1:-1].partition(":")[0], (), {})
            if isinstance(value, Rule) or piece.endswith("asked}"):
                return el("b.rule", str(value))
        return self.format(piece)
