"""From a path or an upload to UTF-8 text with plain line ends."""

import codecs
import re
from os import PathLike
from pathlib import Path

import chardet

from .. import limits
from ..errors import ReadError

# Unicode, and the code pages in which Excel saves a CSV file. Each of the others made the detector misread
# Western files that are mostly numbers, so those are only offered to the user.
GUESSED_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "cp1254", "cp1256", "gb18030", "cp949"),
)
OTHER_ENCODINGS = ("cp1250", "cp1251", "cp1253", "cp1255", "cp1257", "cp874", "cp932", "big5hkscs")
WHAT_TO_DO = "Save the table as CSV or .xlsx."
_MARKUP = re.compile(rb'\s*(<\?xml|<!doctype|<html|<table|<svg|\{\\rtf|(\[\s*)?\{\s*")', re.IGNORECASE)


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
    """The text, and the encoding that it was in."""
    if encoding is None:
        reach = 100_000 if data.isascii() else len(data)  # the only accent may be on the last line
        found = chardet.detect(data, include_encodings=GUESSED_ENCODINGS, max_bytes=reach)
        if found["encoding"] is None:
            what = "a picture" if str(found["mime_type"]).startswith("image/") else "not text"
            raise ReadError(f"The file is {what}, so it cannot be read as a table. {WHAT_TO_DO}")
        encoding = found["encoding"]
    try:
        encoding = codecs.lookup(encoding).name
        decoded = data.decode(encoding)
        text = data if encoding in ("ascii", "utf-8", "utf-8-sig") else decoded.encode()
    except UnicodeError:
        raise ReadError(f"The file is not {encoding} text. Set its encoding, or save it as UTF-8.") from None
    except (LookupError, ValueError):
        raise ReadError(f'There is no encoding "{encoding}". Try utf-8, cp1252 or utf-16.') from None
    text = text.removeprefix(codecs.BOM_UTF8)
    if _MARKUP.match(text):
        raise ReadError(f"The file holds JSON, HTML or other markup, not a plain table. {WHAT_TO_DO}")
    if b"\r" in text:
        text = text.replace(b"\r\r\n", b"\n")  # a common slip of programs on Windows
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text.replace(b"\0", b""), encoding
