"""Exported code reads only plain cells, and refuses the rest. This module says which cells those are."""

from ..features import Feature
from ..reading.cells import USUAL_BLANKS
from ..reading.notes import a_few, quoted
from ..tree import Tree


def asked_features(tree: Tree) -> list[Feature]:
    """Return the features of the splits and their surrogates, in the table's order."""
    splits = [node.split for node in tree.nodes if node.split]
    names = {split.rule.feature for split in splits}
    names |= {surrogate.rule.feature for split in splits for surrogate in split.surrogates}
    return [feature for feature in tree.features if feature.name in names]


def blank_texts(feature: Feature) -> list[str]:
    return [text for text in USUAL_BLANKS if feature.level_for(text) not in feature.position_of]


def is_typed_only(feature: Feature) -> bool:
    """Where the file had a decimal comma, the text 14.500 meant 14500. Only a typed number is then safe."""
    return feature.kind == "number" and feature.notation.decimal == ","


def level_texts(feature: Feature, booleans: tuple[str, ...]) -> dict[str, str]:
    """Return each text that is accepted, with its level.

    A typed value arrives as its own text: the level 01 as 1 or 1.0, and Yes as one of `booleans`.
    """
    whole = [level.lstrip("0") or "0" for level in feature.levels if level.removeprefix("-").isdecimal()]
    texts = [*feature.levels, *feature.notation.merges, *whole, *(f"{each}.0" for each in whole), *booleans]
    return {text: level for text in texts if (level := feature.level_for(text)) in feature.position_of}


def plain_cells_note(tree: Tree) -> str:
    """Return a warning if the Python and the SQL would refuse cells of the training file itself."""
    others = [each for each in asked_features(tree) if each.notation.example or is_typed_only(each)]
    if not others:
        return ""
    example = next((each.notation.example for each in others if each.notation.example), "")
    way = f"as in {quoted(example)}" if example else "with a decimal comma"
    commas = [each.name for each in others if is_typed_only(each)]
    typed = f" Give it {a_few(commas, 3)} as typed numbers, not as text." if commas else ""
    return (
        f"This code takes only plain numbers, ISO dates and exact levels, but your file writes "
        f"{a_few([each.name for each in others], 3)} another way, {way}.{typed} "
        "To predict a file written like yours, use the Predict page or cartstep predict."
    )
