"""The steps of a model's growth."""

from typing import Any

from ..dataset import Dataset
from ..trace import Trace
from .builder import ReplayBuilder
from .model import Model, read_model
from .rows import model_dataset


class Replay(Trace):
    """A Trace whose tree is a model's. `differences` has the nodes where we would have done otherwise."""

    def __init__(self, model: Model, data: Dataset) -> None:
        builder = ReplayBuilder(model, data)
        self._follow(builder, None)
        self.model, self.differences = model, builder.differences

    @property
    def is_whole(self) -> bool:
        return len(self.tree.nodes) == len(self.model.rows)

    def __reduce__(self) -> tuple[Any, ...]:
        return Replay, (self.model, self.data)


def replay(model: Any, X: Any, y: Any, max_depth: int | None = None) -> Replay:  # noqa: N803
    """The search behind a fitted scikit-learn tree. X and y must be the rows that it was fitted on.

    With `max_depth`, only the top of the model is replayed, and the tree ends there.
    """
    fitted = read_model(model)
    return Replay(fitted if max_depth is None else fitted.down_to(max_depth), model_dataset(fitted, X, y))
