"""Build your own."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from cartcore.errors import CartError
from cartcore.rules import Rule
from cartcore.tree import Tree

from ....player.frame_cache import FrameCache
from ....session.forcing import Forced, with_choice, without_branch
from ....session.growth import growth_of
from ....widgets.binding import bound_button
from ....widgets.common import progress_bar
from ..build_story import build_story
from .work import PracticeWork, node_menu

TYPED = "practice-forced-split"


@dataclass
class Editor:
    """An editor changes the user's own splits. A change that cannot be made leaves only a message."""

    work: PracticeWork
    message: str = ""

    @property
    def forced(self) -> Forced:
        return self.work.session.choices.forced

    def change(self, forced: Forced) -> None:
        self.message = ""
        self.work.session.change(forced=forced)

    def force(self, rule: Callable[[], Rule | None]) -> bool:
        try:
            self.change(with_choice(self.work.growth, self.work.node, rule()))
        except CartError as error:
            self.message = f"{error} Your tree is as it was."
        return not self.message

    def force_typed(self) -> None:
        if self.force(lambda: self.work.here.score(st.session_state[TYPED]).rule):
            st.session_state[TYPED] = ""

    def on_command(self, verb: str, rest: str, step: int) -> None:
        here = self.work.here
        path = here.tree.path_code(here.node.id)
        acts: dict[str, Callable[[], object]] = {
            "use": lambda: self.force(lambda: here.leaders[int(rest)].candidate.rule),
            "leaf": lambda: self.force(lambda: None),
            "finish": lambda: self.change(
                without_branch(without_branch(self.forced, f"{path}y"), f"{path}n")
            ),
            "reset": lambda: self.change(without_branch(self.forced, path)),
            "clear": lambda: self.change(()),
        }
        acts[verb]()


def show(work: PracticeWork, toolbar: DeltaGenerator) -> None:
    growth = work.growth
    unforced = replace(growth.choices, forced=())
    editor = work.kept("editor", work.here, lambda: Editor(work))
    node_menu(work, toolbar)
    form = toolbar.form("practice-force", border=False).container(horizontal=True, wrap=False, gap="xsmall")
    form.text_input(
        "Your split",
        key=TYPED,
        placeholder=f"Any split, as in {work.here.example}" if work.here.example else "Any split",
        label_visibility="collapsed",
    )
    form.form_submit_button("Force", **bound_button("force", editor.force_typed))

    def carts_tree() -> Tree:
        with progress_bar("Growing CART's tree…") as progress:
            return growth_of(unforced, progress).trace.tree

    carts = work.kept("cart", unforced, carts_tree)
    shown = work.here, carts, growth.held_out, editor.message
    work.play(
        work.kept("frames", ("build", shown), lambda: FrameCache(build_story(*shown))), editor.on_command
    )
