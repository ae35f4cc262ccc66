"""Gradient boosting: each small tree is grown on what the trees before it still get wrong.

A row's *score* is the start, plus the rate times each tree's answer. For a number, the score is the
prediction. For two classes, it is the log-odds of the second class.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import limits
from .criteria.base import Targets
from .dataset import Dataset, as_labels, require_classes, require_dataset, target_name
from .errors import DataError, SettingsError
from .features import Floats, Ints
from .grow import fit
from .progress import Progress
from .sampling import require_whole
from .settings import Settings
from .trace import Trace
from .tree import Rows, Tree
from .votes import error_of, losses, member_position, read_for

USUAL_DEPTH = 3
LEAST_CURVATURE = 1e-150  # a leaf whose rows are surer than this takes no step


@dataclass(frozen=True, eq=False)
class Boosted:
    """Its score is `start` plus `rate` times the sum of the `members`, which all predict numbers."""

    data: Dataset = field(repr=False)
    settings: Settings
    rate: float
    start: float
    members: tuple[Tree, ...] = field(default=(), repr=False)

    def trace(self, tree: int, progress: Progress | None = None) -> Trace:
        """Grow a member again, on its residuals, so that every step can be seen."""
        total = Sum(self, len(self.data))
        for member in self.members[: member_position(tree, len(self.members))]:
            total.add(member.answers(self.data.columns, len(self.data)))
        return Trace(_with_residuals(self.data, total), self.settings, None, progress)

    def predict(self, frame: Rows) -> NDArray[Any]:
        """Return the number, or the likelier class. Of equals, the first class wins."""
        return as_labels(self._sum(frame).predictions, self.data.classes)

    def predict_proba(self, frame: Rows) -> Floats:
        """Return the chance of each of the two classes, for each row."""
        require_classes(self.data.target, self.data.classes)
        scores = self._sum(frame).scores
        return np.column_stack([_chance(-scores), _chance(scores)])

    def _sum(self, frame: Rows) -> "Sum":
        columns = read_for(self.members, frame)
        total = Sum(self, len(frame))
        for member in self.members:
            total.add(member.answers(columns, len(frame)))
        return total


class Sum:
    """This is the sum so far, for `size` rows."""

    def __init__(self, model: Boosted, size: int) -> None:
        self.rate, self.classes = model.rate, len(model.data.classes)
        self.scores = np.full(size, model.start)

    def add(self, answers: Floats) -> None:
        """Add one tree's answer for each row."""
        self.scores = self.scores + self.rate * answers

    @property
    def expected(self) -> Floats:
        """Each row gets its number, or its chance of being in the second class."""
        return _chance(self.scores) if self.classes else self.scores

    @property
    def predictions(self) -> Floats:
        """Each row gets its number, or the position of its likelier class."""
        return (self.scores > 0).astype(np.float64) if self.classes else self.scores

    def residuals(self, y: Targets) -> Floats:
        return np.asarray(y - self.expected)

    def error(self, y: Targets) -> float:
        """Return the share of the rows that are wrong, or the RMSE."""
        return error_of(losses(self.predictions, y, self.classes), self.classes)

    def log_loss(self, y: Targets) -> float:
        """Return the mean of -ln(the chance that is given to the right class)."""
        return float(np.logaddexp(0, np.where(y, -self.scores, self.scores)).mean())


def boost(
    data: Dataset,
    settings: Settings | None = None,
    trees: int = 100,
    rate: float = 0.1,
    progress: Progress | None = None,
) -> Boosted:
    """Lower the squared error of a number, or the log loss of two classes. The usual depth is 3."""
    model = before_boosting(data, settings, rate)
    require_whole("trees", trees, least=1)
    limits.check_trees(trees, len(data))
    members = []
    for member in islice(boosted_trees(model), trees):
        members.append(member)
        if progress:
            progress(len(members) / trees)
    return replace(model, members=tuple(members))


def boosted_trees(model: Boosted) -> Iterator[Tree]:
    """Yield a model's trees from the first, without end. This is the algorithm."""
    data = model.data
    total = Sum(model, len(data))
    while True:
        tree = fit(
            _with_residuals(data, total, "log-odds step" if data.classes else "residual"), model.settings
        )
        leaves = tree.apply(data.columns, len(data))
        if data.classes:
            tree = _with_newton_steps(tree, leaves, total.residuals(data.y), total.expected)
        total.add(tree.values[leaves])
        yield tree


def before_boosting(data: Dataset, settings: Settings | None, rate: float) -> Boosted:
    """Return the model with no trees yet. It gives every row the mean, or the log-odds of the whole table."""
    require_dataset(data)
    if isinstance(rate, bool) or not isinstance(rate, Real) or not 0 < rate <= 1:
        raise SettingsError(f"The rate must be above 0 and at most 1, not {rate!r}.")
    settings = Settings(max_depth=USUAL_DEPTH) if settings is None else _checked(settings)
    mean = float(data.y.mean())
    if not data.classes:
        return Boosted(data, settings, float(rate), mean)
    if len(data.classes) > 2:
        raise DataError(
            f'Boosting here predicts a number or two classes, but "{data.target}" has {len(data.classes)} '
            "classes. Use a random forest, or choose another target."
        )
    if mean in (0, 1):
        raise DataError(f'Boosting needs rows of both classes of "{data.target}", but these have only one.')
    return Boosted(data, settings, float(rate), math.log(mean / (1 - mean)))


def _checked(settings: Settings) -> Settings:
    if not isinstance(settings, Settings):
        raise SettingsError(f"Expected Settings(...), not {type(settings).__name__}.")
    if settings.criterion not in (None, "squared_error"):
        raise SettingsError("Boosting grows each tree on residuals, by squared error. Leave criterion out.")
    if settings.class_weight is not None:
        raise SettingsError("Boosting counts every row once. Leave class_weight out.")
    return settings


def _with_residuals(data: Dataset, total: Sum, name: str = "residual") -> Dataset:
    target = target_name(name, list(data.columns))
    return replace(data, target=target, task="regression", y=total.residuals(data.y), classes=())


def _with_newton_steps(tree: Tree, leaves: Ints, residuals: Floats, chances: Floats) -> Tree:
    """Residuals are chances, but scores are log-odds. So a node answers Σ residual ÷ Σ p(1 - p)."""
    parents = tree.arrays.parent.tolist()
    slopes = np.bincount(leaves, residuals, len(parents))
    curvatures = np.bincount(leaves, chances * (1 - chances), len(parents))
    for node in reversed(range(1, len(parents))):
        slopes[parents[node]] += slopes[node]
        curvatures[parents[node]] += curvatures[node]
    return tree.with_values(slopes / np.where(curvatures < LEAST_CURVATURE, np.inf, curvatures))


def _chance(log_odds: Floats) -> Floats:
    return np.asarray(np.exp(-np.logaddexp(0, -log_odds)))
