import pytest

from cartcore.text import number_text, percent_text, texts_apart


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.49659, "0.4966"),
        (-0.0, "0"),
        (3961.8234, "3961.82"),
        (1234567.8, "1,234,568"),
        (2.2624e-5, "0.00002262"),
        (336_012_345_678, "336 billion"),
        (-12_345_678, "-12.35 million"),
        (999_999_999, "1 billion"),
        (2.5e-12, "2.5 × 10⁻¹²"),
        (1e140, "1 × 10¹⁴⁰"),
    ],
)
def test_figures_are_written_for_reading(value, text):
    assert number_text(value) == text


def test_close_figures_get_the_digits_that_part_them():
    assert texts_apart(0.496596, 0.496573) == ("0.496596", "0.496573")
    assert texts_apart(858_473_135_517, 858_206_709_628) == ("858.47 billion", "858.21 billion")
    assert texts_apart(0.625, 1 / 3) == ("0.625", "0.3333")
    assert texts_apart(0.1 + 0.2, 0.3) == ("0.3", "0.3")


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (70.625, "70.63"),
        (70.62499999999999, "70.63"),
        (-70.625, "-70.63"),
        (70.6249, "70.62"),
        (0.15625, "0.1563"),
    ],
)
def test_a_half_rounds_up_as_by_hand(value, text):
    assert number_text(value) == text


@pytest.mark.parametrize(
    ("share", "decimals", "text"),
    [
        (30 / 33, 0, "91%"),
        (1 / 8, 0, "13%"),
        (0.145, 0, "15%"),
        (1 / 16, 1, "6.3%"),
        (0.996, 0, "99.6%"),
        (0.9999, 0, ">99.9%"),
        (0.0001, 1, "<0.1%"),
        (1 - 1e-15, 0, "100%"),
        (-1e-17, 1, "0.0%"),
    ],
)
def test_a_percentage_rounds_half_up_and_is_100_only_for_all(share, decimals, text):
    assert percent_text(share, decimals) == text
