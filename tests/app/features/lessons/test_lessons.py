import json
import re
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import pytest

import cartcore as cc
from cartapp.display.glossary import GLOSSARY, term
from cartapp.display.markup import Part
from cartapp.display.panel import Room, drawn_in
from cartapp.features.lessons.captions import Captions
from cartapp.features.lessons.phrases import Moments
from cartapp.features.lessons.script import LESSONS, lesson_after
from cartapp.features.lessons.story import NEXT_LESSON, LessonStory, frames_of_lesson
from cartapp.player.frame_cache import Position
from cartapp.session import links
from cartapp.session.growth import Growth

every_lesson = pytest.mark.parametrize("number", LESSONS)
A_RESULT = re.compile(
    r"(?<!\w)\d|\b(three|four|five|six|seven|eight|nine|ten|twenty|fifty|third|quarter)\b", re.IGNORECASE
)


def text_of(child):
    """What a reader sees, without the terms' meanings."""
    if isinstance(child, Part):
        return text_of(json.loads(child.json))
    if isinstance(child, str):
        return child
    if isinstance(child, dict) or child[0] == "span.meaning":
        return ""
    return "".join(map(text_of, child[1:]))


def frames_of(number):
    story = frames_of_lesson(number).story
    return [story.frame(step) for step in range(len(story))]


def words_of(frame):
    return f"{text_of(frame['sentence'])} {text_of(frame['panels']['lesson']['body'])}"


def transcript(number):
    frames = frames_of(number)
    answered = [each for frame in frames for each in frame.get("variants", {}).values()]
    return " ".join(words_of(frame) for frame in frames + answered if "lesson" in frame["panels"])


def written(lesson):
    for step in lesson.steps:
        yield from (
            step.headline,
            step.text,
            *(entry.partition(" = ")[2] for entry in step.left + step.right),
        )
        for answer in step.answers:
            yield from (answer.text, answer.why)


@every_lesson
def test_no_result_is_written_into_a_lesson(number):
    for text in written(LESSONS[number]):
        assert not A_RESULT.search(re.sub(r"\{.+?\}", "", text)), text


@pytest.mark.parametrize("text", ["a gain of 0.375", "about 89%", "it has three leaves", "X1 ≤ 2.7"])
def test_a_written_result_would_be_noticed(text):
    assert A_RESULT.search(text)


# Worked by hand, in exact fractions.
QUOTED = {
    1: [
        "Gini was 1/2 before the question and is 1/6 after it. The drop, 1/3",
        "But 2 oranges land among the lemons",
        "Ask grams ≤ 130,",
        "Its Gini is 5/18",
        "It scores 0.4444 against 0.1667",
    ],
    2: [
        "Its Gini is 5/8",
        "Of all 14 candidates, X1 ≤ 2.7 is the best, at 0.25",
        "0.625 − 0.25 = 0.375",
        "would write X1 ≤ 2.5",
        "trying X2 ≤ 2.",
        "it scores 17/30",
        "tempting X2 ≤ 2.1 gains nothing",
        "each side gets 1 B, 1 C, so the gain is 0.",
        "6 of the 8",
        "X1 ≤ 3.45 wins with a weighted Gini of 0.",
        *(f"X1 ≤ {cut} scores {score}." for cut, score in ((2, 0.5), (2.35, 0.4), (3, 0.3667), (4, 0.5))),
    ],
    3: [
        "45/98, or 0.4592",
        "is 5/14",
        "Humidity = High is close behind at 0.3673",
        "Wind can do is 0.4286, and Temperature 0.4429",
        "Gini is 0.42",
        "score exactly 0.3.",
        "marital_status = Married sets aside 4",
        "annual_income_k ≤ 97.5 sets aside 4",
    ],
    4: [
        "price ≤ 20 puts 10 rows on one side and 10 on the other, with means of 25.9 and 91.1",
        "from 25217 to 3961.8",
        "intercept is 25.9, its slope is the gap between the means, 65.2",
        "the same 3961.8",
        "price ≤ 16.25 brings",
        "price ≤ 26.5 brings",
        "needs 7 rows to be split. The outlined node has only 6, so it becomes a leaf that predicts 12.17",
        "minimum to 6, and it would be split once more, at price ≤ 14.5",
        "license ≤ 0.5 scores 24638.77",
        "cleaning_fee ≤ 10 scores 3961.8",
    ],
    5: ["652 at the root", "price ≤ 18.25, which leaves 72 + 152 = 224", "The gain is 0,"],
    6: [
        "303 patients, and found 164 healthy and 139 ill. The root's Gini is 0.4966",
        "0.404 beats 0.4585 for sex and 0.4963",
        "297 complete records",
        "wins with 0.36, ahead of chest pain at 0.3692 and the vessels at 0.3808",
        "0.2899 against 0.3001",
        "node of 49 patients",
        "25 healthy, 24 ill",
        "102 healthy, 13 ill",
        "from 0.2005 to 0.1926",
        "one leaf that is 89% healthy",
    ],
    7: ["It scores 0.5, so the gain is 0.", "gets 2 of the 4 rows", "gets all 4 rows", "an importance of 0%"],
    # test_sliders.py checks these errors against scikit-learn's trees.
    8: ["19% of the first half wrong, and 24% of the second", "14% of the held-out rows wrong, against 21%"],
    9: [
        "400 are genuine and 400 are spam",
        "Each gets 200 of the 800 wrong, so each has an error of 1/4",
        "1/3 by sender, against 3/8 by link",
        "0.6887 against 0.8113",
        "both still predict genuine",
        "and gains 0.075. Error lies along it, and gains 0.",  # 3/8 - 250/400 * 12/25
    ],
    101: ["only one table, of 300 points"],
    102: ["typically misses by 7.7"],
}


