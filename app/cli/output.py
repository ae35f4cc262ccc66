"""Results go to standard output or a file; notes and errors go to standard error."""

import codecs
import re
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from cartcore.errors import CartError
from cartcore.outline import one_line

_RETURN = re.compile(r"\r(?=\n)")
_CONTROL_CODES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def tell(*messages: str) -> None:
    for message in messages:
        print(one_line(message), file=sys.stderr)


def check_target(path: Path | None, *inputs: str) -> None:
    """Refuse before the work is done, not after."""
    if path is None or str(path) == "-":
        return
    if not path.parent.is_dir() or path.is_dir():
        raise CartError(f'Cannot write "{path}". Name a file in a folder that exists.')
    if path.exists() and any(Path(source).exists() and path.samefile(source) for source in inputs):
        raise CartError(f'"{path}" is an input, and would be lost. Write to another file.')


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    """Turns whatever goes wrong with the folder's files into a message."""
    try:
        if folder.exists() and not folder.is_dir():
            raise CartError(f'"{folder}" is a file. Name a folder.')
        yield
    except OSError as error:
        raise CartError(f'Cannot write "{error.filename}": {error.strerror}.') from None


def write(pieces: Iterable[str], path: Path | None, byte_order_mark: bool = False) -> None:
    """A file is replaced only once all of the new one has been written."""
    if path is None or str(path) == "-":
        unwanted = _CONTROL_CODES if sys.stdout.isatty() else _RETURN
        sys.stdout.writelines(unwanted.sub("", piece) for piece in pieces)
        return
    is_device = path.exists() and not path.is_file()
    draft = path if is_device else path.resolve().with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("wb") as file:
            if byte_order_mark:
                file.write(codecs.BOM_UTF8)
            file.writelines(piece.encode() for piece in pieces)
        if not is_device:
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path.resolve())
    except OSError as error:
        raise CartError(f'Cannot write "{path}": {error.strerror}.') from None
    finally:
        if not is_device:
            draft.unlink(missing_ok=True)
