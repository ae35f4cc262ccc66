"""Dataclasses to JSON's plain values and back, by the types of their fields.

What comes back has been in a browser, so every value is checked against its type.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints


def to_plain(value: Any, name_of: Callable[[bytes], str]) -> Any:
    """Bytes are too large to repeat, so they are stored elsewhere, under the name that `name_of` gives."""
    if isinstance(value, bytes):
        return name_of(value)
    if is_dataclass(value):
        value = {each.name: getattr(value, each.name) for each in fields(value)}
    if isinstance(value, Mapping):
        return {key: to_plain(item, name_of) for key, item in value.items()}
    if isinstance(value, tuple | frozenset):
        return [to_plain(item, name_of) for item in value]
    return value


def from_plain(kind: Any, value: Any, files: Mapping[str, bytes]) -> Any:
    """Raise TypeError for a value of another type. A missing field gets its default."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        for each in arguments:
            with suppress(TypeError):
                return from_plain(each, value, files)
    elif isinstance(kind, type) and is_dataclass(kind) and isinstance(value, dict):
        types = get_type_hints(kind)
        if value.keys() <= types.keys():  # otherwise it may be another dataclass of the same union
            return kind(**{name: from_plain(types[name], item, files) for name, item in value.items()})
    elif origin is Mapping and isinstance(value, dict):
        return {key: from_plain(arguments[1], item, files) for key, item in value.items()}
    elif origin in (tuple, frozenset) and isinstance(value, list):
        kinds = [arguments[0]] * len(value) if origin is frozenset or ... in arguments else arguments
        if len(kinds) == len(value):
            return origin(from_plain(each, item, files) for each, item in zip(kinds, value, strict=True))
    elif kind is bytes and isinstance(value, str) and value in files:
        return files[value]
    elif (kind, type(value)) == (float, int):  # a browser writes 0.0 as 0
        return float(value)
    elif type(value) is kind or (origin is Literal and value in arguments):
        return value
    raise TypeError(f"Expected {kind}, not {type(value).__name__}.")
