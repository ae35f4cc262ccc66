"""Results go to standard output or a file; notes and errors go to standard error."""

import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from shutil import copyfileobj

from cartcore.errors import CartError
from cartcore.export.outline import one_line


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


def write(pieces: Iterable[str], path: Path | None) -> None:
    """A file is touched only once all of its text has been made."""
    if path is None or str(path) == "-":
        sys.stdout.writelines(piece.replace("\r\n", "\n") for piece in pieces)
        return
    try:
        with tempfile.TemporaryFile() as draft:
            draft.writelines(piece.encode() for piece in pieces)
            draft.seek(0)
            with path.open("wb") as file:
                copyfileobj(draft, file)
    except OSError as error:
        raise CartError(f'Cannot write "{path}": {error.strerror}.') from None
