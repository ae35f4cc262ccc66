"""The words on each node, fitted to a width."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, TypeGuard

from cartcore.criteria import Summary
from cartcore.outline import class_shares
from cartcore.rules import Rule, Subset, level_text
from cartcore.text import counted, percent_text

from ....cache import Cache
from ...words.vocabulary import Words, compact_text, rate_text
from ..drawing import Box
from ..lettering import LINE_SPACING, cut, text_width, wrapped
from .looks import Entry, NodeLook

SMALL = 12  # the smallest type, in pixels
SMALL_LINE = SMALL * LINE_SPACING
PADDING = 5
BAR = 8  # the thickness of an open node's end
YES_NO = ("yes", "no")
MOST_LETTERS = 400  # of a rule; the rest could never be shown, and would only take time to measure
LABELS_KEPT = 4000
MOST_CLASSES_ITEMISED, CLASS_WIDTH = 4, 80


@dataclass(frozen=True)
class TreeFormat:
    """A format is one way to set a tree's labels. `layout` tries several, the roomiest first."""

    sideways: bool
    size: float
    width: float  # of a line of text, at most
    lines: int = 3  # of a question, at most
    notes: bool = False  # a question has its rows and impurity under it
    answers: Literal["beside", "under", "first"] = (
        "beside"  # "first": only a path's first yes and no are marked
    )
    stacked: bool = False  # a caption takes two lines
    brief: bool = False  # a caption is one figure: the share of a leaf's rows that agree, or else the rows
    boxes: bool = False  # as in a textbook


@dataclass(frozen=True)
class Label:
    """A label has `lines` and `notes` in a box, and a `caption` after it.

    Its boxes are measured from the node.
    """

    format: TreeFormat
    lines: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    caption: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()
    ends: bool = False  # the ribbon ends at the box's edge, and does not pass under it
    is_cut: bool = False
    least_width: float = 0

    @cached_property
    def box(self) -> Box:
        size = self.format.size
        widths = [text_width(line, size) for line in self.lines]
        widths += [text_width(note, SMALL) for note in self.notes]
        width = max(max(widths, default=0) + 2 * PADDING + 3 * (size - SMALL), self.least_width)
        height = len(self.lines) * size * LINE_SPACING + len(self.notes) * SMALL_LINE + (size - 11) * 2
        if not self.lines:
            width, height = (BAR, SMALL_LINE) if self.format.sideways else (SMALL_LINE, BAR)
        box = Box.around(0, 0, width, height)
        if not self.ends:
            return box
        return box.moved(width / 2, 0) if self.format.sideways else box.moved(0, height / 2)

    @cached_property
    def caption_box(self) -> Box:
        box, height = self.box, len(self.caption) * SMALL_LINE
        width = max(text_width(line, SMALL) for line in self.caption)
        if self.format.sideways:
            return Box(box.right + 4, -height / 2, box.right + 4 + width, height / 2)
        return Box(-width / 2, box.bottom + 2, width / 2, box.bottom + 2 + height)

    @cached_property
    def answer_boxes(self) -> list[Box]:
        box, boxes = self.box, []
        for way, answer in zip((-1, 1), self.answers, strict=False):
            width = text_width(answer, SMALL) + 4
            if self.format.sideways:
                x, y = box.right + 1 + width / 2, way * (SMALL_LINE / 2 + 0.5)
            elif self.format.answers == "beside":
                x, y = way * (box.right + 2 + width / 2), 0.0
            else:
                x, y = way * (3 + width / 2), box.bottom + 2 + SMALL_LINE / 2
            boxes.append(Box.around(x, y, width, SMALL_LINE))
        return boxes

    @cached_property
    def extent(self) -> Box:
        extent = self.box.joined(self.caption_box) if self.caption else self.box
        for box in self.answer_boxes:
            extent = extent.joined(box)
        return extent


