"""A trace in a notebook, as the same player."""

from dataclasses import dataclass

from cartcore.errors import DataError
from cartcore.trace import Trace

from .display.markup import el, written
from .exports.player import player_html


@dataclass(frozen=True, repr=False)
class NotebookPlayer:
    """Jupyter shows it when it is the last value of a cell, or is passed to `display`."""

    title: str
    page: str
    height: int

    def _repr_html_(self) -> str:
        # A frame of its own keeps the player's keys, styles and Plotly apart from the notebook's.
        return written(
            el(
                "iframe",
                title=self.title,
                sandbox="allow-scripts",
                allow="fullscreen *",
                style=f"width:100%;height:{self.height}px;border:0",
                srcdoc=self.page,
            )
        )

    def __repr__(self) -> str:
        return f"<CART Stepper: {self.title}. The player shows in a trusted notebook.>"


def notebook_player(trace: Trace, title: str | None, height: int) -> NotebookPlayer:
    if not isinstance(trace, Trace):
        raise DataError(
            f"Expected a Trace, not {type(trace).__name__}. Make one with cartcore.Trace(data, settings)."
        )
    title = title or f"Predicting {trace.data.target}"
    return NotebookPlayer(title, player_html(trace, title), height)
