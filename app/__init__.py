"""The app and the `cartstep` command: they present what `cartcore` computes."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, overload

if TYPE_CHECKING:
    from cartcore import Dataset, Trace, Tree
    from cartcore.boosting import Boosted
    from cartcore.forest import Forest

    from .notebook import NotebookPicture, NotebookPlayer, Shown


@overload
def show(trace: "Trace | Dataset", title: str | None = None, height: int = 720) -> "NotebookPlayer": ...
@overload
def show(
    trace: "Forest | Boosted", title: str | None = None, height: int = 720, *, tree: int = 0
) -> "NotebookPlayer": ...
@overload
def show(trace: "Tree", title: str | None = None, height: int = 720) -> "NotebookPicture": ...
@overload
def show(
    trace: object,
    X: Any,  # noqa: N803
    y: Any,
    title: str | None = None,
    height: int = 720,
    *,
    feature_names: Iterable[object] | None = None,
    class_names: Iterable[object] | bool | None = None,
    max_depth: int | None = None,
    tree: int | tuple[int, int] | None = None,
) -> "NotebookPlayer": ...
def show(trace: object, *arguments: Any, **named: Any) -> "Shown":
    """End a notebook's cell with one of these, or call its `save("tree.svg")` or `save("tree.html")`.

    show(trace)        the player
    show(dataset)      the player, to the depth at which the app starts such a table
    show(forest)       the player, for one `tree` of our own forest or boosted model
    show(model, X, y)  the player, replaying a scikit-learn model that was fitted on X and y
    show(tree)         a picture, since a tree holds no rows to search

    Each takes a `title`, and a `height` in pixels. A model may be a tree, a pipeline, a grid search,
    a forest or a boosted model. It also takes `feature_names`, `class_names`, `max_depth` and `tree`.
    """
    from . import notebook  # only now, so that `import cartapp` stays quick

    if isinstance(trace, notebook.OurOwn):
        return notebook.show_our_own(trace, *arguments, **named)
    return notebook.show_model(trace, *arguments, **named)
