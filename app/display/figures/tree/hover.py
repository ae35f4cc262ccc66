"""What a node says when the user points at it, and where a click on it leads."""

from cartcore.text import counted

from ...markup import shortened
from ...words.vocabulary import Words, path_texts
from ..base import LEADS_TO_STEP, Spec, plain, scatter
from ..lettering import wrapped
from .looks import Entry
from .scene import TreeScene

MOST_WITH_HOVER, MOST_RULES_IN_HOVER = 130, 6
HOVER_SIZE, LEAST_HOVER_WIDTH, MOST_HOVER_WIDTH = 13, 200, 420


def hover_points(scene: TreeScene, words: Words) -> Spec:
    """Return points that cannot be seen, but can be pointed at and clicked."""
    real = [each for each in scene.entries.values() if not each.would_be and each.look.style != "gone"]
    real.sort(key=lambda entry: (entry.id not in scene.labels, -entry.summary.rows))
    chosen = real[: max(MOST_WITH_HOVER, len(scene.labels))]
    chosen.sort(key=lambda entry: (entry.id not in scene.labels, entry.id))  # the order of the Tab key
    spots = []
    for entry in chosen:
        label, *spot = scene.labels.get(entry.id, (None, *scene.layout.position(entry.id)))
        spots.append((spot[0] + label.box.x, spot[1] + label.box.y) if label else (spot[0], spot[1]))
    return scatter(
        [round(x, 1) for x, _ in spots],
        [round(y, 1) for _, y in spots],
        "markers",
        marker={"size": 20, "opacity": 0},
        hoverinfo="text",
        hovertext=[_hover_text(words, entry, scene.layout.width) for entry in chosen],
        customdata=[entry.look.go for entry in chosen],
        meta=LEADS_TO_STEP if any(entry.look.go is not None for entry in chosen) else "",
    )


def _hover_text(words: Words, entry: Entry, width: float) -> str:
    """Describe a node in wrapped lines, since Plotly neither wraps them nor keeps them inside the figure."""
    look, summary = entry.look, entry.summary
    room = min(max(width / 2 - 20, LEAST_HOVER_WIDTH), MOST_HOVER_WIDTH)

    def fitted(text: str, length: int) -> str:
        return "<br>".join(map(plain, wrapped(shortened(text, length), HOVER_SIZE, room)))

    path = path_texts(words.tree, entry.id, MOST_RULES_IN_HOVER)
    lines = [fitted(text, 60) for text in path or ["The root"]]
    if entry.depth > len(path):
        lines.insert(0, f"{counted(entry.depth - len(path), 'earlier rule')}, then")
    if look.rule:
        lines.append(f"<b>{fitted(f'Asks {look.rule}', 115)}</b>")
    elif look.is_leaf:
        lines.append(f"<b>{fitted(f'Predicts {words.prediction(summary)}', 70)}</b>")
    facts = words.contents(summary), words.impurity_text(summary), look.note, look.hint
    return "<br>".join([*lines, *(fitted(fact, 80) for fact in facts if fact)])
