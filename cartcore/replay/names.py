"""`feature_names` and `class_names`, as scikit-learn's plot_tree takes them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from ..dataset import Dataset
from ..errors import SettingsError
from ..text import counted
from .model import Model


def listed_names(names: Any, argument: str) -> list[str]:
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise SettingsError(f"{argument} must be a list of names, not {type(names).__name__}.")
    listed = [str(name) for name in names]
    for name, count in Counter(listed).items():
        if count > 1 or not name:
            raise SettingsError(f'{argument} holds "{name}". Give each a name of its own.')
    return listed


def require_count(names: list[str], argument: str, count: int, noun: str) -> None:
    if len(names) != count:
        raise SettingsError(
            f"{argument} has {counted(len(names), 'name')}, but the model has {counted(count, noun)}. "
            "Give one for each, in order."
        )


def with_class_names(data: Dataset, class_names: Any) -> Dataset:
    """As in plot_tree, the names go in the order of the model's classes, and a regression ignores them."""
    if class_names is None or isinstance(class_names, bool) or not data.classes:
        return data
    if isinstance(class_names, Mapping):
        class_names = [class_names.get(label, label) for label in data.classes]
    names, own = listed_names(class_names, "class_names"), [str(label) for label in data.classes]
    require_count(names, "class_names", len(own), "class")
    if names != own and set(names) == set(own):  # y.unique() gives this, and each leaf would be misnamed
        raise SettingsError(
            f"class_names would call the class {next(a for a, b in zip(own, names, strict=True) if a != b)} "
            "by another class's name. Leave out class_names, since y already has these."
        )
    return replace(data, classes=tuple(names))


def with_classes_of(model: Model, data: Dataset) -> Model:
    """Return the model with the data's names for its classes, in its class weights too."""
    settings = model.settings
    if isinstance(weights := settings.class_weight, Mapping):
        renamed = dict(zip(model.classes, data.classes, strict=True))
        settings = replace(settings, class_weight={renamed[label]: weights[label] for label in weights})
    return replace(model, classes=data.classes, settings=settings)
