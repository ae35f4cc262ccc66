"""Read a split as people write it. The text is matched against the columns, and never evaluated."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..dataset import Dataset, require_columns
from ..errors import DataError, RuleError
from ..features import Feature
from ..rule_arrays import printed
from ..rules import Blank, Subset, Threshold
from ..spelling import Spellings
from ..text import midpoint
from .values import BRACKETS, QUOTES, find_name, read_levels, read_value, unwrapped
from .worded_rule import WordedRule

# Each spelling of an operator, longest first where one begins another.
OPERATORS = {
    "≤": r"<\s?=|=<|[≤⩽≦]|\b(?:is\s+)?(?:at\s+most|less\s+than\s+or\s+equal\s+to)\b",
    "≥": r">\s?=|=>|[≥⩾≧]|\b(?:is\s+)?(?:at\s+least|greater\s+than\s+or\s+equal\s+to)\b",
    "≠": r"!=|<>|[≠∉]|\b(?:is\s+)?not\s+in\b|\bis\s+not\b|\bisn['’]t\b",
    "<": r"<|\b(?:is\s+)?(?:below|under|less\s+than)\b",
    ">": r">|\b(?:is\s+)?(?:above|over|(?:greater|more)\s+than)\b",
    "=": r"==?|∈|%in%|\b(?:is\s+)?in\b|\bis\b",
}
MIRRORED = {"≤": "≥", "≥": "≤", "<": ">", ">": "<"}
PATTERNS = {operator: re.compile(spellings, re.IGNORECASE) for operator, spellings in OPERATORS.items()}
BLANK_WORDS = ("blank", "missing", "empty", "null", "na", "nan")
OR_BLANK = re.compile(r"\sor\s+(?:is\s+)?(?:blank|missing)\s*\Z", re.IGNORECASE)
# As books write it: Gain(Outlook), Gain(S, Outlook) or H(S | Outlook). S, D or T stands for the node's rows.
FUNCTION = re.compile(
    r"(?:(?:info(?:rmation)?[ _]?)?gain(?:[ _]?ratio)?|ig|gini|entropy|info|h|rss) ?\((?:[SDT] ?[,|])?(.+)\)",
    re.IGNORECASE,
)
ROOM_ROUND_A_NAME = 40  # for quotes and spaces
LEFT_OUT = "A column is left out if it is an identifier or has only one value, or if you unticked it."
FORMS = 'Write a column, a comparison and a value, as in "age <= 30" or "colour in {red, blue}".'


def parse_split(data: Dataset, text: str) -> WordedRule:
    """Read a typed split. A blank answers no, unless the text ends in "or blank"."""
    if not isinstance(text, str) or not text.strip():
        raise RuleError(f"There is no split to read. {FORMS}")
    plain = re.sub(r"(?i)\A(?:is|if)\s", "", unwrapped(text.strip().removesuffix("?"), ["()"]))
    faults = []
    for wording in dict.fromkeys([text, plain]):
        for reading in _readings(data, wording):
            try:
                return _question(*reading)
            except RuleError as fault:
                faults.append(fault)
    raise faults[0] if faults else _no_column(data, plain)


def without_function(data: Dataset, text: str) -> str:
    """Take the feature or the split out of "Gain(Outlook)", unless a column has that very name."""
    found = FUNCTION.fullmatch(text.strip().removesuffix("=").rstrip())
    return found[1].strip() if found and text.strip() not in data.columns and "(" not in found[1] else text


def _operators(text: str) -> list[tuple[str, re.Match[str]]]:
    """Find all that could be the operator, from the right, so that the longest column name is tried first."""
    found = [(operator, match) for operator, pattern in PATTERNS.items() for match in pattern.finditer(text)]
    whole, reached = [], 0
    for operator, match in sorted(found, key=lambda each: (each[1].start(), -each[1].end())):
        if match.end() > reached:  # not the "<" of "<="
            whole.append((operator, match))
            reached = match.end()
    return whole[::-1]


def _readings(data: Dataset, text: str) -> Iterator[tuple[Feature, str, str, str]]:
    """Give each way to see a column, an operator, its spelling and a value. Names may hold operators too."""
    names, reach = Spellings(data.columns), max(map(len, data.columns)) + ROOM_ROUND_A_NAME
    operators = _operators(text)
    for operator, match in operators:
        name = find_name(names, text[: match.start()].removesuffix(" ")) if match.start() <= reach else None
        if name is not None:
            yield data.columns[name], operator, match.group().lower(), text[match.end() :]
    for operator, match in reversed(operators):
        if len(text) - match.end() <= reach and (name := find_name(names, text[match.end() :])) is not None:
            yield data.columns[name], MIRRORED.get(operator, operator), "", text[: match.start()]


def _no_column(data: Dataset, text: str) -> RuleError:
    operators = _operators(text)
    name = text
    if operators:
        _, first = operators[-1]
        name = text[: first.start()].strip()
        if re.match(r"[-+]?\d", name):
            if len(operators) > 1:
                return RuleError(
                    "A split has one comparison. Choose the node for the first, then type the second."
                )
            name = text[first.end() :].strip()
    name = unwrapped(name, QUOTES)
    if find_name(Spellings([data.target]), name):
        return RuleError(f'"{data.target}" is the target. A split asks about one of the features.')
    if not operators and (
        not re.fullmatch(r"[\w .-]+", name) or find_name(Spellings(data.columns), name.split()[0])
    ):
        return RuleError(f"That split has no comparison in it. {FORMS}")
    try:
        require_columns([name], data.columns)
    except DataError as error:
        hint = str(error).removeprefix(f'There is no column "{name}".').replace("The columns", "Its features")
        return RuleError(f'This tree has no column "{name}" to split on.{hint} {LEFT_OUT}')
    return RuleError(FORMS)


def _question(feature: Feature, operator: str, spelling: str, value: str) -> WordedRule:
    if not value.strip():
        raise RuleError(f'A value is missing after "{feature.name} {operator}". {FORMS}')
    if (feature.values == feature.values[0]).all():
        raise RuleError(f'All the rows have the same "{feature.name}", so it cannot split them.')
    if operator in "=≠" and _means_blank(feature, spelling, value):
        return WordedRule(Blank(feature.name), flipped=operator == "≠")
    or_blank = None if value.strip() in feature.position_of else OR_BLANK.search(value)
    question = _compared(feature, operator, value[: or_blank.start()] if or_blank else value)
    if isinstance(question.rule, Blank) or not np.isnan(feature.values).any():
        return question
    blanks_left = bool(or_blank) != question.flipped
    return replace(question, rule=replace(question.rule, blanks_left=blanks_left, blanks_learned=True))


def _means_blank(feature: Feature, spelling: str, value: str) -> bool:
    """A level may be called "missing". Only the engine's own "is blank" outranks such a level."""
    word = value.strip().lower()
    if word == "blank" and spelling.startswith("is"):
        return True
    return word in BLANK_WORDS and not find_name(feature.spellings, value)


