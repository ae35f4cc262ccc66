"""The `cartstep` command."""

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
        arguments.run(arguments)
        sys.stdout.flush()
    except CartError as error:
        tell(f"cartstep: {error}")
        return BAD_INPUT
    except BrokenPipeError:  # as under `| head`; Python would complain once more as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0
