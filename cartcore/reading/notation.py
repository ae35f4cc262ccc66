"""How one column was written, so that other rows can be read in the same way."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..text import exact_text
from .numbers import is_currency
from .options import Kind


@dataclass(frozen=True)
class Notation:
    """Every cell is first trimmed and normalised (`cells.tidy`), and those in `cells.BLANKS` are blank."""

    kind: Kind
    decimal: str | None = None  # "." or ","; the other may part thousands. None if the file did not show it
    unit: str = ""  # taken off the numbers with no scaling: "12 kg" was read as 12, and "75%" as 75
    largest: float = 0.0  # the size of the largest number, which tells shares from percentages
    day_first: bool | None = None  # None if no date was written like 01/02/2024
    blanks: frozenset[str] = frozenset()  # other cells that were read as blanks, such as NA and strays
    blank_numbers: tuple[float, ...] = ()  # such as -999, however it is written
    spellings: Mapping[str, str] = field(default_factory=dict)  # a cell -> the level that it was read as
    like_codes: bool = False  # numbers such as 01, or both 1.1 and 1.10, which may be names

    def written(self, number: float) -> str:
        """A number as this column writes it."""
        digits = exact_text(number).replace(".", self.decimal or ".")
        if is_currency(self.unit):
            return self.unit + digits
        return digits + self.unit if self.unit in ("", "%") else f"{digits} {self.unit}"
