"""Guess, then reveal."""

from dataclasses import dataclass

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ....player.frame_cache import Reel
from ....widgets.common import literal
from ..guess_story import GuessStory, LevelGuess, ThresholdGuess
from ..quiz import Quiz
from ..reveal_story import reveal_story
from .work import Desk, node_menu


@dataclass
class Pick:
    """The feature being tried at a node, where its blanks go, and the step to resume at."""

    column: int
    blanks: str = "no"
    step: int = 0


def show(desk: Desk, toolbar: DeltaGenerator) -> None:
    quiz = desk.kept("quiz", desk.growth, lambda: Quiz(desk.growth.trace))
    if not quiz.asks(desk.node):
        waiting = quiz.next_question(desk.node)
        node = next(reversed(quiz.guesses), None) if waiting is None else waiting
        if node is None:
            _nothing_to_guess(desk)
            return
        desk.move_to(node)
    toolbar.space("stretch")
    menu = toolbar.popover("Jump to a node")
    menu.caption("This list is worded by CART's splits, so it gives some answers away.")
    node_menu(desk, menu, quiz.asks)
    if desk.node in quiz.guesses:
        _reveal(desk, quiz)
    else:
        _ask(desk, quiz)


def _nothing_to_guess(desk: Desk) -> None:
    if desk.growth.choices.forced:
        st.info("Your own choices leave CART no split to choose. Clear some under Build your own.")
    else:
        st.info(f"There is no split to guess, as the root is a leaf. {literal(desk.spot.stop)}.")


def _ask(desk: Desk, quiz: Quiz) -> None:
    spot = desk.spot
    round_of = quiz, spot, len(quiz.guesses)
    pick = desk.kept("pick", round_of, lambda: Pick(int((spot.search.counts > 0).argmax())))

    def make() -> Reel:
        if spot.data.features[pick.column].kind == "category":
            return Reel(LevelGuess(quiz, spot, pick.column))
        reel = Reel(ThresholdGuess(quiz, spot, pick.column, pick.blanks))
        desk.cursor(reel).seek(min(pick.step, len(reel.story) - 1))
        return reel

    reel = desk.kept("reel", (round_of, pick.column, pick.blanks), make)

    def obey(verb: str, rest: str, step: int) -> None:
        assert isinstance(reel.story, GuessStory)
        if verb == "feature":
            pick.column, pick.blanks, pick.step = int(rest), "no", 0
        elif verb == "blanks":
            pick.blanks, pick.step = rest, pick.step if pick.blanks == "alone" else step
        elif question := reel.story.question(step):
            quiz.guesses[spot.node.id] = spot.score(question)

    desk.play(reel, obey)


def _reveal(desk: Desk, quiz: Quiz) -> None:
    def obey(verb: str, rest: str, step: int) -> None:
        if verb == "restart":
            quiz.guesses.clear()
        desk.move_to(quiz.next_question(0 if verb == "restart" else desk.node) or 0)

    depends_on = "reveal", quiz.guesses[desk.node], len(quiz.guesses)
    desk.play(desk.kept("reel", depends_on, lambda: Reel(reveal_story(quiz, desk.spot))), obey)
