"""What the page's controls do. Each looks the table up afresh, so no widget keeps an old one alive."""

from collections.abc import Callable
from operator import attrgetter

from cartcore.reading import ReadOptions

from ....session.intake.attempt import Attempt
from ....session.links import OWN_DATA
from ....session.snapshot import StoredTable
from ....session.state import Session
from ....session.workspace import Choices
from ....widgets.table_controls import reading

# A change to one of these moves the rows or columns, and clears what was set for them.
LAYOUT = ("sheet", "header_row", "units_row")


def revise(session: Session, change: Callable[[Choices], Choices]) -> None:
    """Change the roles of the table on the page."""
    if session.pending is None:
        session.choose(change(session.choices))
    elif session.pending.choices:
        session.adopt(Attempt.of(change(session.pending.choices)))


def retry(session: Session, change: Callable[[Attempt], Attempt]) -> None:
    with reading():
        session.adopt(change(session.attempt()))


def reread(session: Session, options: ReadOptions) -> None:
    if earlier := _earlier_reading(session, options):
        retry(session, lambda _: earlier.opened(list(session.tables.values())))
    else:
        retry(session, lambda attempt: attempt.with_options(options))


def _earlier_reading(session: Session, options: ReadOptions) -> StoredTable | None:
    """Going back to a sheet or a header row brings back the corrections and the roles that it had."""
    file = session.attempt().file
    changed = [name for name in LAYOUT if file and getattr(file.options, name) != getattr(options, name)]
    if file is None or not changed:
        return None
    layout = attrgetter(*LAYOUT[: LAYOUT.index(changed[0]) + 1])
    for step in reversed(session.history.past):
        table = step.snapshot.tables.get(OWN_DATA)
        if table and table.file.content == file.content and layout(table.file.options) == layout(options):
            return table
    return None