class Labeller:
    """A labeller words each node. With `itemised`, a leaf's caption gives each class's count and share.

    With `rate_of`, the position of a class, a leaf shows that class's rate in place of its prediction.
    """

    def __init__(self, words: Words, itemised: bool = False, rate_of: int | None = None) -> None:
        self.words, self.tree, self.itemised, self.rate_of = words, words.tree, itemised, rate_of
        self._names = [feature.name for feature in self.tree.features]
        self._two_levels = {feature.name for feature in self.tree.features if len(feature.levels) == 2}
        self._classes = [str(name) for name in self.tree.classes]
        self._labels = Cache(LABELS_KEPT)

    def label(self, entry: Entry, format_: TreeFormat) -> Label:
        """Labels are kept, since each stage tries several formats, and has most of the last one's nodes."""
        look = entry.look
        state = entry.id, entry.children, entry.would_be, entry.on_trial, entry.hidden_leaves
        key = state, look.rule, look.is_leaf, look.tag, look.note, look.caption, format_
        return self._labels.get(key, lambda: self._label(entry, format_))

    def _label(self, entry: Entry, format_: TreeFormat) -> Label:
        look, summary = entry.look, entry.summary
        if entry.on_trial:
            return self._room_for_trial(format_)
        if entry.hidden_leaves:
            return Label(format_, caption=(counted(entry.hidden_leaves, "leaf"),), ends=True)
        if look.rule:
            return self._question(entry, look.rule, format_)
        if look.is_leaf:
            return self._leaf(look, summary, format_)
        if look.tag:
            return replace(self.open_end(summary, format_), lines=(look.tag,))
        return self.open_end(summary, format_)

    def open_end(self, summary: Summary, format_: TreeFormat) -> Label:
        text = f"{summary.rows:,}" if format_.brief else counted(summary.rows, "row")
        return Label(format_, caption=_caption(text, format_), ends=True)

    def trial(self, rule: Rule, format_: TreeFormat) -> Label:
        format_ = self._trial_format(format_)
        if self._has_two_levels(rule):
            return self._between_levels(rule, format_, "")
        label = self._asking(rule, format_, "")
        return self._with_answers(label, YES_NO) if format_.lines > 1 else label

    def _with_answers(self, label: Label, answers: tuple[str, ...]) -> Label:
        """Mark a question's branches. A label of one line has no room round it, so it points to them."""
        if label.format.lines > 1:
            return replace(label, answers=answers)
        arrows = "yes ↑" if answers == YES_NO else f"{answers[0]} ↑ {answers[1]} ↓"
        return replace(label, lines=(f"{label.lines[0].removesuffix('?')}? {arrows}",))

    def _is_first_yes_or_no(self, node: int) -> bool:
        """Say whether every question above this one has its two levels on its branches."""
        above = self.tree.nodes[node]
        while above.parent is not None:
            above = self.tree.nodes[above.parent]
            if above.split and not self._has_two_levels(above.split.rule):
                return False
        return True

    def _has_two_levels(self, rule: Rule) -> TypeGuard[Subset]:
        return isinstance(rule, Subset) and rule.feature in self._two_levels and bool(rule.others)

    def _trial_format(self, format_: TreeFormat) -> TreeFormat:
        return replace(format_, width=min(format_.width, 132), lines=min(format_.lines, 2))

    def _room_for_trial(self, format_: TreeFormat) -> Label:
        """Return an empty label that is as large as that of any rule that may be tried."""
        format_ = self._trial_format(format_)
        lines, answers = tuple(" " for _ in range(format_.lines)), YES_NO if format_.lines > 1 else ()
        return Label(format_, lines, answers=answers, least_width=format_.width + 2 * PADDING)

    def _question(self, entry: Entry, rule: Rule, format_: TreeFormat) -> Label:
        look, tag = entry.look, _prefix(entry.look)
        notes: tuple[str, ...] = ()
        if format_.boxes:
            notes = self._box_notes(entry.summary, format_)
        elif format_.notes:
            notes = (self.words.node_foot(entry.summary) if look.note is None else look.note,)
        if not entry.children:
            return replace(self._asking(rule, format_, tag), notes=notes, ends=True)
        if self._has_two_levels(rule):
            return replace(self._between_levels(rule, format_, tag), notes=notes)
        label = replace(self._asking(rule, format_, tag), notes=notes)
        is_marked = format_.answers != "first" or self._is_first_yes_or_no(entry.id)
        return self._with_answers(label, YES_NO) if is_marked else label

    def _asking(self, rule: Rule, format_: TreeFormat, tag: str) -> Label:
        size, width = format_.size, format_.width
        name, condition = tag + rule.feature, rule.parts().condition
        whole = f"{name} {condition}"
        if len(whole) <= MOST_LETTERS:
            if text_width(whole, size) <= width:
                return Label(format_, (whole,))
            conditions = _condition_lines(rule, size, width)
            for lines in ([*wrapped(f"{name} ", size, width), *conditions], wrapped(whole, size, width)):
                if len(lines) <= format_.lines and (isinstance(rule, Subset) or conditions[-1] in lines[-1]):
                    return Label(format_, tuple(lines))
        return Label(format_, self._cut_rule(rule, format_, tag), is_cut=True)

    def _cut_rule(self, rule: Rule, format_: TreeFormat, tag: str) -> tuple[str, ...]:
        """Shorten a rule by cutting its feature's name and its list of levels, but never its threshold."""
        size, width, most = format_.size, format_.width, format_.lines
        if most == 1:
            condition = _short_condition(rule, size, 0.6 * width, 1)[0]
            room = max(width - text_width(f"{tag} {condition}", size), 0.35 * width)
            return (f"{tag}{cut(rule.feature, size, room, self._names)} {condition}",)
        conditions = _short_condition(rule, size, width, most - 1)
        names = self._name_lines(rule.feature, tag, " ", format_, max(most - len(conditions), 1))
        return (*names, *conditions)

    def _name_lines(self, name: str, tag: str, ending: str, format_: TreeFormat, most: int) -> list[str]:
        room = most * format_.width - text_width(tag + ending, format_.size)
        while True:
            short = cut(name, format_.size, room, self._names)
            lines = wrapped(tag + short + ending, format_.size, format_.width)
            if len(lines) <= most or room < format_.width / 2:
                return lines
            room *= 0.9

    def _between_levels(self, rule: Subset, format_: TreeFormat, tag: str) -> Label:
        """With two levels, the branches carry the levels, so that "no" is never labelled "yes"."""
        levels = rule.levels[0], rule.others[0]
        answers = [
            cut(level, SMALL, (0.7 if format_.lines > 1 else 0.35) * format_.width, levels)
            for level in levels
        ]
        is_cut = tuple(answers) != levels
        if rule.blanks_learned:
            answers[not rule.blanks_left] += " or blank"
        lines = self._name_lines(rule.feature, tag, "?", format_, format_.lines)
        is_cut |= "".join(lines) != f"{tag}{rule.feature}?"
        return self._with_answers(Label(format_, tuple(lines), is_cut=is_cut), tuple(answers))

    def _leaf(self, look: NodeLook, summary: Summary, format_: TreeFormat) -> Label:
        name = self.words.prediction(summary) if self._classes else compact_text(summary.value, 4)
        if self.rate_of is not None:
            name = rate_text(summary.counts[self.rate_of] / summary.rows)
        short = cut(name, format_.size, format_.width, self._classes)
        label = Label(format_, (_prefix(look) + short,), ends=True, is_cut=short != name, least_width=30)
        if format_.boxes:
            return replace(label, notes=self._box_notes(summary, format_))
        if look.caption:
            return replace(label, caption=_caption(look.caption, format_))
        if not self._classes or self.rate_of is not None:
            return replace(label, caption=self.open_end(summary, format_).caption)
        if self.itemised:
            return replace(label, caption=self._class_shares(summary, format_))
        agree = summary.counts[int(summary.value)]
        text = f"{agree:,} of {summary.rows:,}"
        if format_.brief:
            text = percent_text(agree / summary.rows)
        return replace(label, caption=_caption(text, format_))

    def _class_shares(self, summary: Summary, format_: TreeFormat) -> tuple[str, ...]:
        """List a leaf's classes. Leaves that stand one above another have two to a line, to save height."""
        names = [cut(name, SMALL, CLASS_WIDTH, self._classes) for name in self._classes]
        items, step = class_shares(summary, names, MOST_CLASSES_ITEMISED), 2 if format_.sideways else 1
        return tuple(", ".join(items[at : at + step]) for at in range(0, len(items), step))

    def _box_notes(self, summary: Summary, format_: TreeFormat) -> tuple[str, ...]:
        """Write a textbook box's counts, in the legend's order, and its impurity."""
        rows = counted(summary.rows, "row")
        contents = f"[{', '.join(map(str, summary.counts))}]" if self._classes else rows
        impurity = self.words.impurity_text(summary)
        return (*wrapped(contents, SMALL, format_.width), *filter(None, [impurity]))


