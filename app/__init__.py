"""The app and the `cartstep` command: they present what `cartcore` computes."""

from typing import TYPE_CHECKING, Any, overload

if TYPE_CHECKING:
    from cartcore import Dataset, Trace, Tree

    from .notebook import NotebookPicture, NotebookPlayer


@overload
def show(trace: "Trace | Dataset", title: str | None = None, height: int = 720) -> "NotebookPlayer": ...
@overload
def show(trace: "Tree", title: str | None = None, height: int = 720) -> "NotebookPicture": ...
@overload
def show(trace: object, X: Any, y: Any, title: str | None = None, height: int = 720) -> "NotebookPlayer": ...  # noqa: N803
def show(trace: object, *arguments: Any, **named: Any) -> "NotebookPlayer | NotebookPicture":
    """End a notebook's cell with one of these. Each also takes a `title`, and a `height` in pixels.

    show(trace)        the player
    show(dataset)      the player, to the depth at which the app starts such a table
    show(model, X, y)  the player, replaying a scikit-learn tree that was fitted on X and y
    show(tree)         a picture, since a tree holds no rows to search
    """
    from . import notebook  # only now, so that `import cartapp` stays quick

    if isinstance(trace, notebook.OurOwn):
        return notebook.show_our_own(trace, *arguments, **named)
    return notebook.show_model(trace, *arguments, **named)
