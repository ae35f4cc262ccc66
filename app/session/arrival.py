"""The tab tells the session where it is: on a first visit, after Back or Forward, and after a break."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs

from cartcore.errors import CartError
from cartcore.roles import propose_target

from . import links
from .drawing import open_board
from .history import History
from .intake.attempt import Attempt
from .points import Board
from .state import FILE_VARIABLE, Session
from .stored import unpack
from .workspace import OwnFile

LONGEST_QUERY = 512_000
EMBEDDING = ("embed", "embed_options")  # Streamlit's own parameters, which stay in the browser
EMPTIED = "This tab was closed for over 5 minutes, so the work in it was removed. Upload your file again."
NOT_HELD = "This tab does not hold that table, and a link cannot carry one. Upload the file again."


def arrive(session: Session, message: dict[str, Any]) -> None:
    """`message` comes from shell/tab.js. The tab's work is taken once; later the session knows best."""
    is_new = not session.begun
    is_lost, has_been_here = is_new and message.get("wasEmptied"), not is_new or message.get("stored")
    if is_new:
        _begin(session, message.get("stored"), message.get("files"))
    if is_new or message.get("moved"):
        _go_to(session, parse_qs(str(message.get("query", ""))[:LONGEST_QUERY]))
    session.note()
    if links.NO_UPLOADS in session.warnings and (is_lost or has_been_here):
        session.warnings[session.warnings.index(links.NO_UPLOADS)] = EMPTIED if is_lost else NOT_HELD
    session.packer.is_refused = bool(message.get("isRefused"))
    if session.draft:
        session.draft = session.draft.after(message.get("typed"))
    session.begun = True


def _begin(session: Session, plain: Any, files: Any) -> None:
    served = _served_file(session)
    if plain is not None:
        try:
            stored = unpack(plain, files, served.content if served else b"")
            session.restore(stored.now)
        except CartError as error:
            session.warnings.append(str(error))
        else:
            session.history = History(list(stored.past), list(stored.undone), session.snapshot())
            for name in stored.too_large:
                session.warnings.append(f"{name} was too large for this tab to keep. Upload it again.")
    if served and not session.own:
        attempt = Attempt.reading(served)
        session.adopt(attempt)
        if attempt.problem:
            session.warnings.append(f"{served.name} could not be opened. {attempt.problem}")
        elif plain is None:
            session.introduce_tree()


def _served_file(session: Session) -> OwnFile | None:
    if not (name := os.environ.get(FILE_VARIABLE)):
        return None
    try:
        return OwnFile(Path(name).name, Path(name).read_bytes(), served=True)
    except OSError as error:
        session.warnings.append(f"{Path(name).name} could not be opened. {error}")
        return None


def _go_to(session: Session, query: dict[str, list[str]]) -> None:
    if query.get("data", [""])[-1] == links.DRAW:
        if not session.is_drawing:
            open_board(session, Board.empty())
        return
    if "step" in query:  # the tree's first growing would end on its last step instead
        session.tree_is_new = False
    if session.board and (session.is_drawing or "step" in query):  # a board has no steps
        open_board(session, None)
    if FILE_VARIABLE in os.environ and session.own:
        # A bare address opens the served table as it starts, which is not what `data=own` alone means.
        is_bare = not any(map(links.is_choice, query))
        start = links.to_query(session.own) if is_bare else [("data", links.OWN_DATA)]
        if session.own.target_is_guess and "step" in query:  # links from 0.2.0 name no target
            start.append(("target", propose_target(session.own.frame)))
        query = {name: [text] for name, text in start} | query
    choices, warnings = links.from_query(query, session.tables)
    pending = session.pending
    if links.to_query(choices) != links.to_query(session.choices):
        session.choose(choices)
    session.pending = pending
    session.warnings += warnings
    shown = links.data_name(choices)
    options = {name: texts[-1] for name, texts in query.items() if not links.is_choice(name)}
    options = {name: text for name, text in options.items() if name.lower() not in EMBEDDING}
    if query.get("data", [shown])[-1] != shown:
        options = {}  # they are about data that could not be had
    elif shown in session.tables:
        options |= {name: text for name, text in session.options.items() if name in links.PRIVATE_OPTIONS}
    session.options = {"step": "", **options}  # with no step, the player goes to its start
