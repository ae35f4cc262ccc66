"""A lesson file as untrusted input, and as something that an earlier release wrote."""

import re
import shutil
from pathlib import Path

import pytest

from cartapp.features.lessons.lesson import Lesson, PageStep
from cartapp.features.lessons.lesson_file import MOST_BYTES, read_lesson, write_lesson
from cartapp.features.lessons.script import CONTENT, LESSONS, read_course
from cartapp.features.lessons.story import NEXT_LESSON, checked_frames, frames_of_lesson
from cartcore.errors import CartError
from tests.app.frames import text_of

VERSION_1 = Path(__file__).with_name("version-1.toml")
OPENING = """
title = "T"
trees = { main = "data=eight-points", big = "data=heart" }
[[steps]]
at = "open"
headline = "Fine"
text = "Fine"
[[steps]]
"""


def written(**keys):
    keys = {"at": '"open"', "headline": '"H"', "text": '"T"'} | keys
    return OPENING + "\n".join(f"{key} = {value}" for key, value in keys.items() if value)


def fault(text):
    with pytest.raises(CartError) as caught:
        checked_frames(read_lesson(text.encode() if isinstance(text, str) else text))
    return str(caught.value)


def test_a_file_of_version_1_opens_whole():
    story = checked_frames(read_lesson(VERSION_1.read_bytes())).story
    assert story.numbers == [1, 2, 2, 2, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]
    assert text_of(story.frame(0)["sentence"]).endswith(" 5/8")
    assert "4 are A, or 50%" in text_of(story.frame(0)["panels"]["lesson"]["body"])
    assert story.frame(0)["panels"]["left"]["title"] == "8 rows"
    assert text_of(story.frame(4)["sentence"]) == "X1 ≤ 2.7 scores 0.25"


def test_a_file_saved_on_windows_is_the_same_lesson():
    content = VERSION_1.read_bytes()
    assert read_lesson(b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n")) == read_lesson(content)


@pytest.mark.parametrize("file", [VERSION_1, *sorted(CONTENT.glob("*.toml"))], ids=lambda file: file.stem)
def test_what_is_written_reads_back_alike(file):
    lesson = read_lesson(file.read_bytes())
    assert read_lesson(write_lesson(lesson)) == lesson


@pytest.mark.parametrize("text", ["'''\n", 'a"b\\n', "\x00\x7f\r\n", "x'\n", "\n[[steps]]\n", "é😀"])
def test_any_text_reads_back_alike(text):
    lesson = Lesson(text, steps=(PageStep("grow", text, row={text: text}),))
    assert read_lesson(write_lesson(lesson)) == lesson


@pytest.mark.parametrize(
    "quotation",
    [
        "{node.__class__.__init__.__globals__}",
        "{__init__.__globals__[__builtins__]}",
        "{_split.score}",
        "{moment.growth.choices.source}",
        "{trace.data.frame.index}",
        "{training.__dict__}",
        "{tree.nodes}",
        "{tree.prediction}",
        "{score!r}",
        "{score:>999999999}",
        "{score:{score}}",
        "{node.count[nobody]}",
        "{held_out.rows}",
    ],
)
@pytest.mark.parametrize("key", ["text", "left"])
def test_a_quotation_reaches_only_facts(quotation, key):
    value = f'"{quotation}"' if key == "text" else f'["rows = {quotation}"]'
    assert re.match(r"Step 2: \{.* (is not a fact|has a format)", fault(written(**{key: value})))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (written(headline=""), '"headline" is missing'),
        (written(hedline='"H"'), '"hedline" is not a key here. Did you mean "headline"?'),
        (written(left='"rows"'), '"left" must be a list of texts'),
        (written(left='["row"]'), 'There is no panel "row"'),
        (written(adjust='"split"'), "does not suit its tree"),
        (written(at='"choice at yyy"'), "does not happen in this tree"),
        (written(at='"best nothing"'), "does not happen in this tree"),
        (written(at='"other: open"'), "not under [trees]"),
        (written(text='"[[nonsense]]"'), "not a term of the glossary"),
        (written(text=f'"{"x" * 4001}"'), "limit of 4,000 characters"),
        (written(answers="3"), "[[steps.answers]]"),
        (written(at='"end"', through='"open"'), "a later moment"),
        (written(at='"big: open"', through='"big: end"'), "limit of 500 steps"),
        (written(adjust='"nodes"'), '"adjust" is one of'),
        (written(adjust='"node"', by="0"), '"by" is at least 1'),
        (written(at='"big: open"', adjust='"split"'), "more than 1,000 ways"),
        (OPENING + 'link = "data?step=1"', "leads to grow, prune, forest or predict"),
        (OPENING + 'link = "grow?step=33"', "step=33 cannot be used. It must be from 1 to 32."),
        (OPENING + 'link = "grow?max_depth=deep"', "max_depth=deep cannot be used"),
        (OPENING + 'link = "prune?folds=1"', "folds=1 cannot be used"),
        (OPENING + 'link = "grow?data=own"', 'no table "own"'),
        (OPENING + f'link = "grow?data={VERSION_1.as_posix()}"', "cannot be used"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_fault_is_named_by_its_step(text, said):
    assert fault(text).startswith("Step 2: ")
    assert said in fault(text)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", '"title" is missing'),
        (b"title = 'T'", "no steps"),
        (b"a,b\n1,2\n", "not a lesson file in TOML"),
        (b"title = " + b"[" * 5000, "not a lesson file in TOML"),
        ("title = 'T'".encode("utf-16"), "UTF-8"),
        (b"version = 3", "up to version 2"),
        (b"#" * (MOST_BYTES + 1), "at most 10 MB"),
        (b"title = 'T'\n" + b"[[steps]]\nlink = ''\n" * 201, "limit of 200"),
        (written().replace("=heart", "=nothing"), 'Tree "big": '),
        (written() + "\n[tables.t]\npath = 'rows.csv'", 'Table "t": "path" is not a key'),
    ],
    ids=lambda value: repr(value[-20:]),
)
def test_a_file_that_is_no_lesson_is_refused_with_the_reason(content, said):
    assert said in fault(content)


def test_a_dropped_in_file_takes_a_free_number_and_a_broken_one_is_left_out(tmp_path):
    shutil.copytree(CONTENT, tmp_path, dirs_exist_ok=True)
    shutil.copy(VERSION_1, tmp_path / "99-mine.toml")
    (tmp_path / "9-broken.toml").write_text(written(at=""))
    lessons, faults = read_course(tmp_path)
    assert list(lessons) == [*LESSONS, 10]  # the first number that is free
    assert lessons[10].title == "Everything"
    assert faults == ['9-broken.toml was left out. Step 2: "at" is missing.']


def test_a_lesson_keeps_its_number_wherever_it_is_taught(tmp_path):
    for name, number in (("a", 1), ("b", 3), ("c", 2)):
        (tmp_path / f"{name}.toml").write_text(f'number = {number}\ntitle = "{name}"')
    lessons, _ = read_course(tmp_path)
    assert [(number, each.title) for number, each in lessons.items()] == [(1, "a"), (3, "b"), (2, "c")]


def test_next_carries_on_from_every_lesson_but_the_last():
    first, *_, last = (frames_of_lesson(number).story for number in LESSONS)
    assert first.frame(len(first) - 1)["onward"] == NEXT_LESSON
    assert "onward" not in first.frame(0)
    assert "onward" not in last.frame(len(last) - 1)
