"""The app and the `cartstep` command: they present what `cartcore` computes."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cartcore.trace import Trace

    from .notebook import NotebookPlayer


def show(trace: "Trace", title: str | None = None, height: int = 720) -> "NotebookPlayer":
    """The player for a notebook: end a cell with `cartapp.show(trace)`. `height` is in pixels."""
    from .notebook import notebook_player  # only now, so that `import cartapp` stays quick

    return notebook_player(trace, title, height)
