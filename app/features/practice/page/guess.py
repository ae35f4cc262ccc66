"""Guess, then reveal."""

from dataclasses import dataclass

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ....player.frame_cache import FrameCache
from ....session.snapshot import detached
from ....widgets.common import literal
from ..guess_story import GuessStory, LevelGuess, ThresholdGuess
from ..quiz import Quiz
from ..reveal_story import reveal_story
from .work import PracticeWork, node_menu


@dataclass
class Pick:
    """A pick is the feature being tried at a node, where its blanks go, and the step to resume at."""

    column: int
    blanks: str = "no"
    step: int = 0


def show(work: PracticeWork, toolbar: DeltaGenerator) -> None:
    guesses = tuple(work.session.entries.guesses.items())  # Undo may have changed them
    quiz = work.kept("quiz", (work.growth, guesses), lambda: _resumed(work))
    if not quiz.asks(work.node):
        waiting = quiz.next_question(work.node)
        node = next(reversed(quiz.guesses), None) if waiting is None else waiting
        if node is None:
            _nothing_to_guess(work)
            return
        work.move_to(node)
    toolbar.space("stretch")
    menu = toolbar.popover("Jump to a node")
    menu.caption("This list is worded by CART's splits, so it gives some answers away.")
    node_menu(work, menu, quiz.asks)
    if work.node in quiz.guesses:
        _reveal(work, quiz)
    else:
        _ask(work, quiz)


def _resumed(work: PracticeWork) -> Quiz:
    entries = work.session.entries
    is_same_tree = entries.guessed_on == detached(work.growth.choices)
    return Quiz.resumed(work.growth.trace, entries.guesses if is_same_tree else {})


def _keep(work: PracticeWork, quiz: Quiz) -> None:
    work.session.enter(guessed_on=detached(work.growth.choices), guesses=quiz.as_text())


def _nothing_to_guess(work: PracticeWork) -> None:
    if work.growth.choices.forced:
        st.info("Your own choices leave CART no split to choose. Clear some under Build your own.")
    else:
        st.info(f"There is no split to guess, as the root is a leaf. {literal(work.here.stop)}.")


def _ask(work: PracticeWork, quiz: Quiz) -> None:
    here = work.here
    round_of = quiz, here, len(quiz.guesses)
    pick = work.kept("pick", round_of, lambda: Pick(int((here.search.counts > 0).argmax())))

    def make() -> FrameCache:
        if here.data.features[pick.column].kind == "category":
            return FrameCache(LevelGuess(quiz, here, pick.column))
        return FrameCache(ThresholdGuess(quiz, here, pick.column, pick.blanks))

    frames = work.kept("frames", (round_of, pick.column, pick.blanks), make)

    def on_command(verb: str, rest: str, step: int) -> None:
        assert isinstance(frames.story, GuessStory)
        if verb == "feature":
            pick.column, pick.blanks, pick.step = int(rest), "no", 0
        elif verb == "blanks":
            pick.blanks, pick.step = rest, pick.step if pick.blanks == "alone" else step
        elif question := frames.story.question(step):
            quiz.guesses[here.node.id] = here.score(question)
            _keep(work, quiz)

    work.play(frames, on_command, pick.step)


def _reveal(work: PracticeWork, quiz: Quiz) -> None:
    def on_command(verb: str, rest: str, step: int) -> None:
        if verb == "restart":
            quiz.guesses.clear()
            _keep(work, quiz)
        work.move_to(quiz.next_question(0 if verb == "restart" else work.node) or 0)

    depends_on = "reveal", quiz, work.here, len(quiz.guesses)
    work.play(work.kept("frames", depends_on, lambda: FrameCache(reveal_story(quiz, work.here))), on_command)
