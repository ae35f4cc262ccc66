"""This module decides which level, or which column, a text means when it is not spelt exactly."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

YES_WORDS, NO_WORDS = ("true", "t", "yes", "y", "1"), ("false", "f", "no", "n", "0")


def plain_spelling(text: str) -> str:
    """Return the text without differences of case, spacing, width or a full stop."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).removesuffix(".")


def is_allele_code(word: str) -> bool:
    """Say whether the word is like AA, Aa, aa or AaBb, where the case is the meaning."""
    return re.fullmatch(r"(?:(\w)\1+)+", word) is not None


def name_key(name: str) -> str:
    """Return what all the spellings of a name have in common."""
    return plain_spelling(name.replace("_", " "))


def _level_key(level: str) -> str:
    word = name_key(level)
    if whole := re.fullmatch(r"0*([0-9]+)(?:[.,]0+)?", word):
        return whole[1]
    if re.fullmatch("[0-9]+,[0-9]+", word):
        return word.replace(",", ".")
    return level.strip() if is_allele_code(word) else word


class Spellings:
    """This finds what a text means among some names. `others` maps further spellings to their names."""

    def __init__(
        self, names: Iterable[str], others: Mapping[str, str] = {}, key: Callable[[str], str] = name_key
    ) -> None:
        self._exact, self._key = {**others, **{name: name for name in names}}, key
        self._alike: dict[str, dict[str, None]] = defaultdict(dict)
        for spelling, name in self._exact.items():
            self._alike[key(spelling)][name] = None

    @classmethod
    def of_levels(cls, levels: tuple[str, ...], merges: Mapping[str, str]) -> "Spellings":
        """Here 1 also means 01. Of two levels that say yes and no, each answers to any such word."""
        meanings = {}
        if len(levels) == 2:
            for yes, no in (levels, levels[::-1]):
                if _level_key(yes) in YES_WORDS and _level_key(no) in NO_WORDS:
                    meanings = dict.fromkeys(YES_WORDS, yes) | dict.fromkeys(NO_WORDS, no)
        return cls(levels, {**meanings, **merges}, _level_key)

    def matches(self, text: str) -> list[str]:
        """Return the name that is spelt exactly so, or else every name that is spelt much like it."""
        if text in self._exact:
            return [self._exact[text]]
        key = self._key(text)
        return list(self._alike.get(key, ())) if key else []
