import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import cartcore as cc
from cartapp.features.practice.build_story import build_story
from cartapp.features.practice.check_story import CheckStory, library_story
from cartapp.features.practice.guess_story import BLANK_SIDES, MOST_STOPS, LevelGuess, ThresholdGuess
from cartapp.features.practice.node import ChosenNode
from cartapp.features.practice.quiz import KnownTree, Quiz
from cartapp.features.practice.reveal_story import reveal_story
from cartapp.player.frame_cache import FrameCache, Position
from cartcore.text import number_text
from tests.app.frames import figure_of, labels_of, text_of, unpacked


def traced(name, forced=None, **settings):
    return cc.Trace(cc.load_example(name), cc.Settings(**settings), forced)


def trace_of(settings=None, **columns):
    return cc.Trace(cc.Dataset.from_frame(pd.DataFrame(columns), "y", list(columns)[:-1]), settings)


def said(story, panel=None, step=0):
    frame = story.frame(step)
    return text_of(frame["panels"][panel]["body"] if panel else frame["sentence"])


def guessed(trace, text, node=0):
    quiz, here = Quiz(trace), ChosenNode(trace, node)
    quiz.guesses[node] = here.score(text)
    return reveal_story(quiz, here)


def guess_stories(quiz, here):
    for column in np.flatnonzero(here.search.counts).tolist():
        if here.data.features[column].kind == "category":
            yield LevelGuess(quiz, here, column)
        else:
            yield from (ThresholdGuess(quiz, here, column, blanks) for blanks in BLANK_SIDES)


def sent(story, steps):
    message = unpacked(FrameCache(story).recording(map(Position, steps)))
    return json.dumps([message["views"], message["parts"]], ensure_ascii=False)


@pytest.mark.parametrize("name", ["eight-points", "heart", "price"])
def test_a_guess_looks_the_same_whatever_cart_goes_on_to_do(name):
    trace = traced(name, max_depth=3)
    other = {"eight-points": "entropy", "heart": "entropy", "price": "squared_error"}[name]
    stump = traced(name, max_depth=1, criterion=other)
    for ours, theirs in zip(
        *(guess_stories(Quiz(each), ChosenNode(each, 0)) for each in (trace, stump)), strict=True
    ):
        steps = range(min(len(ours), 3))
        assert sent(ours, steps) == sent(theirs, steps)


def test_no_score_is_sent_before_the_reveal():
    trace = traced("eight-points")
    story = ThresholdGuess(Quiz(trace), ChosenNode(trace, 0), 0)
    assert "Gini" not in sent(story, range(len(story)))
    assert said(story).startswith("X1 ≤ 1.65 sends 1 row to yes and 7 to no")


def test_the_legend_of_a_guess_gives_the_scale_that_its_colours_use():
    trace = traced("price")
    story = ThresholdGuess(Quiz(trace), ChosenNode(trace, 0), 0)
    assert {"10", "100"} <= set(labels_of(story.frame(0)["panels"]["tree"]))


def test_levels_are_not_in_the_order_of_their_means():
    trace = trace_of(kind=list("abcdefg") * 2, y=[5.5, 1, 7, 3, 2, 9, 4] * 2)
    story = LevelGuess(Quiz(trace), ChosenNode(trace, 0), 0)
    assert [name for name, _ in story.groups] == list("abcdefg")
    assert story.question(0) is None
    assert str(story.question(0b101)) == "kind in {a, c}"


@pytest.mark.parametrize("missing", ["learned", "surrogate"])
def test_every_candidate_can_be_guessed(missing):
    trace = traced("heart", max_depth=1, missing=missing)
    offered = {
        str(question)
        for story in guess_stories(Quiz(trace), ChosenNode(trace, 0))
        for question in map(story.question, range(len(story)))
    }
    assert {str(event.rule) for event in trace if isinstance(event, cc.CandidateScored)} <= offered


def test_of_very_many_thresholds_carts_is_among_those_offered():
    random = np.random.default_rng(0)
    trace = trace_of(cc.Settings(max_depth=1), x=random.random(3000), y=random.random(3000))
    story = ThresholdGuess(Quiz(trace), ChosenNode(trace, 0), 0)
    assert len(story) == MOST_STOPS
    assert trace.tree.nodes[0].split.rule in [story.question(step).rule for step in range(len(story))]


