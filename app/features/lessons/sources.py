"""The trees that a lesson's links name, grown from the examples or from the tables in its file."""

import time
from collections.abc import Callable, Hashable, Mapping
from typing import TypeVar

from cartcore.errors import CartError, LimitError

from ...cache import Cache
from ...display.markup import shortened
from ...player.priority import give_way
from ...session import links
from ...session.growth import Growth
from ...session.workspace import Choices
from .carried import opened
from .lesson import CarriedTable
from .lesson_file import MOST

T = TypeVar("T")
MOST_SECONDS = 120  # of work on one file


class Sources:
    """`work` may hold the results for an earlier state of the same lecture."""

    def __init__(self, tables: Mapping[str, CarriedTable], work: Cache | None = None) -> None:
        self.tables, self.work = tables, work or Cache(3 * MOST["steps"])
        self._deadline = time.thread_time() + MOST_SECONDS

    def check_time(self, _share: float = 0.0) -> None:
        """Also serves as the progress callback of any long work."""
        give_way()
        if time.thread_time() > self._deadline:
            raise LimitError(f"The lesson takes more than the limit of {MOST_SECONDS} seconds to work out.")

    def kept(self, query: links.Query, name: Hashable, make: Callable[[], T]) -> T:
        """Work that depends only on `name`, the query, and the table that the query names."""
        table = self.tables.get(query.get("data", [""])[-1])
        texts = tuple(sorted((key, tuple(values)) for key, values in query.items()))
        return self.work.get((name, texts, table and (repr(table), table.csv)), make)

    def growth(self, query: links.Query) -> Growth:
        query = {name: texts for name, texts in query.items() if links.is_choice(name)}
        return self.kept(query, "growth", lambda: Growth(self._choices(query), self.check_time))

    def _choices(self, query: links.Query) -> Choices:
        name, tables = query.get("data", [""])[-1], {}
        if name in self.tables:
            tables[name] = self.kept({"data": [name]}, "table", lambda: opened(self.tables[name]))
        elif name in (links.OWN_DATA, links.COPY):
            raise CartError(f'The file has no table "{shortened(name, 40)}". Use "Add this step" in the app.')
        choices, notices = links.from_query(query, tables)
        refuse(notices)
        return choices


def refuse(notices: list[str]) -> None:
    """A page passes over a link's bad value. In a lesson that would show the wrong thing."""
    if notices:
        raise CartError(notices[0].replace("was ignored, and the default used", "cannot be used"))
