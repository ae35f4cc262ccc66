"""The leaves as ranked groups. A step is a place for the line: the groups above it are those to act on."""

from dataclasses import replace
from functools import cache

from cartcore.dataset import Dataset
from cartcore.groups import Groups
from cartcore.text import counted
from cartcore.tree import Node

from ...display import theme
from ...display.figures.tree import Highlights, NodeLook, Stage, TreePicture
from ...display.markup import Child, Element, Part, el
from ...display.panel import Panel
from ...player.story import Column, Frame, Slot, Story
from .gains_curve import GainsCurve
from .group_table import GroupTable
from .group_words import GroupWords

BLOCK = 60  # a long list shows the block of groups that holds the line, and one block on each side
CURVE_HEIGHT = 12  # em
MOST_NAMED_IN_FULL = 8  # in a larger tree, the questions need the room
SMALL_STEPS = 200


class GroupsStory(Story):
    plays, has_controls, jumps = False, False, ("group",)

    def __init__(self, groups: Groups, held_out: Dataset | None = None) -> None:
        self.groups, self.words = groups, GroupWords(groups)
        self.first_step = groups.usual_count - 1
        self.held_out = groups.tally_of(held_out) if held_out else None
        self.stage = groups_tree(groups)
        self.highlights = Highlights(self.stage)
        colours = self.stage.picture.colours
        self.table = GroupTable(self.words, colours, self.held_out)
        self._row = cache(self._make_row)
        self.curve, right = None, [Slot("tree", "The tree")]
        if self.table.has_shares and len(groups) > 1:
            colour = theme.SCALE[4] if colours.rate_of is None else theme.class_colour(colours.rate_of)
            self.curve = GainsCurve(self.words, colour, self.held_out)
            right.append(Slot("gains", "How many are found", CURVE_HEIGHT))
        self.columns = Column(1.2, (Slot("groups", "The groups"),)), Column(1, tuple(right))

    def __len__(self) -> int:
        return len(self.groups)

    @property
    def small(self) -> bool:
        return len(self) <= SMALL_STEPS

    def moves(self, step: int, detail: int = 0) -> dict[str, int]:
        moves = super().moves(step)
        return moves | {"next-group": moves["next"], "back-group": moves["back"]}

    def frame(self, step: int) -> Frame:
        count = step + 1
        panels = {
            "groups": self._list(count),
            "tree": self.highlights.panel(self.groups.leaves[:count].tolist()),
        }
        if self.curve:
            panels["gains"] = self.curve.panel(count)
        return {"sentence": el("span", *self.words.headline(count), self._caution(count)), "panels": panels}

    def _caution(self, count: int) -> Child:
        if len(self) == 1:
            return ""
        if self.words.giveaway:
            return el("b.warning", f" {self.words.giveaway}")
        told = f"These are the training rows, so the {self.words.noun}s flatter."
        if self.held_out:
            told = f"Held out: {self.words.on_other_rows(self.held_out.top(count))}."
        return el("span.muted", f" {told}{self.words.luck(count)}")

    def _list(self, count: int) -> Panel:
        table, block = self.table, (count - 1) // BLOCK
        start, stop = max(block - 1, 0) * BLOCK, (block + 2) * BLOCK
        stop = len(self) if stop >= len(self) - 1 else stop
        above: list[Child] = [table.left_out(0, start, data_go=start - 1)] if start else []
        below: list[Child] = [table.left_out(stop, len(self), data_go=stop)] if stop < len(self) else []
        chosen = el("tbody.chosen", *above, *map(self._row, range(start, count)))
        rest = el("tbody", *map(self._row, range(count, stop)), *below)
        average = f"Average {self.words.figure(self.groups.tally.average)}"
        advice = " · Drag the line to choose which to act on" if len(self) > 1 else ""
        listed = table.table(chosen, self._line(count), rest) if len(self) > 1 else table.table(chosen)
        note = self.words.blanks_note
        return {
            "title": f"The groups, highest {self.words.noun} first",
            "aside": el("span", average, el("span.invitation", el("span", advice))),
            "body": el("div", listed, el("p.remark", note) if note else ""),
        }

    def _line(self, count: int) -> Element:
        meaning = "Drag the line, or press the up and down keys"
        grip = el(
            "button", "▲▼", type="button", name="line", data_go=count - 1, title=meaning, aria_label=meaning
        )
        return el("tbody", self.table.across("tr.divider", grip))

    def _make_row(self, place: int) -> Part:
        leaf = int(self.groups.leaves[place])
        drawn = (node.id for node, _, _ in self.groups.tree.path(leaf) if node.id in self.stage.entries)
        lights = " ".join(map(str, [*drawn, leaf]))
        return Part(self.table.row(place, self.words.conditions(place), data_go=place, data_lights=lights))


def groups_tree(groups: Groups) -> Stage:
    """Draw the tree with each leaf's rate or value, over its group's number."""
    tree = groups.tree
    picture = TreePicture(tree, rate_of=None if groups.of is None else tree.classes.index(groups.of))
    places = {leaf: place for place, leaf in enumerate(groups.leaves.tolist())}
    name = "group " if len(groups) <= MOST_NAMED_IN_FULL else "#"

    def look(node: Node) -> NodeLook:
        seen = picture.finished_look(node)
        if node.split:
            return replace(seen, note=counted(node.summary.rows, "row"))
        return replace(seen, caption=f"{name}{places[node.id] + 1:,}", go=places[node.id])

    return picture.stage(look, int(groups.leaves[0]))
