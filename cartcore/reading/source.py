"""This module turns a path or an upload into UTF-8 text with plain line ends."""

import codecs
import re
from os import PathLike
from pathlib import Path

from turbohtml.detect import Detection, detect

from .. import limits
from ..errors import ReadError

# Excel saves a CSV file in one of these. Each has the detector's name, and then Python's.
_ENCODINGS = {
    "utf-8": "utf-8", "utf-8-sig": "utf-8-sig", "utf-16le": "utf-16", "utf-16be": "utf-16",
    "shift_jis": "cp932", "gbk": "gb18030", "big5": "big5hkscs", "euc-kr": "cp949", "windows-874": "cp874",
    **{f"windows-{page}": f"cp{page}" for page in range(1250, 1258)},
}  # fmt: skip
WHAT_TO_DO = "Save the table as CSV or .xlsx."
_MARKUP = re.compile(rb'\s*(<\?xml|<!doctype|<html|<table|<svg|\{\\rtf|(\[\s*)?\{\s*")', re.IGNORECASE)
# Files that people bring and that we do not read, each with the bytes that it starts with.
_OTHER_FILES = {
    "an SPSS file": rb"\$FL[23]@",
    "a Stata file": rb"<stata_dta>|[\x6e-\x73][\x01\x02]\x01",
    "a SAS file": rb"\0{12}\xc2\xea|HEADER RECORD\*",
    "one of R's data files": rb"RD[AX][23]\n[AX]\n|X\n\0\0\0",
    "a Parquet file": rb"PAR1\x15",
    "a Feather file": rb"ARROW1\0",
    "a database": rb"SQLite format 3\0",
    "a PDF file": rb"%PDF-",
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyphei",
    "compressed, as .gz and .RData files are": rb"\x1f\x8b|BZh[1-9]1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf",
}
_WORD = re.compile(rb"[@-\xff]+")
# The bytes of £, ¥ and m³ are also Polish letters. In a sample they give way to °, which is a sign in both.
_UNIT = re.compile(rb"[\xa3\xa5][km]?|[cdkm]?m\xb3")
_CONTROL_CODE = re.compile(rb"[\x01-\x08\x0e-\x1f]")


def load(source: str | PathLike[str] | bytes) -> bytes:
    if not isinstance(source, str | PathLike | bytes):
        raise ReadError(f"Expected a path or a file's bytes, not {type(source).__name__}.")
    if not isinstance(source, bytes):
        try:
            path = Path(source)
            limits.check_bytes(path.stat().st_size)
            with path.open("rb") as file:
                source = file.read(limits.MAX_BYTES + 1)  # a pipe has no size to check
        except OSError as error:
            raise ReadError(f'Cannot open "{path}": {error.strerror}. Check the path.') from None
    limits.check_bytes(len(source))
    return source


def to_utf8(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """Return the file's text as UTF-8, and the encoding that it was in."""
    for what, start in _OTHER_FILES.items():
        if re.match(start, data, re.DOTALL):
            raise ReadError(f"The file is {what}, so it cannot be read as a table. {WHAT_TO_DO}")
    if encoding is None and data.isascii():
        encoding = "ascii"
    elif encoding is None:
        found = detect(_sample(data), Detection(allowed=frozenset(_ENCODINGS))).encoding
        encoding = _ENCODINGS[(found or "windows-1252").lower()]
    if not encoding.lower().startswith("utf") and _is_binary(data[:2000]):
        raise ReadError(f"The file is not text, unless its encoding is set to UTF-16. {WHAT_TO_DO}")
    try:
        encoding = codecs.lookup(encoding).name
        decoded = data.decode(encoding)
        text = data if encoding in ("ascii", "utf-8", "utf-8-sig") else decoded.encode()
    except UnicodeError:
        raise ReadError(f"The file is not {encoding} text. Set its encoding, or save it as UTF-8.") from None
    except (LookupError, ValueError):
        raise ReadError(f'There is no encoding "{encoding}". Try utf-8, cp1252 or utf-16.') from None
    text = text.removeprefix(codecs.BOM_UTF8).replace(b"\0", b"")
    if _MARKUP.match(text):
        raise ReadError(f"The file holds JSON, HTML or other markup, not a plain table. {WHAT_TO_DO}")
    if b"\r" in text:
        text = text.replace(b"\r\r\n", b"\n")  # a common slip of programs on Windows
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text, encoding


def _sample(data: bytes) -> bytes:
    """Return the distinct words that are not ASCII, from the first 2 MB or so that have any.

    The detector judges prose. A level that is repeated in every row would outvote the other words.
    """
    size = limits.MEGABYTE
    start = next(start for start in range(0, len(data), size) if not data[start : start + size].isascii())
    end = data.find(b"\n", start + 2 * size) + 1 or len(data)
    words = dict.fromkeys(_WORD.findall(data[data.rfind(b"\n", 0, start) + 1 : end].replace(b"\0", b"")))
    return b"".join(
        b"\xb0 " if _UNIT.fullmatch(word) else word + b" " for word in words if not word.isascii()
    )


def _is_binary(top: bytes) -> bool:
    """Say whether the bytes are not text. Text may have a stray control code or zeros, but not both."""
    return len(_CONTROL_CODE.findall(top)) > (0 if b"\0" in top else 2 + len(top) / 50)
