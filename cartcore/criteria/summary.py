"""What there is to say about the targets of a node."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Arrays
from ..features import Bools, Floats, Ints
from ..record import Record


class Summary(Record, frozen=True):
    """This describes the targets of some rows."""

    rows: int
    weight: float  # the rows, each counted at its class's weight
    cost: float
    impurity: float
    value: float  # the mean, the median, or the position of the heaviest class
    pure: bool
    counts: tuple[int, ...] = ()  # rows of each class
    masses: tuple[float, ...] = ()  # the same, weighted

    @property
    def shares(self) -> tuple[float, ...]:
        """Each class's share of the weight."""
        return tuple(mass / self.weight for mass in self.masses)


class SummaryArrays(Arrays, frozen=True):
    """These are the summaries of many nodes. `counts` and `masses` have a column for each class."""

    rows: Ints
    weight: Floats
    cost: Floats
    value: Floats
    pure: Bools
    counts: Ints
    masses: Floats

    @classmethod
    def of(cls, summaries: Sequence[Summary]) -> "SummaryArrays":
        kinds = np.int64, np.float64, np.float64, np.float64, bool, np.int64, np.float64
        fields = zip(cls.__struct_fields__, kinds, strict=True)
        return cls(*[np.array([getattr(each, name) for each in summaries], kind) for name, kind in fields])

    @classmethod
    def of_numbers(cls, rows: Ints, cost: Floats, value: Floats, pure: Bools) -> "SummaryArrays":
        no_classes = np.empty((len(rows), 0), dtype=np.int32), np.empty((len(rows), 0))
        return cls(rows, rows.astype(np.float64), cost, value, pure, *no_classes)

    @property
    def has_classes(self) -> bool:
        return bool(self.counts.shape[1])

    @property
    def impurity(self) -> Floats:
        return self.cost / self.weight if self.has_classes else self.cost

    def summary(self, at: int) -> Summary:
        rows, cost, value, pure = (
            self.rows.item(at),
            self.cost.item(at),
            self.value.item(at),
            self.pure.item(at),
        )
        if not self.has_classes:
            return Summary(rows, rows, cost, cost, value, pure)
        weight, counts, masses = self.weight.item(at), self.counts[at].tolist(), self.masses[at].tolist()
        return Summary(rows, weight, cost, cost / weight, int(value), pure, tuple(counts), tuple(masses))
