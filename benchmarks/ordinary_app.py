"""The peer: a stepper written the usual Streamlit way, with a button and three `st.plotly_chart`s.

It has the same core, cached, and our figures ready-made, so it is timed on the rerun and redraw alone.
"""

import json
import os

import plotly.graph_objects as go
import streamlit as st

import cartcore as cc
from cartapp.display.panel import Room, drawn_in
from cartapp.features.grow.story import GrowStory
from cartapp.session.workspace import STARTING_DEPTH


@st.cache_resource
def story() -> GrowStory:
    data = cc.Dataset.from_frame(cc.read_table(os.environ["BENCH_FILE"]).frame)
    return GrowStory(cc.Trace(data, cc.Settings(max_depth=STARTING_DEPTH)))


def move(name: str) -> None:
    st.session_state.step = story().moves(st.session_state.step)[name]


st.set_page_config(layout="wide")
step = st.session_state.setdefault("step", 1)
with st.container(horizontal=True):
    st.button("Next", shortcut="Right", on_click=move, args=["next"])
    st.button("Next feature", shortcut="Down", on_click=move, args=["next-feature"])
panels = story().frame(step)["panels"]
for column, name in zip(st.columns(3), ("tree", "rows", "curve"), strict=True):
    panel = drawn_in(panels[name], Room(400, 350))
    figure = go.Figure(json.loads(panel["figure"].json) if "figure" in panel else {})
    figure.update_layout(title=f"step {step + 1}", height=380, margin_t=30)
    column.plotly_chart(figure, key=name)
