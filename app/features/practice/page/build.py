"""Build your own."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from cartcore.errors import CartError
from cartcore.rules import Rule
from cartcore.tree import Tree

from ....player.frame_cache import FrameCache
from ....session.forcing import Forced, with_choice, without_branch
from ....session.state import growth_of
from ....widgets.common import progress_bar
from ..build_story import build_story
from .work import PracticeWork, node_menu

TYPED = "practice-forced-split"


@dataclass
class Editor:
    """Changes the user's choices, and remembers them. A change that cannot be made leaves only a message."""

    work: PracticeWork
    forced: Forced
    history: list[tuple[Forced, str]] = field(default_factory=list)  # with the path that was being worked on
    refusal: tuple[object, str] = None, ""  # where it happened, and why

    @property
    def message(self) -> str:
        return self.refusal[1] if self.refusal[0] is self.work.here else ""

    def change(self, forced: Forced) -> None:
        self.refusal = None, ""
        if forced != self.forced:
            self.history.append((self.forced, self.work.path))
            self._apply(forced)

    def _apply(self, forced: Forced) -> None:
        self.forced = forced
        self.work.session.change(forced=forced)

    def force(self, rule: Callable[[], Rule | None]) -> bool:
        try:
            self.change(with_choice(self.work.growth, self.work.node, rule()))
        except CartError as error:
            self.refusal = self.work.here, f"{error} Your tree is as it was."
        return not self.message

    def force_typed(self) -> None:
        if self.force(lambda: self.work.here.score(st.session_state[TYPED]).rule):
            st.session_state[TYPED] = ""

    def undo(self) -> None:
        """Choices that came with a link have no history, and are taken back from the last."""
        if self.history:
            forced, self.work.path = self.history.pop()
        else:
            self.work.path = self.forced[-1][0]
            forced = without_branch(self.forced, self.work.path)
        self._apply(forced)

    def on_command(self, verb: str, rest: str, step: int) -> None:
        here = self.work.here
        acts: dict[str, Callable[[], object]] = {
            "use": lambda: self.force(lambda: here.leaders[int(rest)].candidate.rule),
            "leaf": lambda: self.force(lambda: None),
            "finish": lambda: self.change(without_branch(self.forced, here.tree.path_code(here.node.id))),
            "clear": lambda: self.change(()),
            "undo": self.undo,
        }
        acts[verb]()


def show(work: PracticeWork, toolbar: DeltaGenerator) -> None:
    growth = work.growth
    unforced = replace(growth.choices, forced=())
    editor = work.kept("editor", unforced, lambda: Editor(work, growth.choices.forced))
    if growth.choices.forced != editor.forced:  # cleared from the settings menu, which can be undone too
        editor.change(growth.choices.forced)
    node_menu(work, toolbar)
    form = toolbar.form("practice-force", border=False).container(horizontal=True, wrap=False, gap="xsmall")
    form.text_input(
        "Your split",
        key=TYPED,
        placeholder=f"Any split, as in {work.here.example}" if work.here.example else "Any split",
        label_visibility="collapsed",
    )
    form.form_submit_button("Force", on_click=editor.force_typed)

    def carts_tree() -> Tree:
        with progress_bar("Growing CART's tree…") as progress:
            return (growth_of(unforced, progress) if growth.choices.forced else growth).trace.tree

    carts = work.kept("cart", unforced, carts_tree)
    shown = work.here, carts, growth.held_out, bool(editor.history or editor.forced), editor.message
    work.play(
        work.kept("frames", ("build", shown), lambda: FrameCache(build_story(*shown))), editor.on_command
    )
