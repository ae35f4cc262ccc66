"""A tree that has more labels than room. All its ribbons stay, and the labels of thin branches give way.

Sideways, a question stands on the line between its two branches, so those of one path form a staircase.
Upright, the tree is only a shape, with its first questions.
"""

from collections.abc import Sequence

from ..drawing import Box
from .labels import Label, Labeller, TreeFormat
from .layout import MARGIN, TRUNK, Layout, NodePlace
from .looks import Entries

PATH_BAND = 20  # for each branch that hangs from the active path, so that the path's labels cannot meet
LEAST_BAND = 19  # the height of a label of one line
AREA_PER_LABEL = 9000  # in square pixels; with more labels, the ribbons would be lost behind them
FEW_NODES = 31  # so few all keep their labels, as far as they fit, even on a phone
UPRIGHT = TreeFormat(False, 12, 130, 2, answers="under", brief=True)
LABELLED_LEVELS, LABELLED_LEVEL = 2, 58  # of an upright tree, and the height of each

Placed = dict[int, tuple[Label, float, float]]


def crowded_layout(entries: Entries, path: Sequence[int], width: float, height: float, boxes: bool) -> Layout:
    """Lay out a tree whose labels may meet. `path` leads from the root to the active node."""
    format_ = TreeFormat(True, 12, min(190, 0.36 * width), 1, answers="first", brief=width < 600, boxes=boxes)
    edges = _bands(entries, path, height)
    depth = max(entry.depth for entry in entries.values())
    first, last = MARGIN + TRUNK + 0.3 * format_.width, width - MARGIN - min(125, 0.24 * width)
    # Levels near the root are further apart, since they have the labels that matter most.
    shares = [1 - (1 - level / max(depth, 1)) ** 1.35 for level in range(depth + 1)]
    places = {}
    for at, entry in entries.items():
        low, high = edges[at]
        across = edges[entry.children[0]][1] if entry.children else (low + high) / 2
        places[at] = NodePlace(across, first + (last - first) * shares[entry.depth], low, high)
    thickness = 0 if boxes else min(90, height / 6)
    return Layout(format_, width, height, places, thickness, is_crowded=True)


def upright_layout(entries: Entries, width: float, height: float) -> Layout:
    """Lay out a tree that is seen only for a moment."""
    edges, top = _bands(entries, [0], width), MARGIN + 2 * TRUNK
    depth = max(entry.depth for entry in entries.values())
    length = height - top - LEAST_BAND
    labelled = max(min(LABELLED_LEVEL, length / 4), length / max(depth, 1))
    thin = (length - LABELLED_LEVELS * labelled) / max(depth - LABELLED_LEVELS, 1)
    places: dict[int, NodePlace] = {}
    for at, entry in reversed(entries.items()):
        ends = [places[child].across for child in entry.children] or edges[at]
        upper = min(entry.depth, LABELLED_LEVELS)
        places[at] = NodePlace(
            sum(ends) / 2, top + upper * labelled + (entry.depth - upper) * thin, *edges[at]
        )
    return Layout(UPRIGHT, width, height, places, min(90, width / 5), is_crowded=True)


def _bands(entries: Entries, path: Sequence[int], height: float) -> dict[int, tuple[float, float]]:
    """Share the height among the leaves. One of many rows gets more, unless all can have a label."""
    room, all_rows = height - 2 * MARGIN - LEAST_BAND / 2, entries[0].summary.rows
    ends = (len(entries) + 1) // 2
    by_rows = 0 if ends * LEAST_BAND <= room else ends
    hanging = {child for at in path for child in entries[at].children if child not in path[:-1]}
    path_band = min(PATH_BAND, room / max(len(hanging), 1))
    weights: dict[int, float] = {}
    least: dict[int, float] = {}
    for at, entry in reversed(entries.items()):
        weights[at] = sum(weights[child] for child in entry.children)
        least[at] = sum(least[child] for child in entry.children)
        if not entry.children:
            weights[at] = 1 + by_rows * entry.summary.rows / all_rows
        if at in hanging and by_rows:
            least[at] = max(least[at], 0 if at in path and entry.children else path_band)
    edges = {0: ((height - room) / 2, (height + room) / 2)}
    for at, entry in entries.items():
        if entry.children:
            (low, high), (yes, no) = edges[at], entry.children
            middle = low + (high - low) * weights[yes] / weights[at]
            middle = min(max(middle, low + least[yes]), high - least[no])
            edges[yes], edges[no] = (low, middle), (middle, high)
    return edges


def labels_that_fit(entries: Entries, labeller: Labeller, layout: Layout, path: Sequence[int]) -> Placed:
    """Place the labels that fit. The root and the active path come first, then the thickest branches."""
    if not layout.format.sideways:
        first = [at for at, entry in entries.items() if entry.depth < LABELLED_LEVELS]
        return _placed(first, entries, labeller, layout)
    focus = path[-1]
    most = len(entries) if len(entries) <= FEW_NODES else int(layout.width * layout.height / AREA_PER_LABEL)
    rest = sorted(entries, key=lambda at: (-entries[at].summary.rows, at))[:most]
    # An end comes after the questions that lead to it, since it can slide past them.
    placed = _placed(
        [0, *reversed(path[:-1]), focus, *entries[focus].children, *rest], entries, labeller, layout
    )
    if focus in placed:
        return placed
    return _placed([focus, 0, *reversed(path), *entries[focus].children, *rest], entries, labeller, layout)


def _placed(order: list[int], entries: Entries, labeller: Labeller, layout: Layout) -> Placed:
    placed: Placed = {}
    taken: list[Box] = []
    for at in dict.fromkeys(order):
        entry = entries[at]
        if entry.look.style == "gone":
            continue
        label = labeller.label(entry, layout.format)
        if spot := _free_spot(label, layout, at, taken, slides=layout.format.sideways and not entry.children):
            placed[at] = (label, *spot)
            box = label.extent.moved(*spot)
            taken.append(Box(box.left - 2, box.top - 0.4, box.right + 2, box.bottom + 0.4))
    return placed


def _free_spot(
    label: Label, layout: Layout, node: int, taken: list[Box], slides: bool
) -> tuple[float, float] | None:
    """Find a spot at the node, inside the picture. A leaf may slide on, past the labels in its way."""
    (x, y), extent = layout.position(node), label.extent
    x = min(max(x, 1 - extent.left), layout.width - 1 - extent.right)
    y = min(max(y, 1 - extent.top), layout.height - 1 - extent.bottom)
    while in_the_way := [box for box in taken if box.meets(extent.moved(x, y))]:
        x = max(box.right for box in in_the_way) + 4 - extent.left
        if not slides or x + extent.right > layout.width - 1:
            return None
    return x, y
