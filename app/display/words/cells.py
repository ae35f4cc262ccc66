"""A row of the data as text, for a table on the page or on paper."""

from cartcore.dataset import Dataset
from cartcore.text import exact_text


def row_texts(data: Dataset, at: int) -> list[str]:
    """Write a row's number, its features and its target."""
    target = str(data.classes[data.y[at]]) if data.classes else exact_text(data.y[at])
    features = (feature.text(feature.values[at]) for feature in data.features)
    return [str(data.source_rows[at] + 1), *features, target]
