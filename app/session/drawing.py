"""Points become the user's own table in the way that the editor's cells do."""

from dataclasses import replace

from cartcore.errors import CartError
from cartcore.reading.numbers import as_typed
from cartcore.text import counted

from .hand import Change, Hand
from .intake.attempt import Attempt
from .intake.sheet import WRITTEN, Sheet, decimal_mark
from .links import POINTS, data_name
from .points import ADD, CLEAR, DRAWING, MOVE, Board, Gesture, Point, Points, can_move, points_of
from .state import POINTS_PLAYER, Session
from .workspace import Choices, OwnTable


def open_board(session: Session, board: Board | None) -> None:
    """Open a board, or close it with None. That is a step of Undo only if it drops any points."""
    session.note()
    drops_points = bool(session.board and session.board.waiting)
    session.board, session.hand = board, Hand()
    session.lasting_cursors.pop(POINTS_PLAYER, None)
    if drops_points:
        session.note("leaving your points")
    session.history.settle(session.snapshot())


def start_moving(session: Session) -> None:
    if can_move(session.choices):
        open_board(session, Board.of(session.choices))


def present_points(session: Session) -> Points:
    assert session.board is not None
    return points_of(session.choices) if session.board.waiting is None else session.board.waiting


def finish(session: Session, gesture: Gesture) -> None:
    """Make a gesture a part of the table, as one step of Undo."""
    assert session.board is not None
    before, earlier = present_points(session), session.choices
    board, points = session.board.after(gesture, before)
    session.hand.done = gesture.number
    if points == before:
        return
    if choices := _as_table(board, points, earlier):
        if POINTS in session.tables and data_name(earlier) != POINTS:
            session.news.append("These points replace your earlier ones. Undo brings those back.")
        limits = {name: text for name, text in session.options.items() if name == "limits"}
        session.choose(choices)
        session.options |= limits  # they were set for these points
        session.board = replace(board, waiting=None)
    else:
        settings = earlier.settings if board.waiting is None else board.settings
        session.board = replace(board, waiting=points, settings=settings)
    session.hand.last = Change(gesture, before, points)
    session.note(_name_of(session.hand.last))


def _name_of(change: Change) -> str:
    verb, count = change.gesture.verb, abs(len(change.after) - len(change.before))
    if verb in (MOVE, CLEAR):
        return "moving the point" if verb == MOVE else "clearing the points"
    return f"{'adding' if verb == ADD else 'erasing'} {counted(count, 'point')}"


def _as_table(board: Board, points: Points, earlier: Choices) -> Choices | None:
    """Return None if the points give no tree. Unless they have waited, the table keeps its other columns."""
    if board.waiting is None:
        attempt = Attempt.typed(DRAWING, _edited(board, points, earlier), Attempt.of(earlier))
        roles, first_settings = replace(earlier, recipe=None), earlier.first_settings
    else:
        names = (*board.features, board.target)
        sheet = Sheet(names, tuple(_cells(board, point, names, {}, ".") for point in points))
        attempt = Attempt.reading(sheet.as_file(DRAWING, replace(WRITTEN, decimal=".")))
        roles = Choices(earlier.source, board.target, board.task, board.features, board.settings)
        first_settings = (board.settings,)
    if attempt.file is None or attempt.table is None:
        return None
    table = OwnTable(replace(attempt.file, drawn=True, first_settings=first_settings), attempt.table)
    choices = replace(roles, source=table)
    try:
        return choices if can_move(choices) and len(points_of(choices)) == len(points) else None
    except CartError:
        return None


def _edited(board: Board, points: Points, choices: Choices) -> Sheet:
    """Only the cells that changed are written again."""
    sheet, table = Sheet.of(choices), choices.source.table if isinstance(choices.source, OwnTable) else None
    units = {name: notation.unit for name, notation in table.notations.items()} if table else {}
    mark = (table.options.decimal or decimal_mark(table)) if table else "."
    before, now = ({point.line: point for point in each} for each in (points_of(choices), points))
    rows = []
    for line, row in enumerate(sheet.rows):
        if line not in before or before[line] == now.get(line):
            rows.append(row)
        elif line in now:
            cells = zip(sheet.names, row, _cells(board, now[line], sheet.names, units, mark), strict=True)
            rows.append(
                tuple(new if name in (board.x.name, board.y.name) else old for name, old, new in cells)
            )
    rows += [_cells(board, point, sheet.names, units, mark) for point in points if point.line < 0]
    return Sheet(sheet.names, tuple(rows))


def _cells(
    board: Board, point: Point, names: tuple[str, ...], units: dict[str, str], mark: str
) -> tuple[str, ...]:
    numbers = {board.x.name: point.x, board.y.name: point.y}
    if board.extremes:
        numbers[board.target] = float(point.outcome)
    cells = {board.target: point.outcome} | {
        name: "" if value is None else as_typed(value, mark, units.get(name, ""))
        for name, value in numbers.items()
    }
    return tuple(cells.get(name, "") for name in names)
