"""Weka's and Orange's files declare each column's kind, and the target, above the rows.

Each is rewritten as an ordinary table. Its declarations become empty lines, so line numbers still hold.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from ..errors import ReadError
from ..features import Kind
from .cells import BLANKS
from .delimited import Delimited
from .notes import quoted
from .options import NO_HEADER

_ARFF_START = re.compile(rb"(?:\s|%[^\n]*+)*+@(?:relation|attribute)\s", re.IGNORECASE)
_ARFF_DATA = re.compile(r"^[ \t]*@data[ \t]*(?:%.*)?$", re.IGNORECASE | re.MULTILINE)
_QUOTED = r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\""""
_ATTRIBUTE = re.compile(
    rf"^[ \t]*@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\{{|\w*)(.*)", re.IGNORECASE | re.MULTILINE
)
_LEVEL = re.compile(rf"{_QUOTED}|[^\s,]+")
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
_ORANGE_FLAGS = re.compile(r"(?<![^\t,])([cmiw][CDTS]?|[CDTS][cmiw]?)#(?=[^\W\d])")  # as in cD#name
_ORANGE_BLANK = re.compile(rb"~(?<![^\t,\n]~)(?![^\t,\n])")
_ORANGE_UNUSED = {"meta", "m", "ignore", "i", "weight", "w"}


@dataclass(frozen=True)
class Declared:
    program: str = ""  # empty if the file declares nothing
    header_row: int | None = None
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    target: str | None = None
    unused: tuple[str, ...] = ()
    day_first: Mapping[str, bool] = field(default_factory=dict)  # for the columns with a date format


def read_declarations(text: bytes, header_row: int | None) -> tuple[Delimited, Declared] | None:
    """Return the rewritten table and its declarations, or None if the file declares nothing."""
    if header_row == NO_HEADER:
        return None
    if header_row != 1:  # a table whose first line was chosen as the header is read as it stands
        found = _arff(text.decode()) if _ARFF_START.match(text) else _orange_in_three_lines(text)
        if found:
            return found
    return _orange_in_one_line(text) if header_row in (None, 1) else None


def _arff(text: str) -> tuple[Delimited, Declared]:
    data = _ARFF_DATA.search(text)
    attributes = _ATTRIBUTE.findall(text, 0, data.start()) if data else []
    if not (data and attributes):
        raise ReadError("The Weka file needs @attribute lines, then a line @data, then its rows.")
    types = {_name(name): kind.lower() for name, kind, _ in attributes}
    if len(types) < len(attributes):
        raise ReadError("Two attributes of the Weka file have the same name. Rename one.")
    for name, kind in types.items():
        if kind not in _ARFF_KINDS:
            raise ReadError(
                f"The attribute {quoted(name)} has the type {quoted(kind)}. "
                "Only numeric, nominal, string and date attributes can be read."
            )
    levels = (_LEVEL.findall(rest.rpartition("}")[0]) for _, kind, rest in attributes if kind == "{")
    body = _arff_rows(text[data.end() :], {_unquoted(level) for each in levels for level in each})
    if re.search(r"(?m)^[ \t]*\{|,[ \t]*\{[\d.]+\}[ \t]*$", body):
        raise ReadError("The Weka file has sparse or weighted rows. Save it from Weka as CSV.")
    separator = "," if "," in body or len(types) == 1 else " "
    lines_above = text.count("\n", 0, data.start())
    names = separator.join(map(_in_quotes, types))
    usable = [name for name, kind in types.items() if kind != "string"]
    declared = Declared(
        "Weka",
        lines_above + 1,
        {name: _ARFF_KINDS[kind] for name, kind in types.items()},
        target=next((name for name in usable if name.lower() == "class"), usable[-1] if usable else None),
        unused=tuple(name for name in types if name not in usable),
        day_first=dict(_date_orders(attributes)),
    )
    return Delimited(("\n" * lines_above + names + body).encode(), separator), declared


def _arff_rows(rows: str, levels: set[str]) -> str:
    """Return the rows as CSV. A declared level that looks like a blank, such as '?', keeps its quotes."""
    like_blanks = levels & BLANKS - {""}

    def as_csv(found: re.Match[str]) -> str:
        if found[0].startswith("%"):
            return ""
        text = _unquoted(found[0])
        return _in_quotes(f"'{text}'" if text in like_blanks else text)

    bare = "".join(rf"|{re.escape(level)}(?![^\s,])" for level in like_blanks - {"?"})
    return re.sub(rf"(?<![^\s,])(?:{_QUOTED}|%.*{bare})", as_csv, rows)


def _date_orders(attributes: list[tuple[str, str, str]]) -> Iterator[tuple[str, bool]]:
    for name, kind, rest in attributes:
        if kind.lower() == "date" and (first := re.match(r"\s*[\"']?(?:E+,? )?(d|M|yy(?!y))", rest)):
            if first[1] == "yy":
                raise ReadError(
                    f"The dates of {quoted(_name(name))} start with a short year. Write it in full."
                )
            yield _name(name), first[1] == "d"


def _name(declared: str) -> str:
    return " ".join(_unquoted(declared).split())


def _unquoted(text: str) -> str:
    return re.sub(r"\\(['\"\\%])", r"\1", text[1:-1]) if text[0] in "'\"" else text


def _in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _orange_in_three_lines(text: bytes) -> tuple[Delimited, Declared] | None:
    """Read a header whose lines hold the names, their types, and their roles."""
    top = re.match(rb"([^\n]*)\n([^\n]*)\n([^\n]*)\n", text)
    if top is None:
        return None
    separator = "\t" if b"\t" in top[1] else ","
    names, types, roles = (_cells(line.decode(), separator) for line in top.groups())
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
    return _orange(Delimited(b"\n\n" + top[1] + b"\n" + text[top.end() :], separator), 3, names, types, flags)


def _orange_in_one_line(text: bytes) -> tuple[Delimited, Declared] | None:
    """Read a header in which letters before each name give its type, as a capital, and its role."""
    end = text.find(b"\n")
    header = text[: max(end, 0)].decode()
    if not _ORANGE_FLAGS.search(header):
        return None
    separator, plain = "\t" if "\t" in header else ",", _ORANGE_FLAGS.sub("", header)
    letters = [found[1] if (found := _ORANGE_FLAGS.match(cell)) else "" for cell in header.split(separator)]
    types = [each.strip("cmiw").lower() for each in letters]
    flags = [each.strip("CDTS").split() for each in letters]
    return _orange(
        Delimited(plain.encode() + text[end:], separator), 1, _cells(plain, separator), types, flags
    )


def _orange(
    table: Delimited, header_row: int, names: list[str], types: list[str], flags: list[list[str]]
) -> tuple[Delimited, Declared]:
    roles, type_of = dict(zip(names, flags, strict=False)), dict(zip(names, types, strict=False))
    texts = [name for name, kind in type_of.items() if kind in ("s", "string", "text")]
    declared = Declared(
        "Orange",
        header_row,
        {name: _ORANGE_KINDS.get(kind, "category") for name, kind in type_of.items() if kind},
        target=next((name for name in roles if {"class", "c"}.intersection(roles[name])), None),
        unused=tuple(
            name for name in names if name in texts or _ORANGE_UNUSED.intersection(roles.get(name, ()))
        ),
    )
    return replace(table, text=_ORANGE_BLANK.sub(b"?", table.text)), declared


def _cells(line: str, separator: str) -> list[str]:
    return [" ".join(cell.split()).strip('"') for cell in line.split(separator)]
