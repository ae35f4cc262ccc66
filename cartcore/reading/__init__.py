"""The reader turns a file as people save it into a typed table, with a note on all that it did."""

from ..features import Kind
from .options import KINDS, NO_HEADER, SEPARATORS, ReadOptions
from .reader import read_table
from .table import ColumnFacts, Remedy, Stray, Table

__all__ = [
    "KINDS",
    "NO_HEADER",
    "SEPARATORS",
    "ColumnFacts",
    "Kind",
    "ReadOptions",
    "Remedy",
    "Stray",
    "Table",
    "read_table",
]
