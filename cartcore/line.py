"""Ordinary least squares on one column, to set beside a regression tree."""

from dataclasses import dataclass

import numpy as np

from .dataset import Dataset, require_columns
from .errors import DataError
from .evaluate import RegressionMetrics
from .features import Floats
from .rules import Rule, Split


@dataclass(frozen=True, eq=False)
class StraightLine:
    intercept: float
    slope: float
    fit: RegressionMetrics

    def at(self, x: float) -> float:
        return self.intercept + self.slope * x


def line_on_feature(data: Dataset, name: str) -> StraightLine:
    """Return the straight line with the least RSS."""
    require_columns([name], data.columns)
    feature = data.columns[name]
    if feature.kind == "category" or np.isnan(feature.values).any():
        raise DataError(f'A straight line needs a number in every row of "{name}".')
    return _least_squares(feature.values, data)


def line_on_split(data: Dataset, rule: Rule) -> StraightLine:
    """Regress on a column that is 0 on the yes side and 1 on the no side. The RSS is the split's."""
    require_columns([rule.feature], data.columns)
    yes, _ = Split(rule).route(data.columns, np.arange(len(data)))
    return _least_squares(np.where(yes, 0.0, 1.0), data)


def _least_squares(x: Floats, data: Dataset) -> StraightLine:
    if data.classes:
        raise DataError(f'A straight line needs a numeric target, and "{data.target}" holds classes.')
    across, y = x - x.mean(), data.y
    slope = float(across @ (y - y.mean()) / (across @ across)) if np.ptp(x) else 0.0
    return StraightLine(
        float(y.mean() - slope * x.mean()), slope, RegressionMetrics(y, y.mean() + slope * across)
    )
