"""The features that exported code must read, and the texts that stand for their levels."""

import unicodedata

from ..features import Feature
from ..reading.numbers import PLAIN
from ..tree import Tree

# DuckDB imports a column of these words as booleans, and SQLite stores a boolean as 1 or 0.
_AS_BOOLEANS = {
    **dict.fromkeys(("true", "t", "yes"), ("true", "1")),
    **dict.fromkeys(("false", "f", "no"), ("false", "0")),
}


def asked_features(tree: Tree) -> list[Feature]:
    """The features of the splits and their surrogates, in the table's order."""
    splits = [node.split for node in tree.nodes if node.split]
    names = {split.rule.feature for split in splits}
    names |= {surrogate.rule.feature for split in splits for surrogate in split.surrogates}
    return [feature for feature in tree.features if feature.name in names]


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
    booleans = [_AS_BOOLEANS.get(level.lower()) for level in feature.levels]
    is_boolean = all(booleans) and len(set(booleans)) == len(booleans)
    for text, level in list(level_of.items()):
        level_of.setdefault(unicodedata.normalize("NFD", text), level)
        if text.removeprefix("-").isdecimal():
            level_of.setdefault(f"{text}.0", level)
        if is_boolean:
            level_of |= dict.fromkeys(_AS_BOOLEANS[level.lower()], level)
    spellings: dict[str, list[str]] = {level: [] for level in feature.levels}
    for text, level in level_of.items():
        spellings[level].append(text)
    return spellings


def doubtful_spellings(texts: list[str]) -> list[str]:
    """Lower-case texts that may be one of `texts`, changed by typing or by a database's guess of types."""
    doubtful = [text.lower() for text in texts]
    for text in texts:
        doubtful += _AS_BOOLEANS.get(text.lower(), ())[:1]
        if PLAIN["."].fullmatch(text):
            doubtful += [repr(float(text)), repr(float(text)).removesuffix(".0")]
    return list(dict.fromkeys(doubtful))
