"""Seeded ways to set rows aside. Each class is shared out in proportion."""

from numbers import Integral, Real

import numpy as np

from .dataset import Dataset, require_dataset
from .errors import DataError, SettingsError
from .features import Ints


def hold_out(data: Dataset, share: float = 0.25, seed: int = 0) -> tuple[Dataset, Dataset]:
    """Return the training and the held-out rows, each in their first order. Every class stays in training."""
    require_dataset(data)
    if not isinstance(share, Real) or not 0 < share < 1:
        raise SettingsError(f"The share to hold out must be above 0 and below 1, not {share!r}.")
    order, sizes = _shuffled_by_class(data, seed)
    size = sizes.repeat(sizes)
    place = np.arange(len(data)) - (sizes.cumsum() - sizes).repeat(sizes)
    # Rows queue by how far through their class they stand, so any head of the queue is in proportion.
    spare = np.flatnonzero(place < size - 1)
    queue = order[spare[((place + 0.5) / size)[spare].argsort(kind="stable")]]
    if not len(queue):
        raise DataError("There are too few rows to hold any out. Add rows, or train on them all.")
    held = np.zeros(len(data), dtype=bool)
    held[queue[: max(1, round(share * len(data)))]] = True
    return data.take(np.flatnonzero(~held)), data.take(np.flatnonzero(held))


def deal_folds(data: Dataset, folds: int, seed: int) -> Ints:
    """Return each row's fold, from 0, dealt like cards. With fewer rows than folds, each row is its own."""
    require_whole("folds", folds, least=2)
    if len(data) < 2:
        raise DataError("Cross-validation needs at least 2 rows.")
    fold = np.empty(len(data), dtype=np.int64)
    fold[_shuffled_by_class(data, seed)[0]] = np.arange(len(data)) % min(folds, len(data))
    return fold


def seeded(seed: int) -> np.random.Generator:
    require_whole("seed", seed, least=0)
    return np.random.default_rng(seed)


def require_whole(name: str, value: object, least: int) -> None:
    if not isinstance(value, Integral) or int(value) < least:
        raise SettingsError(f"{name} must be a whole number, {least} or more, not {value!r}.")


def _shuffled_by_class(data: Dataset, seed: int) -> tuple[Ints, Ints]:
    """Return the rows, class by class in random order, and each class's size. Regression has one class."""
    order = seeded(seed).permutation(len(data))
    if not data.classes:
        return order, np.array([len(data)])
    return order[data.y[order].argsort(kind="stable")], np.bincount(data.y)
