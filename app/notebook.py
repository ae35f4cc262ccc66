"""What a notebook shows: the same player, or a picture of a finished tree."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from cartcore.dataset import Dataset
from cartcore.errors import DataError, SettingsError
from cartcore.events import Stop
from cartcore.features import Ints
from cartcore.replay import Replay, replay
from cartcore.text import counted
from cartcore.trace import Trace
from cartcore.tree import Tree

from .display.markup import el, written
from .exports.player import player_html
from .exports.svg import tree_svg
from .session.workspace import implied_settings

OurOwn = Trace | Dataset | Tree
MOST_NODES_DRAWN_UNASKED = 127
MOST_MODEL_NODES, MOST_TOP_NODES = 127, 63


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


@dataclass(frozen=True, repr=False)
class NotebookPicture:
    tree: Tree
    svg: str

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return repr(self.tree)


def notebook_svg(tree: Tree) -> str | None:
    """For a tree that ends a cell. A large one reads better as text, which None asks for."""
    return tree_svg(tree) if len(tree.nodes) <= MOST_NODES_DRAWN_UNASKED else None


def show_our_own(
    subject: OurOwn, title: str | None = None, height: int = 720
) -> NotebookPlayer | NotebookPicture:
    _require_title(title)
    if isinstance(subject, Tree):
        return NotebookPicture(subject, tree_svg(subject, title or ""))
    trace, note = _grown(subject) if isinstance(subject, Dataset) else (subject, "")
    return _player(trace, title or f"Predicting {trace.data.target}", height, note)


def _grown(data: Dataset) -> tuple[Trace, str]:
    """As deep as the app starts such a table, with a note if that cuts the tree short."""
    trace = Trace(data, implied_settings(data.frame))
    if not any(leaf.stop == Stop.MAX_DEPTH for leaf in trace.tree.leaves):
        return trace, ""
    return trace, f"Grown to depth {trace.tree.depth}. For other settings, show a Trace."


def show_model(
    model: object,
    X: Any = None,  # noqa: N803
    y: Any = None,
    title: str | None = None,
    height: int = 720,
) -> NotebookPlayer:
    if X is None or y is None or isinstance(X, str):
        raise DataError(
            f"Expected a Trace, a Tree or a Dataset, not {type(model).__name__} alone. "
            "For a fitted scikit-learn tree, pass its rows too: show(model, X, y)."
        )
    _require_title(title)
    trace = replay(model, X, y, lambda fitted: _depth_to_play(fitted.depths))
    return _player(trace, title or f"{type(model).__name__}, predicting {trace.data.target}", height)


def _depth_to_play(depths: Ints) -> int | None:
    """Every step is drawn in advance, so of a large model only the top is played."""
    if len(depths) <= MOST_MODEL_NODES:
        return None
    first_left_out = np.sort(depths)[MOST_TOP_NODES]
    return int(first_left_out) - 1


def _player(trace: Trace, title: str, height: int, note: str = "") -> NotebookPlayer:
    if isinstance(trace, Replay) and not trace.is_whole:
        size = f"{counted(trace.model.leaves, 'leaf')} and depth {trace.model.depth}"
        note = (
            f"The model has {size}. This is its top, cut at depth {trace.tree.depth}, as a tree of its own."
        )
    return NotebookPlayer(title, player_html(trace, title, note), height)


def _require_title(title: object) -> None:
    if not isinstance(title, str | None):
        raise SettingsError(
            f"The title must be text, not {type(title).__name__}. Only a scikit-learn tree takes X and y."
        )
