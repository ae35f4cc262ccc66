"""The base of the small, unchanging records that each split makes by the dozen."""

from typing import Any, Self

from msgspec import Struct, structs


class Record(Struct, frozen=True, gc=False):
    """This is like a frozen dataclass, but quicker to make, and skipped by the garbage collector.

    So a record must never lead back to itself, or its memory would not be freed.
    """

    def replace(self, **changes: Any) -> Self:
        """Return a copy with other values for these fields."""
        return structs.replace(self, **changes)
