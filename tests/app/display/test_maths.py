import re

import pytest

from cartapp.display.markup import as_html
from cartapp.display.words.criteria import WORDING
from cartapp.display.words.maths import PLUS, difference, formula, number, ratio, result
from cartcore.criteria import CRITERIA_BY_NAME


@pytest.mark.parametrize(
    ("terms", "value", "text"),
    [
        ([number(0.25), PLUS, number(0.5)], 0.75, "0.25+0.5=3 4=0.75"),
        ([ratio(1, 3), PLUS, ratio(1, 3)], 2 / 3, "1 3+1 3=2 3≈0.6667"),
        ([number(1 / 3), PLUS, number(1 / 3), PLUS, number(1 / 3)], 1, "0.3333+0.3333+0.3333≈1"),
        (difference(0.4965963, 0.4965733), 0.000023, "0.496596−0.496573≈0.000023"),
    ],
)
def test_a_sum_is_equal_only_if_it_adds_up_as_shown(terms, value, text):
    markup = as_html(formula(*terms, *result(value, as_fraction=True)))
    assert re.sub("<.*?>", "", markup.replace("</mn><mn>", " ")) == text


def test_every_criterion_has_its_wording():
    assert set(WORDING) == set(CRITERIA_BY_NAME)