def _caption(text: str, format_: TreeFormat) -> tuple[str, ...]:
    return tuple(text.split(" ", 1)) if format_.stacked else (text,)


def _prefix(look: NodeLook) -> str:
    return f"{look.tag} " if look.tag else ""


def _condition_lines(rule: Rule, size: float, width: float) -> list[str]:
    parts = rule.parts()
    if isinstance(rule, Subset):
        return wrapped(parts.condition, size, width)
    if text_width(parts.condition, size) <= width or not parts.blanks:
        return [parts.condition]
    return [f"{parts.operator} {parts.value} ", parts.blanks]


def _short_condition(rule: Rule, size: float, width: float, most: int) -> list[str]:
    """Write a condition in at most so many lines. A long list gives its first levels, and counts the rest."""
    if not isinstance(rule, Subset):
        lines = _condition_lines(rule, size, width)
        return lines if len(lines) <= most else [rule.parts().condition]
    every = [level_text(level, len(rule.levels) > 1) for level in (*rule.levels, *rule.others)]
    blanks = f" {rule.parts().blanks}".rstrip()
    for count in range(min(len(rule.levels), 8), 0, -1):
        rest = f" +{len(rule.levels) - count:,}" if count < len(rule.levels) else ""
        form = "= {}" if len(rule.levels) == 1 else "in {{{}" + rest + "}}"
        room = most * width - text_width(form.format("") + blanks, size)
        listed = ", ".join(every[:count]) if count > 1 else cut(every[0], size, room, every)
        lines = wrapped(form.format(listed[:MOST_LETTERS]) + blanks, size, width)
        if len(lines) <= most:
            return lines
    listed = cut(every[0], size, max(room - (most - 1) * width, 3 * size), every)
    return [form.format(listed) + blanks]
