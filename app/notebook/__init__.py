"""What a notebook shows for each thing that `cartapp.show` takes."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from cartcore.boosting import Boosted
from cartcore.dataset import Dataset
from cartcore.errors import DataError, SettingsError
from cartcore.events import Stop
from cartcore.forest import Forest
from cartcore.replay import Model, Replay, Which, member_note, replay, unwrap
from cartcore.text import counted
from cartcore.trace import Trace
from cartcore.tree import Tree
from cartcore.votes import member_position

from ..exports.svg import tree_svg
from ..session.workspace import implied_settings
from .outputs import NotebookPicture as NotebookPicture
from .outputs import NotebookPlayer as NotebookPlayer
from .outputs import Shown as Shown

OurOwn = Trace | Dataset | Tree | Forest | Boosted
MOST_NODES_DRAWN_UNASKED = 127
MOST_MODEL_NODES, MOST_TOP_NODES = 127, 63


def notebook_svg(tree: Tree) -> str | None:
    """Draw a tree that ends a cell. A large one reads better as text, which None asks for."""
    return tree_svg(tree) if len(tree.nodes) <= MOST_NODES_DRAWN_UNASKED else None


def show_our_own(
    subject: OurOwn,
    title: str | None = None,
    height: int = 720,
    *,
    tree: int | None = None,
    **for_a_model: object,
) -> Shown:
    _require_title(title)
    if name := next(iter(for_a_model), None):
        advice = " Grow it with Settings(max_depth=…)." if name == "max_depth" else ""
        raise SettingsError(f"show takes no {name}= for a {type(subject).__name__}.{advice}")
    if isinstance(subject, Forest | Boosted):
        at = member_position(tree, len(subject.members))
        trace, notes = subject.trace(at), [member_note(tree, at, len(subject.members))]
    elif tree is not None:
        raise SettingsError(f"A {type(subject).__name__} gives one tree. Leave out tree=.")
    elif isinstance(subject, Tree):
        return NotebookPicture(subject, title or "")
    elif isinstance(subject, Dataset):
        trace, notes = _grown(subject)
    else:
        trace, notes = subject, _notes_on(subject) if isinstance(subject, Replay) else []
    return NotebookPlayer(trace, title or f"Predicting {trace.data.target}", height, notes)


def _grown(data: Dataset) -> tuple[Trace, list[str]]:
    """Grow as deep as the app starts such a table, with a note if that cuts the tree short."""
    trace = Trace(data, implied_settings(data.frame))
    if not any(leaf.stop == Stop.MAX_DEPTH for leaf in trace.tree.leaves):
        return trace, []
    return trace, [f"Grown to depth {trace.tree.depth}. For other settings, show a Trace."]


def show_model(
    model: object,
    X: Any = None,  # noqa: N803
    y: Any = None,
    title: str | None = None,
    height: int = 720,
    *,
    feature_names: Iterable[object] | None = None,
    class_names: Iterable[object] | bool | None = None,
    max_depth: int | None = None,
    tree: Which = None,
) -> NotebookPlayer:
    if X is None or y is None or isinstance(X, str):
        raise DataError(
            f"Expected a Trace, a Tree or a Dataset, not {type(model).__name__} alone. "
            "For a fitted scikit-learn tree, pass its rows too: show(model, X, y)."
        )
    _require_title(title)
    depth = _depth_to_play if max_depth is None else max_depth
    trace = replay(model, X, y, depth, feature_names=feature_names, class_names=class_names, tree=tree)
    title = title or f"{type(unwrap(model).estimator).__name__}, predicting {trace.data.target}"
    return NotebookPlayer(trace, title, height, _notes_on(trace))


def _depth_to_play(model: Model) -> int | None:
    """Every step is drawn in advance, so of a large model only the top is played."""
    if len(model.depths) <= MOST_MODEL_NODES:
        return None
    first_left_out = np.sort(model.depths)[MOST_TOP_NODES]
    return int(first_left_out) - 1


def _notes_on(trace: Replay) -> list[str]:
    if trace.is_whole:
        return [*trace.data.notes]
    size = f"{counted(trace.model.leaves, 'leaf')} and depth {trace.model.depth}"
    top = f"The tree has {size}. This is its top, cut at max_depth={trace.tree.depth}, as a tree of its own."
    return [*trace.data.notes, top]


def _require_title(title: object) -> None:
    if not isinstance(title, str | None):
        raise SettingsError(
            f"The title must be text, not {type(title).__name__}. Only a scikit-learn tree takes X and y."
        )
