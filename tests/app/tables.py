"""Small awkward tables, with settings to grow them by."""

import numpy as np
import pandas as pd
from hypothesis import strategies as st

import cartcore as cc
from cartcore.settings import CRITERIA

VALUES = {
    "number": st.sampled_from([0.0, 1.0, 2.5, -3.0, 1e-9, 1e300, -1e300, np.nan]),
    "close": st.sampled_from([1.0, 1.0000000000000002, 1.0000000000000004]),
    "level": st.sampled_from([*"abcdefg", None]),
    "date": st.sampled_from([pd.Timestamp("2020-01-01"), pd.Timestamp("2021-03-04 05:06"), pd.NaT]),
}


def dataset_from(columns, task=None):
    frame = pd.DataFrame(columns)
    return cc.Dataset.from_frame(frame, "y", [name for name in frame if name != "y"], task)


@st.composite
def problems(draw):
    size = draw(st.integers(2, 9))
    kinds = draw(st.lists(st.sampled_from(list(VALUES)), min_size=1, max_size=3))
    columns = {
        f"x{at}": draw(st.lists(VALUES[kind], min_size=size, max_size=size)) for at, kind in enumerate(kinds)
    }
    columns["y"] = [0, 1, *draw(st.lists(st.integers(-1, 4), min_size=size - 2, max_size=size - 2))]
    task, criterion = draw(
        st.sampled_from([(task, name) for task, names in CRITERIA.items() for name in names])
    )
    settings = cc.Settings(
        criterion=criterion,
        class_weight=draw(st.sampled_from([None, "balanced"])) if task == "classification" else None,
        missing=draw(st.sampled_from(["learned", "surrogate"])),
        min_samples_leaf=draw(st.integers(1, 3)),
        require_gain=draw(st.booleans()),
    )
    return dataset_from(columns, task), settings
