"""What a visitor has in hand on the Practice page, and the controls that its modes share."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import TypeVar

from streamlit.delta_generator import DeltaGenerator

from cartcore.errors import SettingsError
from cartcore.text import counted

from ....player.frame_cache import FrameCache
from ....session.forcing import node_at
from ....session.growth import Growth
from ....session.links import Option
from ....session.state import Session
from ....widgets.binding import bound
from ....widgets.player import show_player
from ..node import ChosenNode
from ..sentences import place

T = TypeVar("T")
TOOLBAR_HEIGHT = 48
MOST_NODES_LISTED = 2000
LONGEST_TEXT = 2000


def _path(text: str) -> str:
    if text.strip("yn"):
        raise SettingsError("It must be a path of y and n from the root.")
    return text


NODE = Option("node", "", _path)
SPLIT = Option("split", "", lambda text: text[:LONGEST_TEXT])
ANSWER = Option("answer", "", lambda text: text[:LONGEST_TEXT])


@dataclass
class PracticeWork:
    session: Session
    growth: Growth

    @property
    def node(self) -> int:
        return node_at(self.growth.trace.tree, self.session.get(NODE))

    @property
    def here(self) -> ChosenNode:
        return self.kept("here", (self.growth, self.node), lambda: ChosenNode(self.growth.trace, self.node))

    def move_to(self, node: int) -> None:
        """An answer is about one node, so it goes when the node changes."""
        if node != self.node:
            self.session.set(ANSWER, "")
        self.session.set(NODE, self.growth.trace.tree.path_code(node))

    def set_split(self, text: str) -> None:
        """The answer is left alone, since the user may already be typing the next one."""
        self.session.set(SPLIT, text[:LONGEST_TEXT])

    def kept(self, name: str, depends_on: Hashable, make: Callable[[], T]) -> T:
        return self.session.work.kept(f"practice-{name}", depends_on, make)

    def play(
        self, frames: FrameCache, on_command: Callable[[str, str, int], None] | None = None, start: int = 0
    ) -> None:
        """Show a story. `on_command` is called with each command's verb and object, and the step."""

        def dispatch(command: str, step: int) -> None:
            verb, _, rest = command.partition(" ")
            if verb == "node":
                self.move_to(int(rest))
            elif on_command:
                on_command(verb, rest, step)

        cursor = self.session.cursor("practice")
        if cursor.frames is not frames:
            cursor.begin(frames, start)
        cursor.on_command = dispatch
        show_player(cursor, reserve=TOOLBAR_HEIGHT, linked=False)


def node_menu(
    work: PracticeWork, holder: DeltaGenerator, offered: Callable[[int], bool] = lambda _: True
) -> None:
    """List the nodes, to search by typing. Of a huge tree it holds the top; the picture leads to the rest."""
    tree = work.growth.trace.tree
    listed = [node for node in tree.preorder() if offered(node.id)]
    top = {node.id for node in sorted(listed, key=lambda node: node.depth)[:MOST_NODES_LISTED]} | {work.node}
    marks = {True: "✎ ", False: ""}
    labels = {
        node.id: f"{number}. {marks[node.forced]}{place(tree, node.id)} ({counted(node.summary.rows, 'row')})"
        for number, node in enumerate(listed, start=1)
        if node.id in top
    }
    nodes = {label: node for node, label in labels.items()}
    holder.selectbox(
        "Node",
        list(nodes),
        label_visibility="collapsed",
        **bound("practice-node", labels[work.node], lambda label: work.move_to(nodes[label])),
    )
