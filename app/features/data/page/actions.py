"""What the page's controls do. Each looks the table up afresh, so no widget keeps an old one alive."""

from collections.abc import Callable

from cartcore.reading import ReadOptions

from ....session.intake.attempt import Attempt
from ....session.state import Session
from ....session.workspace import Choices
from ....widgets.table_controls import reading


def revise(session: Session, change: Callable[[Choices], Choices]) -> None:
    """Change the roles of the table on the page."""
    if session.pending is None:
        session.choose(change(session.choices))
    elif session.pending.choices:
        session.adopt(Attempt.of(change(session.pending.choices)))


def retry(session: Session, change: Callable[[Attempt], Attempt]) -> None:
    with reading(session):
        session.adopt(change(session.attempt()))


def reread(session: Session, options: ReadOptions) -> None:
    retry(session, lambda attempt: attempt.with_options(options))
