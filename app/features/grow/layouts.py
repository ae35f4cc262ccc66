"""Where the Grow page's panels stand. The other panels give way to a tree that needs their room."""

from ...display.figures.tree import Stage, TreePicture
from ...player.screen import Column, Columns, Screen, Slot
from .moves import CANDIDATE, FEATURE, SPLIT

MOST_LEAVES_GIVEN_ROOM = 24  # a larger tree would lose labels all the same
LEAST_WIDTH_TO_SPARE = 1200  # on a narrower screen, the arithmetic needs all its column

TREE, ROWS, IMPURITY = (
    Slot("tree", "The tree"),
    Slot("rows", "The rows"),
    Slot("impurity", "Before and after"),
)
LOW_IMPURITY, RANKING = Slot("impurity", IMPURITY.label, 14), Slot("ranking", "Each feature's best split")
DECLINE, ACCURACY = (
    Slot("decline", "Impurity after each split"),
    Slot("accuracy", "How well it predicts", 16.5),
)
# For each view, the usual layout, and then those with more room for the tree.
LAYOUTS: dict[int, tuple[Columns, ...]] = {
    CANDIDATE: (
        (Column(450, (TREE,)), Column(455, (ROWS,)), Column(328, (IMPURITY,))),
        (Column(570, (TREE,)), Column(355, (ROWS,)), Column(308, (IMPURITY,))),
    ),
    FEATURE: (
        (Column(440, (TREE, LOW_IMPURITY)), Column(800, (RANKING,))),
        (Column(595, (TREE, LOW_IMPURITY)), Column(645, (RANKING,))),
        (Column(595, (TREE,)), Column(645, (RANKING, LOW_IMPURITY))),
        (Column(850, (TREE,)), Column(390, (RANKING, LOW_IMPURITY))),
    ),
    SPLIT: ((Column(890, (TREE,)), Column(350, (ROWS, LOW_IMPURITY))),),
}
# A low tree leaves the first features in view with it.
FEATURE_ON_A_PHONE = (
    Column(1, (Slot("tree", TREE.label, 14), Slot("ranking", RANKING.label, 22), LOW_IMPURITY)),
)
ENDINGS: tuple[Columns, ...] = (
    (Column(890, (TREE,)), Column(350, (DECLINE, ACCURACY))),
    (Column(1030, (TREE,)), Column(210, (DECLINE, Slot("accuracy", ACCURACY.label, 23)))),
    (Column(1, (TREE,)),),
)
ENDING_WITH_MAP = (Column(520, (TREE,)), Column(380, (ROWS,)), Column(333, (DECLINE, ACCURACY)))


def step_layout(picture: TreePicture, detail: int, screen: Screen) -> Columns:
    """Choose by the finished tree, so that the panels stay in place while it grows."""
    usual, *wider = LAYOUTS[detail]
    if screen.is_stacked:
        return FEATURE_ON_A_PHONE if detail == FEATURE else usual
    if not wider or picture.tree.leaf_count > MOST_LEAVES_GIVEN_ROOM:
        return usual
    if detail == CANDIDATE and screen.width < LEAST_WIDTH_TO_SPARE:
        return usual
    plain = Screen(screen.width, screen.height)
    if not picture.is_crowded(plain.rooms(usual)["tree"]):
        return usual
    return next((each for each in wider if picture.has_every_label(plain.rooms(each)["tree"])), wider[-1])


def with_rows_for_ranking(columns: Columns) -> Columns:
    """Give the ranking's place to the rows, at a node that is not searched."""

    def swapped(slot: Slot) -> Slot:
        return Slot(ROWS.name, ROWS.label, slot.height) if slot.name == RANKING.name else slot

    return tuple(Column(column.width, tuple(map(swapped, column.slots))) for column in columns)


def ending_layout(stage: Stage, has_map: bool, screen: Screen) -> Columns:
    """Choose the first layout in which the fewest labels are cut."""
    layouts = (ENDING_WITH_MAP, *ENDINGS) if has_map else ENDINGS
    if screen.is_stacked:
        return layouts[0]
    usual = Screen(screen.width, screen.height, "", screen.options)
    cuts = [(stage.cuts(usual.rooms(columns)["tree"]), columns) for columns in layouts]
    fewest = min((count for count, _ in cuts if count is not None), default=None)
    return ENDINGS[1] if fewest is None else next(each for count, each in cuts if count == fewest)
