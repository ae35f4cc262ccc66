"""The board, which stands in for Grow or Forest while the user moves points."""

from contextlib import suppress
from functools import partial
from typing import Any

from ...player.frame_cache import FrameCache
from ...session import state
from ...session.drawing import finish, open_board, present_points
from ...session.points import Gesture
from ...session.state import POINTS_PLAYER, Session
from ...session.view import HOME, Page
from ...widgets.player import show_player
from ...widgets.saving import ask_for_file
from ..grow.moves import FEATURE, SPLIT
from .models import Rules
from .story import PointsStory
from .tools import DONE, SAVE, WATCH, WHY

PAGES = (HOME,)


def stands_in_for(page: Page, session: Session) -> bool:
    """Until the points give a tree, no page has anything else to show."""
    return bool(session.board) and (page.slug in PAGES or (page.needs_tree and session.is_drawing))


def show_board(page: Page) -> None:
    session = state.session()
    cursor = session.cursor(POINTS_PLAYER)
    cursor.on_command, cursor.on_gestures = partial(_on_command, page), partial(_on_gestures, page)
    _refresh(session, page)
    show_player(cursor, linked=False)


def _refresh(session: Session, page: Page) -> None:
    board, choices = session.board, session.choices
    assert board is not None
    rules = Rules(choices.settings, choices.forced, choices.holdout, choices.holdout_seed)
    if session.is_drawing:
        rules = Rules(board.settings)
    story = PointsStory(board, present_points(session), session.hand, rules)
    session.cursor(POINTS_PLAYER).begin(FrameCache(story, replaces=session.hand.id))


def _on_gestures(page: Page, sent: dict[str, Any]) -> bool:
    """The script repeats every finished gesture until it hears that it was taken, so none is lost."""
    session = state.session()
    hand, done = session.hand, session.hand.done
    if session.board is None:
        return False
    hand.heard, hand.held = int(sent["serial"]), None
    for gesture in map(Gesture.from_script, sent["finished"]):
        if gesture.number > hand.done:
            finish(session, gesture)
    if sent["held"]:
        hand.held = Gesture.from_script(sent["held"])
    _refresh(session, page)
    return hand.done != done


def _on_command(page: Page, command: str, _step: int) -> None:
    session, (verb, _, which) = state.session(), command.partition(" ")
    if verb == SAVE:
        ask_for_file("points")
    elif verb == DONE:
        was_drawing = session.is_drawing
        open_board(session, None)
        if not was_drawing:
            _go_to(session, len(session.view(page).story()) - 1)
    elif verb == WATCH:
        open_board(session, None)
        _go_to(session, 0, SPLIT)
    elif verb == WHY:
        with suppress(IndexError, ValueError):  # the tree has changed since the click
            visit = session.growth().trace.visits[int(which)]
            open_board(session, None)
            _go_to(session, visit.chosen or visit.closed, FEATURE)


def _go_to(session: Session, step: int, detail: int = SPLIT) -> None:
    session.options |= {"step": str(step + 1), "detail": str(detail + 1)}
