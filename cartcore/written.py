"""How a file wrote a column. A tree keeps this, so that the code it exports can read the same text."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

import pandas as pd

_KEY = "cartcore.written"


@dataclass(frozen=True)
class Written:
    decimal: str = "."
    unit: str = ""  # text that was taken off the numbers without changing their size, such as kg or %
    blanks: tuple[str, ...] = ()  # the texts that were read as blanks, such as NA or -999
    merges: Mapping[str, str] = field(default_factory=dict)  # another spelling -> its level


def attach_written(frame: pd.DataFrame, columns: Mapping[str, Written]) -> None:
    """Stored as one string, because pandas copies `attrs` at every step and saves them as JSON."""
    frame.attrs[_KEY] = json.dumps(
        {name: asdict(each) for name, each in columns.items() if each != Written()}
    )


def written_in(frame: pd.DataFrame) -> dict[str, Written]:
    """Only the columns that were not written in the plain way."""
    stored: dict[str, dict[str, Any]] = json.loads(frame.attrs.get(_KEY, "{}"))
    for fields in stored.values():
        fields["blanks"] = tuple(fields["blanks"])
    return {name: Written(**fields) for name, fields in stored.items()}
