"""What a story tells the drawing: how each node appears."""

from dataclasses import dataclass
from typing import Literal

from cartcore.criteria import Summary
from cartcore.rules import Rule

# "gone" is a node that has just been pruned: only a trace of its ribbon is left.
Style = Literal["plain", "active", "path", "marked", "waiting", "gone"]


@dataclass(frozen=True)
class NodeLook:
    """This is how a node appears: as a question if it has a `rule`, or else as a leaf, or as still open."""

    rule: Rule | None = None
    is_leaf: bool = False
    style: Style = "plain"
    note: str | None = None  # under a question, where there is room, in place of its rows and impurity
    caption: str = ""  # under a leaf, in place of its rows
    hint: str = ""  # shown on pointing
    tag: str = ""  # a number or a sign before the label; all the label of an open node
    go: int | str | None = None  # where a click leads, as `data-go` has it


@dataclass(frozen=True)
class Trial:
    """A trial is a rule that is being tried at a node, with the two children that it would make."""

    rule: Rule
    sides: tuple[Summary, Summary]
    tone: str = "active"  # or "best", once it is chosen


@dataclass
class Entry:
    """An entry is a node as it is drawn. The would-be children of a node that has none get negative ids."""

    id: int
    parent: int | None
    depth: int
    summary: Summary
    look: NodeLook
    children: tuple[int, ...] = ()
    would_be: bool = False  # it only keeps a place for a trial
    on_trial: bool = False  # its label is the trial's
    hidden_leaves: int = 0  # of a branch that is too small to draw

    @property
    def is_end(self) -> bool:
        """Say whether rows rest here."""
        return not self.children and self.look.style != "gone"


Entries = dict[int, Entry]  # a parent always comes before its children
