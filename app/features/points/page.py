"""The board, which stands in for Grow or Forest while the user moves points."""

from contextlib import suppress
from functools import partial
from typing import Any

from cartcore.errors import CartError

from ...player.frame_cache import FrameCache
from ...session import state
from ...session.drawing import finish, open_board, present_points
from ...session.points import Gesture
from ...session.state import POINTS_PLAYER, Session
from ...session.view import HOME, Page
from ...widgets.player import show_player
from ...widgets.saving import ask_for_file
from ..forest.page import choose_method
from ..forest.plan import METHODS
from ..forest.view import FOREST_PAGE, plan_of
from ..grow.moves import FEATURE
from .many import ManyTreesStory
from .models import Rules
from .story import PointsStory
from .tools import DONE, METHOD, SAVE, WHY

PAGES = (HOME, FOREST_PAGE.slug)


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
    about = board, present_points(session), session.hand, rules
    is_forest = page is FOREST_PAGE and not session.is_drawing
    story = ManyTreesStory(*about, plan_of(session.view(page))) if is_forest else PointsStory(*about)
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
        with suppress(CartError):  # the page will say why it has no steps
            if not was_drawing:
                _go_to_end(session, page)
    elif verb == METHOD and which in METHODS:
        choose_method(which)
    elif verb == WHY:
        with suppress(IndexError, ValueError):  # the tree has changed since the click
            visit = session.growth().trace.visits[int(which)]
            open_board(session, None)
            session.options |= {"step": str((visit.chosen or visit.closed) + 1), "detail": str(FEATURE + 1)}


def _go_to_end(session: Session, page: Page) -> None:
    story = session.view(page).story()
    session.options["step"] = str(len(story))
    if story.details:
        session.options["detail"] = str(story.first_detail + 1)
