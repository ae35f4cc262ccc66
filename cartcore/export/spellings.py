"""The texts that stand for a feature's levels outside the app: in the training file, or in a database."""

import unicodedata

from ..features import Feature
from ..reading.numbers import PLAIN

# Spaces and invisible marks that are not part of a cell's value.
PADDING = " \t\r\n\v\f\u00a0\u2002\u2003\u2009\u200b\u200e\u200f\u202f\u3000\ufeff"
_AS_BOOLEANS = {"True": ("true", "1"), "False": ("false", "0")}
_LIKE_BOOLEANS = {"true", "false", "t", "f", "yes", "no", "y", "n"}


def file_spellings(feature: Feature) -> dict[str, str]:
    """Other spellings that the training file had, each with its level."""
    levels = feature.position_of
    return {
        text: level
        for text, level in feature.written.merges.items()
        if level in levels and text not in levels
    }


def database_spellings(feature: Feature) -> dict[str, list[str]]:
    """For each level, the texts that surely mean it. A database may hold a level as a number or a boolean."""
    level_of = {level: level for level in feature.levels} | file_spellings(feature)
    is_boolean = all(level in _AS_BOOLEANS for level in feature.levels)
    for text, level in list(level_of.items()):
        level_of.setdefault(unicodedata.normalize("NFD", text), level)
        if text.removeprefix("-").isdecimal():
            level_of.setdefault(f"{text}.0", level)
        if is_boolean:
            level_of |= dict.fromkeys(_AS_BOOLEANS[level], level)
    spellings: dict[str, list[str]] = {level: [] for level in feature.levels}
    for text, level in level_of.items():
        spellings[level].append(text)
    return spellings


def doubtful_spellings(texts: list[str]) -> list[str]:
    """Lower-case texts that may be one of `texts`, changed by typing or by a database's guess of types."""
    doubtful = [text.lower() for text in texts]
    if _LIKE_BOOLEANS.issuperset(doubtful):
        doubtful += ["true", "false", "1", "0"]
    for text in texts:
        if PLAIN["."].fullmatch(text):
            doubtful += [repr(float(text)), repr(float(text)).removesuffix(".0")]
    return list(dict.fromkeys(doubtful))
