"""The steps of a model's growth."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

import numpy as np

from ..dataset import Dataset
from ..errors import DataError
from ..trace import Trace
from .builder import ReplayBuilder
from .fitted import tree_and_rows
from .members import Which, other_causes
from .model import Model
from .wrappers import unwrap

ON_BLANKS = (
    " If you did, the cause may be X's blanks, with which scikit-learn 1.6 can miscount its own rows. "
    "Fit it in a pipeline, after a SimpleImputer."
)


class Replay(Trace):
    """A Trace whose tree is a model's. `differences` has the nodes where we would have done otherwise."""

    def __init__(self, model: Model, data: Dataset) -> None:
        builder = ReplayBuilder(model, data)
        self._follow(builder, None)
        self.model, self.differences = model, builder.numbered_differences()

    @property
    def is_whole(self) -> bool:
        return len(self.tree.nodes) == len(self.model.rows)

    @cached_property
    def leaf_steps(self) -> dict[int, float]:
        """Return what a boosted model puts in each of our leaves in place of its mean, if it does so."""
        ids, steps = {0: 0}, self.model.leaf_steps
        for node in self.tree.nodes if steps else ():
            ids.update(zip(node.children, self.model.yes_and_no(ids[node.id]), strict=False))
        return {node: steps[at] for node, at in ids.items() if at in steps}

    def __reduce__(self) -> tuple[Any, ...]:
        return Replay, (self.model, self.data)


def replay(
    model: Any,
    X: Any,  # noqa: N803
    y: Any,
    max_depth: int | Callable[[Model], int | None] | None = None,
    *,
    feature_names: Iterable[object] | None = None,
    class_names: Iterable[object] | bool | None = None,
    tree: Which = None,
) -> Replay:
    """Return the search behind a fitted scikit-learn tree. X and y must be its training rows.

    The tree may be inside a grid search or a pipeline, and `tree` picks one of a forest or a boosted model.
    With `max_depth`, which may be a function of the tree, only the top is replayed, and the tree ends there.
    """
    found = unwrap(model)
    try:
        fitted, data = tree_and_rows(found, X, y, feature_names, class_names, tree)
    except DataError as error:
        raise DataError(f"{error}{other_causes(found.estimator)}") from error.__cause__
    depth = max_depth(fitted) if callable(max_depth) else max_depth
    try:
        return Replay(fitted if depth is None else fitted.down_to(depth), data)
    except DataError as error:
        has_blanks = any(np.isnan(feature.values).any() for feature in data.features)
        raise DataError(f"{error}{other_causes(found.estimator)}{ON_BLANKS if has_blanks else ''}") from None
