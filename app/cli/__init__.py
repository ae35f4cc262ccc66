"""The `cartstep` command."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence

from cartcore.errors import CartError

from .arguments import parse
from .output import tell

BAD_INPUT, INTERRUPTED = 2, 130


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe or a file gets UTF-8 whatever the locale. A console keeps its own, and never fails on it.
            stream.reconfigure(
                encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace"
            )
    try:
        arguments = parse(sys.argv[1:] if argv is None else argv)
        if "source" in arguments:
            gc.set_threshold(100_000)  # frequent garbage collection slows the growth of a large tree
        arguments.run(arguments)
        sys.stdout.flush()
    except CartError as error:
        tell(f"cartstep: {error}")
        return BAD_INPUT
    except OSError as error:
        if not _is_closed_pipe(error):
            raise
        # Python would flush the output as it exits, and complain once more.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _is_closed_pipe(error: OSError) -> bool:
    """A pipe closes under `| head`. Windows reports that as an invalid argument, with no file name."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or on_windows
