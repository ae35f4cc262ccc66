"""The steps of a model's growth."""

from typing import Any

from ..dataset import Dataset
from ..progress import Progress
from ..trace import Trace
from .builder import ReplayBuilder
from .model import Model, read_model
from .rows import model_dataset


class Replay(Trace):
    """A Trace whose tree is a model's. `differences` has the nodes where we would have done otherwise."""

    def __init__(self, model: Model, data: Dataset, progress: Progress | None = None) -> None:
        builder = ReplayBuilder(model, data)
        self._follow(builder, progress)
        self.model, self.differences = model, builder.differences

    def __reduce__(self) -> tuple[Any, ...]:
        return Replay, (self.model, self.data)


def replay(model: Any, X: Any, y: Any, progress: Progress | None = None) -> Replay:  # noqa: N803
    """The search behind a fitted scikit-learn tree. X and y must be the rows that it was fitted on."""
    fitted = read_model(model)
    return Replay(fitted, model_dataset(fitted, X, y), progress)
