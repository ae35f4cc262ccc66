import numpy as np
import pandas as pd
import pytest

from cartcore.roles import left_out, propose_target, propose_task


def reason(name, values):
    return left_out(pd.DataFrame({name: values, "target": 0}), "target").get(name)


@pytest.mark.parametrize(
    ("values", "task"),
    [
        ([0, 0, 1, 1, 0, 0], "classification"),
        ([0.0, 1.0, None], "classification"),
        ([2, 4, 2], "classification"),
        ([0, 1, 2] * 50, "classification"),
        (["a", "b"], "classification"),
        ([True, False], "classification"),
        (pd.Categorical([1.5, 2.5, 9]), "classification"),
        ([1, 2, 3, 10, 11, 15], "regression"),
        ([1, 2, 3, 4], "regression"),
        ([10, 10, 10, 10, 13, 20, 100, 100], "regression"),
        ([0.5, 1.5, 0.5], "regression"),
        ([0] * 100 + list(range(50)), "regression"),
    ],
)
def test_task(values, task):
    assert propose_task(pd.Series(values)) == task


@pytest.mark.parametrize(
    ("names", "target"),
    [
        ("a b c", "c"),
        ("a Diagnosis c", "Diagnosis"),
        ("class age survived fare", "survived"),
        ("y x1 x2", "y"),
        ("x y colour", "colour"),
    ],
)
def test_target_by_name_or_else_the_last(names, target):
    assert propose_target(pd.DataFrame(dict.fromkeys(names.split(), (3, 1, 1)))) == target


def test_the_target_is_not_a_column_that_cannot_be_predicted():
    frame = pd.DataFrame({"a": [3, 1, 2], "b": [5, 5, 6], "id": [1, 2, 3], "blank": None})
    assert propose_target(frame.assign(day=pd.date_range("2024", periods=3))) == "b"


@pytest.mark.parametrize(
    ("name", "values", "why"),
    [
        ("Tid", range(1, 11), "row numbers"),
        ("S.No", range(1, 11), "row numbers"),
        ("Unnamed: 0", range(10), "row numbers"),
        ("column 1", range(100), "row numbers"),
        ("PassengerId", [7, 3, 9, 4], "identifier"),
        ("Staff No", range(1000, 1240), "identifier"),
        ("EmployeeNumber", range(1, 300, 3), "identifier"),
        ("order_id", np.arange(300) // 3, "identifier"),
        ("Day", [f"D{i}" for i in range(1, 15)], "identifier"),
        ("Day", ["D1", "D2", "D3", "D4"], "identifier"),
        ("Name", ["Ann", "Bo", "Cy"], "name"),
        ("car", [f"car {i % 80}" for i in range(100)], "names"),
        ("a", [7] * 100, "same value"),
        ("a", [None] * 5, "blank"),
    ],
)
def test_left_out(name, values, why):
    assert why in reason(name, values)


def test_a_number_that_repeats_or_has_decimals_is_no_identifier():
    assert reason("clutch number", np.arange(300) // 2) is None
    assert reason("Mach number", np.arange(300) / 7) is None


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("x", range(1, 7)),
        ("x", range(5, 10)),
        ("x", range(2000)),
        ("column 1", range(1, 7)),
        ("year", range(1990, 2020)),
        ("height", np.linspace(1, 2, 100)),
        ("when", pd.date_range("2024", periods=100)),
        ("humid", [7, 3, 9, 4]),
        ("store_id", [1, 2, 3] * 10),
        ("Number", [3, 4, 5, 2]),
        ("colour", ["red", "green", "blue"]),
        ("a", [7] * 100 + [8]),
        ("a", [7, 7, None]),
    ],
)
def test_kept(name, values):
    assert reason(name, values) is None


def test_a_column_named_as_the_target_is_not_passed_over_for_being_constant():
    assert propose_target(pd.DataFrame({"label": ["a"] * 4, "size": [1, 5, 2, 5]})) == "label"


@pytest.mark.parametrize("name", ["Day", "编号", "№", "Lp", "STT", "Número"])
def test_a_first_column_that_counts_up_is_a_row_number_unless_it_is_the_only_feature(name):
    frame = pd.DataFrame({name: [1, 2, 3, 4], "size": [5, 3, 5, 1], "sold": list("aabb")})
    assert left_out(frame, "sold") == {name: "row numbers"}
    assert left_out(frame.drop(columns="size"), "sold") == {}


@pytest.mark.parametrize("name", ["x", "x1", "a3", "X_2", "column 1"])
def test_a_first_column_named_as_a_variable_is_kept(name):
    assert (
        left_out(pd.DataFrame({name: [1, 2, 3, 4], "size": [5, 3, 5, 1], "sold": list("aabb")}), "sold") == {}
    )


def test_the_time_at_which_a_form_was_filled_in_is_left_out():
    frame = pd.DataFrame({"Timestamp": pd.date_range("2024", periods=3), "size": [5, 3, 5], "y": list("aab")})
    assert list(left_out(frame, "y")) == ["Timestamp"]


@pytest.mark.parametrize("values", [[3, 4, 5], [10, 20, 30]])
def test_whole_numbers_under_the_name_class_are_classes(values):
    tasks = [propose_task(pd.Series(values, name=name)) for name in ("class", "Label", "price")]
    assert tasks == ["classification", "classification", "regression"]


def test_a_last_column_with_one_class_is_still_the_target():
    assert propose_target(pd.DataFrame({"size": [1, 5, 2], "mass": [4, 2, 9], "sold": "yes"})) == "sold"
    assert propose_target(pd.DataFrame({"size": [1, 5, 2], "mass": [4, 2, 9], "Remarks": "ok"})) == "mass"
