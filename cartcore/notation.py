"""A tree keeps how its file wrote each column, so that new rows are read alike."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

import pandas as pd

_KEY = "cartcore.written"


@dataclass(frozen=True)
class Notation:
    decimal: str = "."
    unit: str = ""  # text that was taken off the numbers without changing their size, such as kg or %
    blanks: tuple[str, ...] = ()  # the texts that were read as blanks, such as NA
    blank_numbers: tuple[float, ...] = ()  # the numbers that were, such as -999
    merges: Mapping[str, str] = field(default_factory=dict)  # another spelling -> its level
    decimal_shown: bool = False  # false if nothing in the file showed the mark, so that it is only a default
    day_first: bool | None = None  # None if no date was written like 01/02/2024
    like_codes: str = ""  # why the numbers may be names, as in: codes such as "01"
    example: str = ""  # a cell that is no plain number, ISO date or usual blank, if there is one


def attach_notations(frame: pd.DataFrame, columns: Mapping[str, Notation]) -> None:
    """Store the columns' notations as one string, since pandas copies `attrs` at every step."""
    frame.attrs[_KEY] = json.dumps(
        {name: asdict(each) for name, each in columns.items() if each != Notation()}
    )


def notations_in(frame: pd.DataFrame) -> dict[str, Notation]:
    """Return the notation of each column that was not written in the plain way."""
    stored: dict[str, dict[str, Any]] = json.loads(frame.attrs.get(_KEY, "{}"))
    for fields in stored.values():
        fields.update(blanks=tuple(fields["blanks"]), blank_numbers=tuple(fields.get("blank_numbers", ())))
    return {name: Notation(**fields) for name, fields in stored.items()}