def test_the_rarest_of_very_many_levels_are_ticked_together():
    trace = trace_of(cc.Settings(max_depth=1), kind=[f"k{at % 60}" for at in range(160)], y=np.arange(160.0))
    story = LevelGuess(Quiz(trace), ChosenNode(trace, 0), 0)
    assert "20 rarer levels" in said(story, "rows")
    assert "sends 40 rows to yes" in said(story, step=len(story) // 2)


def test_the_known_tree_shows_only_what_has_been_passed():
    trace = traced("heart", max_depth=3)
    quiz = Quiz(trace)
    second = trace.tree.nodes[0].children[0]
    quiz.guesses[0] = ChosenNode(trace, 0).score("age <= 50")
    assert quiz.next_question(0) == second
    known = KnownTree(quiz, second)
    drawn = json.dumps(figure_of(known.stage().panel()), ensure_ascii=False)
    assert len(known.picture.tree.nodes) == 3
    assert "thal" in drawn
    assert "ca ≤" not in drawn


@pytest.mark.parametrize(
    ("name", "guess", "expected"),
    [
        ("eight-points", "X1 <= 2.7", "You found it. X1 ≤ 2.7 has weighted Gini 0.25: rank 1 of 14"),
        (
            "eight-points",
            "X1 <= 2.35",
            "rank 4 of 14 candidates. CART takes X1 ≤ 2.7, at 0.25. Yours has 60%",
        ),
        ("eight-points", "X2 <= 2.2", "Yours gains nothing"),
        ("iris", "petal width <= 0.8", "at 0.3333, because it comes first"),
        ("play-tennis", "outlook in {rain, sunny}", "It is CART's choice"),
    ],
)
def test_the_reveal_sets_the_guess_beside_carts_choice(name, guess, expected):
    assert expected in said(guessed(traced(name), guess))


def test_the_reveal_says_when_cart_makes_a_leaf():
    trace = trace_of(a=[0, 0, 1, 1], b=[0, 1, 0, 1], y=list("pqqp"))
    assert "so CART makes a leaf" in said(guessed(trace, "a <= 0.5"))


def test_checking_shows_the_sides_the_sum_the_twin_and_the_slip():
    here = ChosenNode(traced("eight-points"), 0)
    story = CheckStory(here, "x1 > 2.5", "0.375")
    assert "✓ Right: the gain is 0.375" in said(story)
    assert said(story, "arithmetic").startswith("Yes side1−(2/4)^2−(2/4)^2")
    assert "for X1 > 2.5 at the root (8 rows)" in said(story)
    assert "Gini0.6250.250.375Entropy1.50.51Error0.50.250.25" in said(story, "measures")
    assert "as CART's candidate X1 ≤ 2.7 does" in said(CheckStory(here, "x1 > 2.5", ""))
    assert said(CheckStory(here, "X2 <= 2.0", "17/30")).startswith("✓")


def test_checking_names_the_node_that_it_marks():
    here = ChosenNode(traced("eight-points"), 2)
    for answer in ("", "0.5", "0.9"):
        assert "the node where X1 > 2.7 (4 rows)" in said(CheckStory(here, "X2 <= 2.1", answer))


def test_a_bare_feature_is_worked_as_id3_and_c45_do():
    story = CheckStory(ChosenNode(traced("play-tennis"), 0), "outlook", "")
    assert "information gain of 0.2467. CART always splits in two" in said(story)
    assert said(story).endswith("information gain of 0.226.")
    assert said(story, "arithmetic").endswith("0.2467/1.577≈0.1564")
    assert "ID3: 3 branches" in said(story, "measures")
    assert "best split on this feature, X2 ≤ 2.85" in said(
        CheckStory(ChosenNode(traced("eight-points"), 0), "X2", "")
    )


def test_a_feature_of_two_levels_is_measured_once_and_its_sentence_agrees_with_the_sums():
    story = CheckStory(ChosenNode(traced("play-tennis"), 0), "Wind", "")
    assert "weighted Gini 0.4286, and an information gain of 0.04813" in said(story)
    assert "0.4286" in said(story, "arithmetic")
    assert said(story, "measures").count("0.4286") == 1


def test_a_bad_number_leaves_the_working_on_screen():
    here = ChosenNode(traced("eight-points"), 0)
    story = CheckStory(here, "X1 <= 2.7", "lots")
    assert "not a number" in said(story)
    assert "0.25" in said(story, "arithmetic")
    assert "no column" in said(CheckStory(here, "X9 <= 1", ""))


def test_the_three_tools_agree_with_their_own_output():
    story = library_story(ChosenNode(trace_of(x=range(1, 7), y=[1, 2, 3, 10, 11, 15.0]), 0), "x < 3.5")
    assert "166−16=150" in said(story, "textbook")
    assert "squared_error = 27.667" in said(story, "scikit-learn")
    assert "improve=0.9036150/166" in said(story, "rpart")


def test_building_sets_the_two_trees_side_by_side():
    trace = traced("eight-points", {"n": None})
    story = build_story(ChosenNode(trace, 2), traced("eight-points").tree, None, "")
    assert "you made a leaf. CART's first choice is X1 ≤ 3.45" in said(story)
    assert said(story, "scoreboard").endswith("Leaves23Depth12Wrong, of 8 training rows2 (25.0%)0 (0.0%)")


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("heart", {"missing": "surrogate", "class_weight": "balanced"}),
        ("penguins", {"criterion": "entropy", "min_samples_leaf": 40}),
        ("price", {"criterion": "absolute_error"}),
        ("hitters", {"thresholds": "observed"}),
        ("play-tennis", {}),
        ("play-tennis", {"criterion": "misclassification"}),
    ],
)
def test_every_mode_works_at_every_node(name, settings):
    trace = cc.Trace(cc.load_example(name), replace(cc.Settings(max_depth=2), **settings))
    for node in trace.tree.nodes:
        quiz, here = Quiz(trace), ChosenNode(trace, node.id)
        stories = [
            build_story(here, trace.tree, None, ""),
            library_story(here, ""),
            CheckStory(here, "", ""),
        ]
        stories += [CheckStory(here, feature.name, "0.3") for feature in trace.data.features[-2:]]
        assert all(sum(len(column.slots) for column in story.columns) <= 4 for story in stories)
        for leader in here.leaders[-1:]:
            stories.append(
                CheckStory(here, leader.candidate.rule.text(yes=False), repr(leader.candidate.score))
            )
            assert number_text(leader.candidate.score) in said(stories[-1])
        for story in list(guess_stories(quiz, here))[-4:] if quiz.asks(node.id) else []:
            step = len(story) // 2
            assert sent(story, [step])
            stories.append(reveal_story(Quiz(trace, {node.id: here.score(story.question(step))}), here))
        assert all(sent(story, [0]) for story in stories)
