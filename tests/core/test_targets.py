import numpy as np
import pandas as pd
import pytest

import cartcore as cc
from cartcore import targets

SHOPS = pd.DataFrame({"Ads": [1, 5, 2, 7, 9, 3], "Sales": [4, 8.5, 8, 11, 12, np.nan]})
STAFF = pd.DataFrame(
    {
        "StaffID": range(1, 241),
        "Age": np.arange(240) % 40 + 20,
        "Attrition": ["No", "No", "Yes"] * 80,
        "Pay": np.arange(240) * 7 % 90,
        "Overtime": ["No", "Yes"] * 120,
        "Years": np.arange(240) % 17,
        "Town": [f"town {number % 110}" for number in range(240)],
    }
)


def test_a_column_named_like_the_file_leads_and_then_the_last_the_first_and_those_of_two_values():
    assert targets.ranked_targets(STAFF, "HR-attrition.csv") == ["Attrition", "Years", "Age", "Overtime"]
    assert targets.ranked_targets(STAFF, "mortgage.csv") == ["Years", "Age", "Attrition", "Overtime"]
    assert targets.ranked_targets(STAFF, "paidovertime.csv")[0] == "Overtime"


def test_the_last_number_is_offered_beside_a_last_column_of_classes():
    homes = STAFF[["Age", "Years", "Pay"]].assign(Coast=list("abc") * 80)
    assert targets.ranked_targets(homes) == ["Coast", "Age", "Pay"]


def test_a_column_named_like_a_target_is_clear_and_leads():
    named = STAFF.rename(columns={"Pay": "Outcome"})
    assert targets.is_target_clear(named)
    assert not targets.is_target_clear(STAFF)
    assert targets.ranked_targets(named, "attrition.csv")[:2] == ["Outcome", "Attrition"]


@pytest.mark.parametrize("target", ["Sales > 8", "Sales>8", "Sales > 8.0"])
def test_a_cut_makes_two_classes_and_its_column_is_no_feature(target):
    data = cc.Dataset.from_frame(SHOPS, target)
    assert (data.target, data.task, list(data.columns)) == ("Sales > 8", "classification", ["Ads"])
    assert data.frame["Sales > 8"].tolist() == ["No", "Yes", "No", "Yes", "Yes"]
    assert data.notes == ('Left out 1 row with a blank "Sales".',)


def test_a_column_whose_name_looks_like_a_cut_is_taken_as_it_is():
    frame = SHOPS.assign(**{"Sales > 8": list("ababab")})
    assert cc.Dataset.from_frame(frame, "Sales > 8").classes == ("a", "b")
    assert cc.Dataset.from_frame(frame, "Sales>8").target == "Sales > 8 (target)"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"target": "Sales > 12"}, 'No row has "Sales" above 12.*from 4 to 12'),
        ({"target": "Sales > 1"}, 'Every row has "Sales" above 1'),
        ({"target": "Sales >= 8"}, 'Write a cut with ">"'),
        ({"target": "Sales > high"}, "a plain number"),
        ({"target": "Sale > 8"}, 'Did you mean "Sales"'),
        ({"target": "Town > 8"}, "A cut needs numbers"),
        ({"target": "Sales > 8", "task": "regression"}, "cannot be regression"),
        ({"target": "Sales > 8", "features": ["Sales"]}, "cannot also be a feature"),
    ],
)
def test_a_cut_that_gives_no_tree_says_why(arguments, message):
    with pytest.raises(cc.DataError, match=message):
        cc.Dataset.from_frame(SHOPS.assign(Town=list("aabbcc")), **arguments)


@pytest.mark.parametrize(
    ("values", "cut"),
    [(np.arange(1000) * 3.17, 1600), ([1, 5, 5, 5], 1), ([0, 0, 0, 9], 0), ([1001, 1002, 1003, 1004], 1002)],
)
def test_the_proposed_cut_is_short_and_has_rows_on_both_sides(values, cut):
    assert targets.middle_cut(pd.Series(values)) == cut


def test_a_second_file_needs_no_column_for_the_number_that_was_cut():
    table = cc.read_table(b"1,4\n5,8.5\n2,8\n7,11\n")
    tree = cc.fit(cc.Dataset.from_frame(table.frame, "column 2 > 8"))
    found = cc.predict_file(tree, b"1\n9\n", table)
    assert found.frame["predicted column 2 > 8"].tolist() == ["No", "Yes"]
