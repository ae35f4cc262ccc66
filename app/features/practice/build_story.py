"""The user's own tree beside CART's."""

from cartcore.dataset import Dataset
from cartcore.tree import Tree

from ...display.markup import Child, el
from ...display.panel import Panel
from ...display.panels import prose
from ...player.story import Column, Slot
from . import sentences
from .node import ChosenNode, SingleFrame, whole_tree
from .panels import button, offers, scoreboard

LOWER = 12
COLUMNS = (
    Column(1, (Slot("tree", "Your tree"), Slot("offers", "Splits for this node", LOWER))),
    Column(1, (Slot("cart", "CART's tree"), Slot("scoreboard", "Side by side", LOWER))),
)


def build_story(here: ChosenNode, carts: Tree, held_out: Dataset | None, message: str) -> SingleFrame:
    """Show the user's own tree at a node. `message` says why the last change was refused, if it was."""
    node, leaders = here.node, here.leaders
    searched = here.trace.visits[node.id].searched
    score = searched.choice.score if searched and searched.choice else None
    sentence = sentences.building(here.words, node, leaders[0] if leaders else None, score, here.stop)
    listed = offers(leaders, _in_use(here)) if leaders else prose.note("No candidate can split these rows.")
    shown: dict[str, Panel] = {
        "tree": here.tree_panel(),
        "cart": _carts_panel(here, carts),
        "scoreboard": {
            "aside": _tree_edits(here),
            "body": scoreboard(here.tree, carts, here.data, held_out),
        },
        "offers": {
            "title": f"Splits by {here.words.short_measure}",
            "aside": _node_edits(here),
            "body": listed,
        },
    }
    return SingleFrame(
        COLUMNS, {"sentence": sentences.trouble(message) if message else sentence, "panels": shown}
    )


def _in_use(here: ChosenNode) -> int | None:
    """Say which of the leaders the node's split is."""
    if here.node.split is None:
        return None
    if not here.node.forced:
        return 0
    same = here.score(here.node.split.rule).same
    return next(
        (at for at, leader in enumerate(here.leaders) if same and leader.candidate.rule == same.rule), None
    )


def _carts_panel(here: ChosenNode, carts: Tree) -> Panel:
    """Show CART's tree, followed down the same path as far as the two trees ask the same questions."""
    twin = carts.nodes[0]
    for _, rule, yes in here.tree.path(here.node.id):
        if twin.split is None or str(twin.split.rule) != str(rule):
            break
        twin = carts.nodes[twin.children[0 if yes else 1]]
    panel = whole_tree(carts, twin.id, lambda _: None, highlight=twin.depth == here.node.depth)
    return panel | {"aside": "" if here.trace.forced else "The same, so far"}


def _node_edits(here: ChosenNode) -> Child:
    forced, path = here.trace.forced, here.tree.path_code(here.node.id)
    below = any(each.startswith(path) and each != path for each in forced)
    return el(
        "div.tools.edits",
        button("Make it a leaf", "leaf" if here.node.children else None),
        button("Use CART's choice here", "reset" if path in forced else None),
        button("Let CART finish below", "finish" if below else None),
    )


def _tree_edits(here: ChosenNode) -> Child:
    return el("div.tools.edits", button("Clear all my choices", "clear" if here.trace.forced else None))
