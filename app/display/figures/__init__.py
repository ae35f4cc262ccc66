"""Steps and trees as Plotly figures."""
