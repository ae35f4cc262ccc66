"""What the board says: what the hand did, what that changed, and what to try."""

from cartcore.evaluate import ClassMetrics, evaluate
from cartcore.text import counted, percent_text

from ...display.markup import Child, el, shortened
from ...display.words.vocabulary import compact_text
from ...session.hand import Change
from ...session.intake.sheet import MOST_ROWS
from ...session.points import ADD, MOVE, Board, Points
from ..forest.plan import Plan
from .models import OneTree


def deed(change: Change) -> str:
    if change.gesture.verb == MOVE:
        return "You moved one point"
    count = abs(len(change.after) - len(change.before))
    points = "one point" if count == 1 else counted(count, "point")
    return f"You {'added' if change.gesture.verb == ADD else 'erased'} {points}"


def hint(board: Board, points: Points) -> Child:
    """Say what is still needed for a tree."""
    if not points:
        return el(
            "span",
            el("b.active", "Click or tap to add a point, or drag to spray. "),
            "A tree grows as you draw.",
        )
    present = {point.outcome for point in points}
    if not board.classes or len(present) > 1:
        return el("span", "These points give no tree yet. ", el("b.active", "Add some more."))
    other = next(name for name in board.classes if name not in present)
    return el(
        "span",
        f"Every point is {shortened(points[0].outcome, 24)}, so there is nothing to separate yet. ",
        el("b.active", f"Choose Add {shortened(other, 24)}, and draw some more."),
    )


def about_tree(now: OneTree, before: OneTree | None, change: Change | None) -> Child:
    data, tree = now.training, now.tree
    has = f"{'now ' if before else ''}has {counted(tree.leaf_count, 'leaf')}"
    metrics, kind = (
        evaluate(tree, data).model,
        "point" if len(data) == len(now.plot.data) else "training point",
    )
    if isinstance(metrics, ClassMetrics):
        right = metrics.right
        score = (
            f"is right for {'all' if right == len(data) else f'{right} of the'} {counted(len(data), kind)}"
        )
    else:
        score = f"its typical miss (RMSE) is {compact_text(metrics.rmse)}"
    state = f"The tree {has}, and {score}.{room_left(len(now.plot.data))}"
    if change is None:
        return el("span", el("b.active", "Drag a point, and watch the tree follow. "), state)
    if before is None:
        return el("span", f"{deed(change)}. {state}")
    amount = now.surface.change_from(before.surface, bool(data.classes))
    return el("span", f"{deed(change)}, and ", el("b", effect(amount, bool(data.classes))), f". {state}")


def effect(amount: float, are_classes: bool) -> str:
    if not amount:
        return "no answer on the map changed"
    return f"the answer changed {extent(amount, are_classes)}"


def extent(amount: float, are_classes: bool) -> str:
    return f"on {percent_text(amount)} of the map" if are_classes else f"by {compact_text(amount)} on average"


def room_left(points: int) -> str:
    return f" The map is full, at {MOST_ROWS} points." if points >= MOST_ROWS else ""


def about_many(plan: Plan, board: Board, change: Change | None, amounts: tuple[float, float] | None) -> Child:
    """`amounts` say how much the answer changed: that of all the trees, and then that of the one."""
    trees = f"the {counted(plan.trees, 'tree')} together"
    if change is None or amounts is None:
        compare = f"how far the answer moves for {trees}, and for one tree alone."
        return el("span", el("b.active", "Drag a point, "), f"and compare {compare}")
    many, one = (extent(amount, bool(board.classes)) if amount else "nowhere" for amount in amounts)
    return el(
        "span",
        f"{deed(change)}. The answer changed ",
        el("b", one),
        " for one tree, and ",
        el("b", many),
        f" for {trees}.",
    )
