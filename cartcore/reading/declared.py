"""Weka's and Orange's files, which declare each column's kind and the target above the rows.

Each is rewritten as an ordinary table. Its declarations become empty lines, so line numbers still hold.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from ..errors import ReadError
from ..features import Kind
from .delimited import Delimited
from .notes import quoted

_ARFF_START = re.compile(rb"(?:\s|%[^\n]*+)*+@(?:relation|attribute)\s", re.IGNORECASE)
_ARFF_DATA = re.compile(r"^[ \t]*@data[ \t]*(?:%.*)?$", re.IGNORECASE | re.MULTILINE)
_QUOTED = r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\""""
_ATTRIBUTE = re.compile(
    rf"^[ \t]*@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\{{|\w*)", re.IGNORECASE | re.MULTILINE
)
_QUOTED_OR_COMMENT = re.compile(rf"(?<![^\s,])(?:{_QUOTED}|%.*)")
_ARFF_KINDS: dict[str, Kind] = {
    "numeric": "number", "real": "number", "integer": "number",
    "{": "category", "string": "category", "date": "date",
}  # fmt: skip
_ORANGE_KINDS: dict[str, Kind] = {
    "c": "number", "continuous": "number", "numeric": "number", "n": "number", "t": "date", "time": "date",
    "d": "category", "discrete": "category", "categorical": "category",
    "s": "category", "string": "category", "text": "category",
}  # fmt: skip
_ORANGE_ROLE = re.compile(r"class|c|meta|m|ignore|i|weight|w|\S+=\S*")
_ORANGE_UNUSED = {"meta", "m", "ignore", "i", "weight", "w"}


@dataclass(frozen=True)
class Declared:
    program: str = ""  # empty if the file declares nothing
    header_row: int | None = None
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    target: str | None = None
    unused: tuple[str, ...] = ()


def read_declarations(text: bytes) -> tuple[Delimited, Declared] | None:
    return _arff(text.decode()) if _ARFF_START.match(text) else _orange(text)


def _arff(text: str) -> tuple[Delimited, Declared]:
    data = _ARFF_DATA.search(text)
    attributes = _ATTRIBUTE.findall(text, 0, data.start()) if data else []
    if not (data and attributes):
        raise ReadError("The Weka file needs @attribute lines, then a line @data, then its rows.")
    types = {" ".join(_unquoted(name).split()): kind.lower() for name, kind in attributes}
    if len(types) < len(attributes):
        raise ReadError("Two attributes of the Weka file have the same name. Rename one.")
    for name, kind in types.items():
        if kind not in _ARFF_KINDS:
            raise ReadError(
                f"The attribute {quoted(name)} has the type {quoted(kind)}. "
                "Only numeric, nominal, string and date attributes can be read."
            )
    body = _QUOTED_OR_COMMENT.sub(lambda found: _as_csv_cell(found[0]), text[data.end() :])
    if re.search(r"(?m)^[ \t]*\{|,[ \t]*\{[\d.]+\}[ \t]*$", body):
        raise ReadError("The Weka file has sparse or weighted rows. Save it from Weka as CSV.")
    separator = "," if "," in body or len(types) == 1 else " "
    lines_above = text.count("\n", 0, data.start())
    names = separator.join(map(_in_quotes, types))
    declared = Declared(
        "Weka",
        lines_above + 1,
        {name: _ARFF_KINDS[kind] for name, kind in types.items()},
        target=next((name for name in reversed(types) if types[name] != "string"), None),
        unused=tuple(name for name, kind in types.items() if kind == "string"),
    )
    return Delimited(("\n" * lines_above + names + body).encode(), separator), declared


def _unquoted(text: str) -> str:
    return re.sub(r"\\(['\"\\%])", r"\1", text[1:-1]) if text[0] in "'\"" else text


def _in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _as_csv_cell(quoted_or_comment: str) -> str:
    return "" if quoted_or_comment.startswith("%") else _in_quotes(_unquoted(quoted_or_comment))


def _orange(text: bytes) -> tuple[Delimited, Declared] | None:
    """Three lines: the names, their types, and their roles."""
    top = re.match(rb"([^\n]*)\n([^\n]*)\n([^\n]*)\n", text)
    if top is None:
        return None
    separator = "\t" if b"\t" in top[1] else ","
    names, types, roles = (_cells(line, separator) for line in top.groups())
    flags = [role.split() for role in roles]
    known = [kind for kind in types if kind in _ORANGE_KINDS]
    # In place of a type, a column may list its levels.
    if not known or any(kind and kind not in _ORANGE_KINDS and " " not in kind for kind in types):
        return None
    if not all(_ORANGE_ROLE.fullmatch(flag) for each in flags for flag in each):
        return None
    only_letters = all(len(cell) < 2 for cell in types + roles)
    if only_letters and (separator == "," or (roles and all(roles))):  # these may be rows of data
        return None
    marks = dict(zip(names, flags, strict=False))
    kinds = {
        name: _ORANGE_KINDS.get(kind, "category") for name, kind in zip(names, types, strict=False) if kind
    }
    texts = [name for name, kind in zip(names, types, strict=False) if kind in ("s", "string", "text")]
    declared = Declared(
        "Orange",
        3,
        kinds,
        target=next((name for name in marks if {"class", "c"}.intersection(marks[name])), None),
        unused=tuple(
            name for name in names if name in texts or _ORANGE_UNUSED.intersection(marks.get(name, ()))
        ),
    )
    return Delimited(b"\n\n" + top[1] + b"\n" + text[top.end() :], separator), declared


def _cells(line: bytes, separator: str) -> list[str]:
    return [" ".join(cell.split()).strip('"') for cell in line.decode().split(separator)]