def _compared(feature: Feature, operator: str, value: str) -> WordedRule:
    if feature.kind == "category":
        levels = (
            _cut_levels(feature, operator, value) if operator in MIRRORED else read_levels(feature, value)
        )
        chosen = set(levels)
        others = tuple(level for level in feature.levels if level not in chosen)
        return WordedRule(Subset(feature.name, levels, others), flipped=operator in "≠>≥")
    if operator not in MIRRORED:
        return _equal_to(feature, value, negated=operator == "≠")
    bound = read_value(feature, value)
    if operator in "≤>":
        return WordedRule(
            Threshold(feature.name, bound, printed=feature.text(bound)), flipped=operator == ">"
        )
    return WordedRule(_below(feature, bound), flipped=operator == "≥", bound=feature.text(bound))


def _cut_levels(feature: Feature, operator: str, value: str) -> tuple[str, ...]:
    """Return the levels below a cut of an ordered category, such as "size <= M"."""
    if not feature.ordered:
        raise RuleError(
            f'"{feature.name}" is a category, so it has no order. '
            f'Name the levels of one side, as in "{feature.name} = {"".join(feature.levels[:1])}".'
        )
    named = read_levels(feature, value)
    if len(named) > 1:
        raise RuleError(f'Compare "{feature.name}" with one level, as in "{feature.name} <= {named[0]}".')
    position = feature.position_of[named[0]]
    return feature.levels[: position + 1 if operator in "≤>" else position]


def _below(feature: Feature, bound: float) -> Threshold:
    """The engine only asks "at most", so "below" becomes a threshold in the gap under the bound."""
    lower = feature.values[feature.values < bound]
    if not len(lower):
        raise RuleError(f'No row has "{feature.name}" below {feature.text(bound)}, so one side is empty.')
    nearest = float(lower.max())
    threshold = midpoint(nearest, bound)
    return Threshold(feature.name, threshold, printed=printed(feature, threshold, nearest))


def _equal_to(feature: Feature, value: str, negated: bool) -> WordedRule:
    """A test such as "smoker = 1" is a threshold too, as is a list of the lowest or highest values."""
    listing = unwrapped(value.strip(), BRACKETS)
    items = listing.split(",") if listing != value.strip() else [listing]
    present = np.unique(feature.values[~np.isnan(feature.values)])
    named = np.isin(present, [read_value(feature, item) for item in items])
    changes = np.flatnonzero(np.diff(named))
    if len(changes) != 1:
        raise RuleError(
            f'"{feature.name}" is a {feature.kind}, so it is split at a threshold, as in '
            f'"{feature.name} <= {items[0].strip()}". To split it by values, mark it as a category.'
        )
    return WordedRule(_below(feature, float(present[changes[0] + 1])), flipped=bool(named[-1]) != negated)
