"""The one-page report: the question, the answer, the groups, the tree, and how it does on unseen rows.

It holds counts and rules, and no row of the table.
"""

import math
from pathlib import Path

import numpy as np

from cartcore.dataset import Dataset, Label
from cartcore.groups import Groups
from cartcore.prune import pruning_path
from cartcore.text import counted
from cartcore.trace import Trace
from cartcore.tree import Node, Tree

from ..display import theme
from ..display.figures.tree import Highlights, NodeLook, Stage
from ..display.markup import Child, Element, el, shortened
from ..display.panel import Room
from ..features.predict.group_table import GroupTable
from ..features.predict.group_words import GroupWords
from ..features.predict.groups_story import groups_tree
from ..player.assets import FEATURES
from .report_unseen import on_unseen_rows
from .svg import as_image
from .writer import html_page

# In pixels, on a page that is as narrow as A4 and as short as US Letter. report.css has the same sizes.
WIDTH, TABLE_AND_TREE = 700, 620
MOST_FOR_TABLE, MOST_FOR_CHOSEN = 330, 440  # the tree gives up more room to the groups to act on
LINE, ROW_PADDING, LETTERS_IN_LINE = 14, 8, 58
MOST_LETTERS = 320  # of one group's conditions
LONGEST_TITLE, LONGEST_SMALL_PRINT = 80, 560
CAUTION = "Margins are 95% intervals. A group's conditions go with its figure, but need not cause it."


def report_html(
    trace: Trace,
    tree: Tree,
    title: str,
    small_print: str = "",
    risk: str = "impurity",
    held_out: Dataset | None = None,
    of: Label | None = None,
    count: int | None = None,
) -> str:
    """`tree` is the trace's own, or that tree pruned by `risk`. The first `count` groups are chosen."""
    groups = Groups(tree, trace.data, of)
    words, stage = GroupWords(groups), groups_tree(groups)
    count = min(count or groups.usual_count, len(groups))
    table = GroupTable(words, stage.picture.colours, groups.tally_of(held_out) if held_out else None)
    listed, height = _room_for_groups(words, count)
    item = pruning_path(trace.tree, risk).with_at_most(len(groups))
    question = f"Which rows have {words.wanted}?"
    if not words.is_rate:
        question = f"Which rows have the highest {words.target}?"
    rows = counted(len(trace.data) + len(held_out or ()), "row")
    average = f"Over all training rows, the {words.measure} is {words.figure(groups.tally.average)}."
    verdict, unseen = on_unseen_rows(words, count, item, trace.data, held_out)
    body = [
        el("header", el("p.kind", f"{shortened(title, LONGEST_TITLE)} · {rows}"), el("h1", question)),
        el("p.headline", *words.headline(count), words.luck(count)),
        el("p.verdict", el("b.warning", words.giveaway) if words.giveaway else verdict),
        el("h2", f"The groups, highest {words.noun} first", el("span", average)),
        _table(table, listed, count),
        el("h2", "The tree"),
        _picture(stage, groups, listed, count, Room(WIDTH, TABLE_AND_TREE - height)),
        el("h2", "How well it does on unseen rows"),
        *unseen,
        el("footer", shortened(f"{CAUTION} {words.blanks_note} {small_print}", LONGEST_SMALL_PRINT)),
    ]
    sheets = FEATURES / "predict" / "groups.css", Path(__file__).with_name("report.css")
    styles = f"body{{{theme.variables(False)}}}" + "".join(sheet.read_text("utf-8") for sheet in sheets)
    return html_page(f"{title}: report", styles, *body)


def _conditions(words: GroupWords, place: int) -> list[str]:
    """Give as many of a group's conditions as one row has room for, and a count of the rest."""
    conditions = words.conditions(place)
    shown = max(int((np.cumsum([len(each) + 5 for each in conditions]) <= MOST_LETTERS).sum()), 1)
    rest = [counted(len(conditions) - shown, "more condition")] if shown < len(conditions) else []
    return [*conditions[:shown], *rest]


def _room_for_groups(words: GroupWords, count: int) -> tuple[int, int]:
    """Say how many groups, from the top, have room above the last one, and how tall the table then is."""

    def height(place: int) -> int:
        letters = len(" and ".join(_conditions(words, place)))
        return max(math.ceil(letters / LETTERS_IN_LINE) * LINE, 18) + ROW_PADDING

    last = len(words.groups) - 1
    listed, used = 0, height(last) + 2 * (LINE + ROW_PADDING)
    while listed < last:
        if listed and used + height(listed) > (MOST_FOR_CHOSEN if listed < count else MOST_FOR_TABLE):
            break
        listed, used = listed + 1, used + height(listed)
    return listed, used


def _table(table: GroupTable, listed: int, count: int) -> Element:
    last = len(table.groups) - 1

    def rows(start: int, stop: int) -> list[Child]:
        def row(place: int) -> Element:
            return table.row(place, _conditions(table.words, place))

        skipped = max(start, listed), min(stop, last)
        middle = [table.left_out(*skipped)] if skipped[0] < skipped[1] else []
        return [
            *map(row, range(start, min(stop, listed))),
            *middle,
            *([row(last)] if start <= last < stop else []),
        ]

    line = el("tbody", table.across("tr.divider"))
    return table.table(el("tbody.chosen", *rows(0, count)), line, el("tbody", *rows(count, last + 1)))


def _picture(whole: Stage, groups: Groups, listed: int, count: int, room: Room) -> Element:
    """Draw the whole tree if all its labels fit. Otherwise draw the ways to as many top groups as do."""
    stage = whole
    for top in range(listed, 0, -1):
        if stage.cuts(room) is not None:
            break
        stage = _ways_to(groups.leaves[:top].tolist(), whole)
    scene, drawing = stage.drawn(room)
    for paint, paths in Highlights.rings(scene, groups.leaves[:count].tolist()).paths.items():
        drawing.paths[paint] += paths
    shape = f"aspect-ratio:{drawing.width:g}/{drawing.height:g}"
    return el("figure", as_image(drawing, groups.tree), style=shape)


def _ways_to(leaves: list[int], whole: Stage) -> Stage:
    tree, picture = whole.tree, whole.picture
    opened = {node.id for leaf in leaves for node, _, _ in tree.path(leaf)}
    shown = np.zeros(len(tree.nodes), dtype=bool)
    shown[[0, *(child for node in opened for child in tree.nodes[node].children)]] = True

    def look(node: Node) -> NodeLook:
        if node.split and node.id not in opened:
            return NodeLook(tag=counted(picture.leaves_below[node.id], "group"))
        return whole.look(node)

    return picture.stage(look, leaves[0], shown=shown)
