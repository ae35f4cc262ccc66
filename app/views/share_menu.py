"""The header's menu for links and exports."""

from ..state import Session


def share_menu(session: Session) -> None:
    pass
