"""The views that a lesson's links name, on the examples or on the tables in its file."""

import time
from urllib.parse import parse_qs

from cartcore import roles
from cartcore.errors import CartError, LimitError
from cartcore.text import listed

from ...display.markup import shortened
from ...player.priority import give_way
from ...session import links
from ...session.growth import Growth, growth_of
from ...session.view import HOME, Page, View
from ...session.workspace import Choices
from ..played import PLAYED
from .carried import opened
from .lesson import Lesson, PageStep
from .lesson_file import fault_in

MOST_SECONDS = 120  # of work on one file
# A lesson holds all its trees at once. Beside its features, a row takes the memory of about ten cells.
MOST_CELLS_HELD, CELLS_BESIDE_ROW, MOST_NODES_HELD = 30_000_000, 10, 400_000
MOST_CELLS_SEARCHED = 500_000_000  # rows × features, over the trees of every fold and forest
_TABLE_PARAMETERS = ("data", "size")


def split_link(link: str) -> tuple[Page, dict[str, list[str]]]:
    """Return the page and the query. A whole address, as copied from the app, serves too."""
    address, _, query = link.partition("?")
    name = address.rpartition("/")[2]
    if (page := PLAYED.get(name.lower() or HOME)) is None:
        raise CartError(f'A link leads to {listed(list(PLAYED), "or")}, and not to "{shortened(name, 40)}".')
    return page, parse_qs(query)


def options_in(query: links.Query) -> dict[str, str]:
    return {name: texts[-1] for name, texts in query.items()}


class Sources:
    """`tables` holds the file's tables once they are read. It may come from an earlier state of a lecture."""

    def __init__(self, lesson: Lesson, tables: dict[str, Choices] | None = None) -> None:
        self.lesson, self._tables = lesson, {} if tables is None else tables
        self._deadline = time.thread_time() + MOST_SECONDS
        self._growths: set[Growth] = set()

    def check_time(self, _share: float = 0.0) -> None:
        """This also serves as the progress callback of any long work."""
        give_way()
        if time.thread_time() > self._deadline:
            raise LimitError(f"The lesson takes more than the limit of {MOST_SECONDS} seconds to work out.")

    def check_work(self) -> None:
        """Raise LimitError if the lesson asks for too much. It only counts, and grows no tree."""
        asked = {f'Tree "{shortened(name, 40)}"': f"?{query}" for name, query in self.lesson.trees.items()}
        steps = enumerate(self.lesson.steps, start=1)
        asked |= {f"Step {number}": step.link for number, step in steps if isinstance(step, PageStep)}
        tables: dict[str, tuple[Choices, int]] = {}
        held, searched = dict[str, int](), dict[object, int]()
        for place, link in asked.items():
            with fault_in(place):
                page, query = split_link(link)
                table = {name: query[name] for name in _TABLE_PARAMETERS if name in query}
                if repr(table) not in tables:
                    choices = self.choices(table)
                    tables[repr(table)] = choices, _rows_of(choices)
                choices, rows = tables[repr(table)]
                tree = repr(sorted(pair for pair in query.items() if links.is_choice(pair[0])))
                view = View.read(page, choices, options_in(query), [])
                features = len(query.get("feature", choices.features))
                held[tree] = rows * (features + CELLS_BESIDE_ROW)
                searched[tree, page, view.options] = rows * features * page.trees(view)
                _require_at_most(sum(held.values()), MOST_CELLS_HELD, "hold", "cells")
                _require_at_most(sum(searched.values()), MOST_CELLS_SEARCHED, "search", "cells")

    def growth(self, query: links.Query) -> Growth:
        growth = growth_of(self.choices(query), self.check_time)
        self._growths.add(growth)
        nodes = sum(len(each.trace.tree.nodes) for each in self._growths)
        _require_at_most(nodes, MOST_NODES_HELD, "have", "nodes")
        return growth

    def choices(self, query: links.Query) -> Choices:
        name = query.get("data", [""])[-1]
        if name in self.lesson.tables and name not in self._tables:
            self._tables[name] = opened(self.lesson.tables[name])
        elif name in links.USERS_DATA and name not in self._tables:
            raise CartError(f'The file has no table "{shortened(name, 40)}". Use "Add this step" in the app.')
        choices, notices = links.from_query(query, self._tables)
        refuse(notices)
        return choices


def _rows_of(choices: Choices) -> int:
    """Return the rows that the table stands for, if one of its columns holds counts."""
    counts = roles.propose_counts(choices.frame)
    return max(int(choices.frame[counts].sum()) if counts else 0, len(choices.frame))


def _require_at_most(count: int, limit: int, verb: str, unit: str) -> None:
    if count > limit:
        raise LimitError(
            f"The trees up to here would {verb} more than a lesson's limit of {limit:,} {unit}. "
            "Use fewer or smaller trees, or divide the lesson."
        )


def refuse(notices: list[str]) -> None:
    """A page passes over a link's bad value. In a lesson that would show the wrong thing."""
    if notices:
        raise CartError(notices[0].replace("was ignored, and the default used", "cannot be used"))