@every_lesson
def test_captions_give_the_figures_worked_by_hand(number):
    said = transcript(number)
    assert [quote for quote in QUOTED[number] if quote not in said] == []
    assert not re.search(r"\[\[|\*\*|\{\w+[.}\[]", said)


# What the words claim without quoting a figure. Each fact is read as a caption would read it.
CLAIMS = [
    (1, "sliver", "yes.impurity", "==", 0),
    (1, "sliver", "score", ">", "cut.score"),
    (1, "end", "training.right", "==", 9),
    (2, "astray", "training.right", "==", 6),
    (3, "married", "score", "==", "income.score"),
    (3, "married", "yes.impurity", "==", "income.no.impurity"),
    (3, "by_marriage", "training.right", "==", "by_income.training.rows"),
    (3, "by_income", "training.accuracy", "==", 1),
    (4, "whole", "training.rss", "<", "line.fit.rss"),
    (4, "wide: candidate price <= 16.25 at y", "score", "<", "choice.score"),
    (4, "wide: candidate price <= 16.25 at y", "no.rows", "<", "settings.min_samples_leaf"),
    (5, "by_mean", "node.rows", "==", "by_median.node.rows"),
    (5, "by_mean", "node.prediction", "<", 0),
    (5, "kin: end", "leaves", "==", 1),
    (6, "clear", "yes.prediction", "==", "no.prediction"),
    (6, "trimmed errors", "training.right", "==", "full.training.right"),
    (6, "balanced: end", "training.balanced_accuracy", ">", "unweighted.training.balanced_accuracy"),
    (7, "grown", "training.accuracy", "==", 1),
    (7, "chosen", "held_out.accuracy", ">", "grown.held_out.accuracy"),
    (7, "chosen", "leaves", "<", "lowest.leaves"),
    (7, "price: forest price", "forest_importance[cleaning_fee]", ">", 0.3),
    (7, "grown", "leaves", "==", 23),  # the same tree as in the lesson on overfitting
    (8, "deep", "leaves", "==", 23),
    (8, "deep", "training.wrong", "==", 0),
    (9, "link_error", "score", "==", "sender_error.score"),
    (9, "curved", "yes.prediction", "==", "no.prediction"),
    (9, "curved", "rule.feature", "==", "straight.rule.feature"),
    (7, "price: forest price", "forest.root_wins[0]", "<", "forest.trees"),
    (7, "price: forest price", "forest.tree_decreases[99][0]", ">", 0),
    (101, "all", "errors[out_of_bag]", "<", "errors[alone]"),
    (101, "random: tree 100", "errors[out_of_bag]", "<", "bagging.errors[out_of_bag]"),
    (102, "late", "errors[training]", "<", "early.errors[training]"),
    (102, "late", "errors[held_out]", ">", "early.errors[held_out]"),
    (102, "late", "best_trees", "<", 30),
]


def quoted(captions, fact):
    text = captions.format(f"{{{fact}:.12f}}")
    return text if text[0].isalpha() else float(text.replace(",", "").replace("−", "-"))


@pytest.mark.parametrize(("number", "phrase", "fact", "relation", "other"), CLAIMS)
def test_what_the_words_claim_is_true(number, phrase, fact, relation, other):
    moments = frames_of_lesson(number).story.moments
    captions = Captions(moments, moments.find(phrase))
    left, right = (quoted(captions, each) if isinstance(each, str) else each for each in (fact, other))
    assert left == pytest.approx(right) if relation == "==" else (left < right) == (relation == "<")
    assert relation == "==" or left != pytest.approx(right)


