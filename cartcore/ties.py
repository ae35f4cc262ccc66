"""The one rule for ties: two figures are equal if rounding alone could explain the gap between them."""

import numpy as np

from .features import Bools, Floats, Ints

RELATIVE_TOLERANCE = 1e-11


def highest_tie(cost: Floats | float, tolerance: Floats | float) -> Floats:
    """Return the highest cost that still ties with this one."""
    return np.asarray(cost + tolerance)


def as_low_as(cost: Floats | float, other: Floats | float, tolerance: Floats | float) -> Bools:
    """Say whether `cost` is lower than `other`, or ties with it."""
    return np.less_equal(cost, highest_tie(other, tolerance))


def tied(cost: Floats | float, other: Floats | float, tolerance: Floats | float) -> Bools:
    return as_low_as(cost, other, tolerance) & as_low_as(other, cost, tolerance)


def first_best(costs: Floats, tolerance: Floats | float) -> Ints:
    """Along the last axis, find the first cost that ties with the lowest."""
    # With one axis, argmin finds the lowest several times sooner than min does.
    lowest = costs.item(costs.argmin()) if costs.ndim == 1 else np.minimum.reduce(costs, -1, keepdims=True)
    first: Ints = as_low_as(costs, lowest, tolerance).argmax(axis=-1)
    return first
