"""The library in a stranger's hands."""

import io
import pickle
from decimal import Decimal

import pandas as pd
import polars as pl
import pytest

import cartcore as cc
from cartcore import export

EIGHT = cc.load_example("eight-points")


def test_numbers_held_as_objects_are_numbers():
    x = [Decimal("1.5"), Decimal(2), None, Decimal(10)]
    frame = pd.DataFrame({"x": x, "y": pd.Series([0.5, 1, 7, 8.5], dtype=object)})
    data = cc.Dataset.from_frame(frame, "y")
    assert (data.columns["x"].kind, data.task) == ("number", "regression")
    assert cc.fit(data).predict(frame).tolist() == [0.5, 1, 7, 8.5]
    assert frame["x"].tolist() == x


def test_a_column_of_lists_does_not_stop_the_others_being_used():
    frame = pd.DataFrame({"x": range(8), "tags": [[n] for n in range(8)], "y": list("aaaabbbb")})
    assert list(cc.Dataset.from_frame(frame, "y").columns) == ["x"]


def test_a_last_column_of_scattered_remarks_is_not_the_target():
    table = cc.read_table(b"x,play,remarks\n1,no,check this\n2,yes,\n3,no,\n4,yes,\n")
    assert cc.Dataset.from_frame(table.frame).target == "play"


def test_a_trace_can_be_pickled():
    trace = cc.Trace(EIGHT, cc.Settings(max_depth=1), {"": cc.Threshold("X2", 2.0)})
    assert list(pickle.loads(pickle.dumps(trace))) == list(trace)


@pytest.mark.parametrize(
    "call",
    [
        lambda: cc.read_table(io.BytesIO(b"x,y\n1,2")),
        lambda: cc.read_table(b"x,y\n1,2", {"separator": ","}),
        lambda: cc.pruning_path(EIGHT),
        lambda: cc.cross_validate(cc.fit(EIGHT), EIGHT),
        lambda: cc.grow_forest(EIGHT.frame),
        lambda: cc.evaluate(cc.grow_forest(EIGHT, trees=2), EIGHT),
        lambda: cc.grow_forest(EIGHT, trees=2).trace(2),
        lambda: cc.boost(cc.load_example("price"), trees=2).trace(2),
    ],
)
def test_the_wrong_kind_of_argument_gets_a_message(call):
    with pytest.raises(cc.CartError):
        call()


def test_rows_in_another_form_are_told_how_to_become_a_frame():
    with pytest.raises(cc.DataError, match=r"Pass its \.frame\."):
        cc.fit(EIGHT).predict(EIGHT)
    with pytest.raises(cc.DataError, match=r"Pass its \.to_pandas\(\)"):
        cc.Dataset.from_frame(pl.DataFrame({"x": [1, 2], "y": [0, 1]}))


def test_a_tree_prints_as_text_and_a_large_one_is_cut_short_at_a_prompt():
    small, large = cc.fit(EIGHT), cc.fit(cc.load_example("heart"))
    assert str(small) == repr(small)
    assert str(small).splitlines()[2].startswith("X1 ≤ 2.7?")
    assert len(str(large).splitlines()) == len(large.nodes) + 2
    assert repr(large).endswith("shows the rest.")


def test_an_array_is_predicted_by_position_and_must_have_every_feature():
    tree, cells = cc.fit(EIGHT), EIGHT.frame[["X1", "X2"]].to_numpy()
    assert tree.predict(cells).tolist() == EIGHT.frame["Class"].tolist()
    with pytest.raises(cc.DataError, match="2 features"):
        tree.predict(cells[:, :1])


def test_a_printed_tree_cuts_a_long_list_of_levels_short():
    frame = pd.DataFrame({"town": [f"town {row // 2}" for row in range(2000)], "y": [0, 0, 1, 1] * 500})
    tree = cc.fit(cc.Dataset.from_frame(frame, "y", ["town"]))
    root = str(tree).splitlines()[2]
    assert len(root) < 250
    assert root.endswith("}?  (2,000 rows, Gini 0.5)")
    assert "".join(export.tree_text(tree)).count("town ") > 500