def test_captions_follow_the_tree():
    observed = LESSONS[2].trees | {"main": "data=eight-points&thresholds=observed"}
    story = LessonStory(replace(LESSONS[2], trees=observed))
    said = " ".join(words_of(story.frame(step)) for step in range(len(story)))
    assert "Of all 14 candidates, X1 ≤ 2.5 is the best" in said


@pytest.mark.parametrize(
    ("phrase", "kind", "path", "rule"),
    [
        ("open at n", cc.NodeOpened, "n", None),
        ("choice", cc.SplitChosen, "", "X1 ≤ 2.7"),
        ("candidate X2 <= 2.1 at n", cc.CandidateScored, "n", "X2 ≤ 2.2"),
        ("first X2", cc.CandidateScored, "", "X2 ≤ 1.35"),
        ("best X2", cc.CandidateScored, "", "X2 ≤ 2.85"),
        ("last X2", cc.CandidateScored, "", "X2 ≤ 3.05"),
        ("split at n", cc.NodeSplit, "n", "X1 ≤ 3.45"),
        ("leaf at ny", cc.LeafMade, "ny", None),
        ("observed: split", cc.NodeSplit, "", "X1 ≤ 2.5"),
    ],
)
def test_a_phrase_finds_its_event(phrase, kind, path, rule):
    moment = Moments(LESSONS[2]).find(phrase)
    event = moment.growth.trace[moment.step]
    assert type(event) is kind
    assert moment.tree.path_code(event.node) == path
    assert rule is None or str(event.rule) == rule


@pytest.mark.parametrize("phrase", ["leaf", "choice at y", "12", ""])
def test_a_phrase_for_no_event_is_refused(phrase):
    with pytest.raises(cc.CartError):
        Moments(LESSONS[2]).find(phrase)


@every_lesson
def test_each_question_has_one_right_answer_and_feedback_for_all(number):
    story = frames_of_lesson(number).story
    assert story.ticks()
    for step in story.ticks():
        frame = story.frame(step)
        assert not re.search("✓|✗", words_of(frame))
        feedback = [
            re.search(r"(✓ Right|✗ Not quite)\. \w", words_of(each)) for each in frame["variants"].values()
        ]
        assert all(feedback)
        assert [found[1] for found in feedback].count("✓ Right") == 1


@every_lesson
def test_nothing_leads_into_the_borrowed_story(number):
    frames = frames_of_lesson(number)
    frames = [frames.encoded(Position(step)) for step in range(len(frames.story))]
    sent = "".join(frame.json + "".join(part.json for part in frame.parts) for frame in frames)
    assert '"meta":"go"' not in sent
    assert re.findall(r'"data-go":"?([\w-]+)', sent) == ([NEXT_LESSON] if lesson_after(number) else [])


@every_lesson
def test_each_link_restores_its_moment(number):
    moments = {moment.address: moment for _, moment in frames_of_lesson(number).story.screens}
    for address, moment in moments.items():
        query = parse_qs(urlsplit(address).query)
        choices, notices = links.from_query(query)
        assert (choices, notices) == (moment.growth.choices, [])
        if moment.view.page.title == "Grow":
            assert Growth(choices).trace[int(query["step"][0]) - 1] == moment.growth.trace[moment.step]


def test_an_answer_that_names_a_cut_draws_that_cut():
    question = frames_of(2)[11]
    for answered, cut in zip(question["variants"].values(), ("X2 ≤ 2.1", "X1 ≤ 3", "X1 ≤ 3.45"), strict=True):
        marks = drawn_in(answered["panels"]["left"], Room(460, 500))["marks"]
        assert cut in words_of(question)
        assert [text_of(mark["body"]) for mark in marks if "cut" in mark["kind"]] == [cut]


def test_a_released_number_keeps_its_subject():
    subjects = ["Gini", "A whole tree", "Categories", "Regression", "Outliers", "Heart disease", "Pruning"]
    assert [LESSONS[number].short_title for number in range(1, 8)] == subjects
    assert list(LESSONS) == [1, 2, 3, 9, 4, 5, 6, 8, 7, 101, 102]


def test_a_term_carries_its_one_line_meaning():
    assert GLOSSARY["leaf"] in json.dumps(term("Leaf", "Leaves"))
    assert text_of(term("leaf", "leaves")) == "leaves"
    assert all(len(meaning) <= 100 and meaning.endswith(".") for meaning in GLOSSARY.values())
