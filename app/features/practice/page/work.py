"""What a visitor has in hand on the Practice page, and the controls that its modes share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from cartcore.errors import SettingsError
from cartcore.text import counted

from ....player.frame_cache import FrameCache
from ....session.forcing import node_at
from ....session.links import Option
from ....session.state import Session
from ....session.workspace import Growth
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


# They go when the choices do, so that what was typed about an upload never reaches an example's address.
NODE = Option("node", "", _path, of_tree=True)
SPLIT = Option("split", "", lambda text: text[:LONGEST_TEXT], of_tree=True)
ANSWER = Option("answer", "", lambda text: text[:LONGEST_TEXT], of_tree=True)


@dataclass
class PracticeWork:
    """It lasts as long as the table and the target do, whatever the settings."""

    session: Session
    growth: Growth
    path: str
    split: str
    answer: str
    _kept: dict[str, tuple[object, Any]] = field(default_factory=dict)

    @property
    def node(self) -> int:
        return node_at(self.growth.trace.tree, self.path)

    @property
    def here(self) -> ChosenNode:
        return self.kept("here", (self.growth, self.node), lambda: ChosenNode(self.growth.trace, self.node))

    def move_to(self, node: int) -> None:
        self.path = self.growth.trace.tree.path_code(node)

    def kept(self, name: str, depends_on: object, make: Callable[[], T]) -> T:
        """One thing of each name, made again when what it depends on changes."""
        if name not in self._kept or self._kept[name][0] != depends_on:
            self._kept[name] = depends_on, make()
        found: T = self._kept[name][1]
        return found

    def play(
        self, frames: FrameCache, on_command: Callable[[str, str, int], None] | None = None, start: int = 0
    ) -> None:
        """Show a story. `on_command` hears each order's verb and object, and the step on screen."""

        def hear(order: str, step: int) -> None:
            verb, _, rest = order.partition(" ")
            if verb == "node":
                self.move_to(int(rest))
            elif on_command:
                on_command(verb, rest, step)

        cursor = self.session.cursor("practice")
        if cursor.frames is not frames:
            cursor.begin(frames, start)
        cursor.on_command = hear
        show_player(cursor, reserve=TOOLBAR_HEIGHT, linked=False)

    def write_link(self, typed: bool) -> None:
        self.session.set(NODE, self.growth.trace.tree.path_code(self.node))
        self.session.set(SPLIT, self.split if typed else "")
        self.session.set(ANSWER, self.answer if typed else "")


def work_of(session: Session, growth: Growth) -> PracticeWork:
    work: PracticeWork | None = st.session_state.get("practice-work")
    now = growth.choices
    if work is None or (work.growth.choices.source, work.growth.choices.target) != (now.source, now.target):
        work = PracticeWork(session, growth, session.get(NODE), session.get(SPLIT), session.get(ANSWER))
        st.session_state["practice-work"] = work
    work.growth = growth
    return work


def node_menu(
    work: PracticeWork, holder: DeltaGenerator, offered: Callable[[int], bool] = lambda _: True
) -> None:
    """A list to search by typing. Of a huge tree it holds the top; the picture leads to the rest."""
    tree = work.growth.trace.tree
    listed = [node for node in tree.preorder() if offered(node.id)]
    top = {node.id for node in sorted(listed, key=lambda node: node.depth)[:MOST_NODES_LISTED]} | {work.node}
    labels = {
        node.id: f"{number}. {'✎ ' * node.forced}{place(tree, node.id)} ({counted(node.summary.rows, 'row')})"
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
