import ast
from pathlib import Path

import pytest

import cartapp
import cartcore
from cartapp.display.figures.lettering import wrapped
from cartapp.display.markup import shortened_apart


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("StreamingMovies", ["Streaming", "Movies"]),
        ("= Month-to-month", ["= Month-to-", "month"]),
        ("Contract = Monthly", ["Contract ", "= Monthly"]),
        ("abcdefghijklmnopqrstuvwxyz", ["abcdefghijklmn", "opqrstuvwxyz"]),
    ],
)
def test_a_long_word_breaks_at_its_joints(text, lines):
    assert wrapped(text, 12, 90) == lines


@pytest.mark.parametrize("length", [8, 12, 20])
def test_names_are_never_shortened_to_the_same_words(length):
    names = tuple(
        f"Would recommend {how} to a close friend" for how in ("it", "it strongly", "it slightly", "some")
    )
    assert len(set(shortened_apart(names, length))) == len(names)


def test_no_percentage_is_printed_by_pythons_own_rounding():
    sources = [path for package in (cartapp, cartcore) for path in Path(package.__path__[0]).rglob("*.py")]
    formats = [
        path.name
        for path in sources
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.FormattedValue) and node.format_spec and "%'" in ast.unparse(node.format_spec)
    ]
    assert formats == [], "Use cartcore.text.percent_text."
