import pytest

from cartapp.display.figures.lettering import wrapped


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
