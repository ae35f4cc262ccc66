"""The user's own tree beside CART's."""

from cartcore.dataset import Dataset
from cartcore.tree import Tree

from ...display.markup import Child, el
from ...display.panel import Panel
from ...display.panels import written
from ...player.story import Column, Slot
from . import sentences
from .node import Spot, Still, whole_tree
from .panels import button, offers, scoreboard

LOWER = 11.5
COLUMNS = (
    Column(1, (Slot("tree", "Your tree"), Slot("offers", "Splits for this node", LOWER))),
    Column(1, (Slot("cart", "CART's tree"), Slot("scoreboard", "Side by side", LOWER))),
)


def build_story(spot: Spot, carts: Tree, held_out: Dataset | None, can_undo: bool, message: str) -> Still:
    """`message` says why the last change was refused, if it was."""
    node, leaders = spot.node, spot.leaders
    searched = spot.trace.visits[node.id].searched
    score = searched.choice.score if searched and searched.choice else None
    sentence = sentences.building(spot.words, node, leaders[0] if leaders else None, score, spot.stop)
    listed = offers(leaders, _in_use(spot)) if leaders else written.note("No candidate can split these rows.")
    shown: dict[str, Panel] = {
        "tree": spot.tree_panel() | {"aside": _edits(spot, can_undo)},
        "cart": _carts_panel(spot, carts),
        "scoreboard": {"body": scoreboard(spot.tree, carts, spot.data, held_out)},
        "offers": {"aside": f"by {spot.words.score}", "body": listed},
    }
    return Still(COLUMNS, {"sentence": sentences.trouble(message) if message else sentence, "panels": shown})


def _in_use(spot: Spot) -> int | None:
    """Which leader the node's split is."""
    if spot.node.split is None:
        return None
    if not spot.node.forced:
        return 0
    same = spot.score(spot.node.split.rule).same
    return next(
        (at for at, leader in enumerate(spot.leaders) if same and leader.candidate.rule == same.rule), None
    )


def _carts_panel(spot: Spot, carts: Tree) -> Panel:
    """Followed down the same path as far as the two trees ask the same questions."""
    twin = carts.nodes[0]
    for _, rule, yes in spot.tree.path(spot.node.id):
        if twin.split is None or str(twin.split.rule) != str(rule):
            break
        twin = carts.nodes[twin.children[not yes]]
    return whole_tree(carts, twin.id, lambda _: None, highlight=twin.depth == spot.node.depth) | {"aside": ""}


def _edits(spot: Spot, can_undo: bool) -> Child:
    forced, path = spot.trace.forced, spot.tree.path_code(spot.node.id)
    below = any(each.startswith(path) for each in forced)
    return el(
        "div.tools.edits",
        button("Make it a leaf", "leaf" if spot.node.children else None),
        button("Let CART finish from here", "finish" if below else None),
        button("Undo", "undo" if can_undo else None),
        button("Clear all my choices", "clear" if forced else None),
    )
