"""Many things of one kind, kept as one array for each of their fields."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from msgspec.structs import astuple

from .features import Ints
from .record import Record


class Arrays(Record, frozen=True, eq=False):
    """Each field is an array, or other `Arrays`, with one item for each thing. Indexing acts on them all."""

    def __len__(self) -> int:
        return len(getattr(self, self.__struct_fields__[0]))

    def __getitem__(self, items: Ints | slice) -> Self:
        if isinstance(items, slice):
            return type(self)(*[field[items] for field in astuple(self)])
        return self.take(items)

    def take(self, items: Ints, axis: int = 0) -> Self:
        return type(self)(*[field.take(items, axis) for field in astuple(self)])

    def __setitem__(self, items: Any, other: Self) -> None:
        for field, new in zip(astuple(self), astuple(other), strict=True):
            field[items] = new

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        """Return the things of all the parts, one part after another."""
        if len(parts) == 1:
            return parts[0]
        fields = zip(*map(astuple, parts), strict=True)
        return cls(*[_joined(pieces) for pieces in fields])

    def with_room(self, size: int) -> Self:
        """Return a copy with `size` things. The new ones are all zeros."""
        return type(self)(*[_with_room(field, size) for field in astuple(self)])


def _joined(pieces: Sequence[Any]) -> Any:
    return pieces[0].joined(pieces) if isinstance(pieces[0], Arrays) else np.concatenate(pieces)


def _with_room(field: Any, size: int) -> Any:
    if isinstance(field, Arrays):
        return field.with_room(size)
    larger = np.zeros((size, *field.shape[1:]), field.dtype)
    larger[: len(field)] = field
    return larger
