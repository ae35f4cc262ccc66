"""Rows on the move. Each flight is a colour and the points to pass; the script only plays them."""

from dataclasses import dataclass
from typing import Any, Literal

from ... import theme
from .piles import DotPiles
from .ribbons import End
from .scene import TreeScene

MOST_FLIGHTS = 300
SPREAD = 0.618  # stepping by the golden ratio spreads dots evenly over a stripe

Flight = tuple[str, list[tuple[float, float]]]


@dataclass(frozen=True)
class Motion:
    """A node's rows run down to its children or up from its leaves. Or one row runs down to the node."""

    kind: Literal["split", "collapse", "walk"]
    nodes: tuple[int, ...]


def flights_of(scene: TreeScene, motion: Motion) -> dict[str, Any]:
    nodes = [node for node in motion.nodes if node in scene.entries]
    flights: list[Flight] = []
    for node in nodes:
        if motion.kind == "walk":
            flights.append(_walk(scene, node))
        elif motion.kind == "split":
            flights += _downwards(scene, node, scene.piles)
        else:
            flights += [(colour, points[::-1]) for colour, points in _downwards(scene, node, None)]
    stride = -(-len(flights) // MOST_FLIGHTS) or 1
    size = 13.0 if motion.kind == "walk" else 6.0
    covered = []
    if scene.piles and motion.kind == "split":
        size = 0.8 * scene.piles.pitch
        children = (scene.entries[child] for node in nodes for child in scene.entries[node].children)
        covered = [scene.piles.box(child.id, child.summary) for child in children if not child.children]
    return {
        "sideways": scene.layout.format.sideways,
        "size": size,
        "covered": covered,  # the piles that appear as their rows arrive
        "flights": [
            [colour, [(round(x), round(y)) for x, y in points]] for colour, points in flights[::stride]
        ],
    }


def _walk(scene: TreeScene, node: int) -> Flight:
    parent, end = scene.entries[node].parent, scene.end(node)
    start = End(end.across, 0) if parent is None else scene.end(parent)
    return theme.ACTIVE, [scene.layout.point(each.across, each.along) for each in (start, end)]


def _downwards(scene: TreeScene, top: int, piles: DotPiles | None) -> list[Flight]:
    """Route rows from a node through the ribbons to each end below it, and on to any dots."""
    flights: list[Flight] = []
    per_row = min(MOST_FLIGHTS / scene.entries[top].summary.rows, 1)
    waiting = [[top]]
    while waiting:
        route = waiting.pop()
        last = scene.entries[route[-1]]
        if last.children:
            waiting += [[*route, child] for child in last.children]
        elif len(route) > 1 and piles:
            for number, dot in enumerate(piles.dots(last.id, last.summary)):
                flights.append((dot.colour, [*_through(scene, route, dot.position, number), (dot.x, dot.y)]))
        elif len(route) > 1:
            for position, (colour, rows) in enumerate(scene.colours.stripes(last.summary)):
                numbers = range(round(rows * per_row))
                flights += [(colour, _through(scene, route, position, number)) for number in numbers]
    return flights


def _through(scene: TreeScene, route: list[int], position: int, number: int) -> list[tuple[float, float]]:
    """Return the points at which one row passes each node of the route, inside its class's stripe."""
    points: list[tuple[float, float]] = []
    for node in route[1:]:
        stripe = scene.stripes(node)[position]
        offset = (number * SPREAD + 0.3) % 1 * stripe.rows * scene.ribbons.per_row
        if not points:
            points.append(scene.layout.point(stripe.start + offset, scene.end(route[0]).along))
        points.append(scene.layout.point(stripe.stop + offset, scene.end(node).along))
    return points
