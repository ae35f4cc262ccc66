"""What a reader of any export must know before trusting its figures."""

from ..text import counted, number_text
from ..tree import Tree


def hold_out_statement(tree: Tree, held_out_rows: int) -> str:
    rows = tree.nodes[0].summary.rows
    return (
        f"Grown on {rows:,} of the {counted(rows + held_out_rows, 'row')}, "
        f"with {held_out_rows:,} held out for testing."
    )


def weights_statement(tree: Tree) -> str:
    root = tree.nodes[0].summary
    classes = zip(tree.classes, root.counts, root.masses, strict=True)
    listed = ", ".join(f"{name} counts {number_text(mass / count)}" for name, count, mass in classes if count)
    return f"Rows are weighted by class: {listed}. Impurities and predictions use the weights."


def statements(tree: Tree, held_out_rows: int = 0) -> list[str]:
    found = []
    if held_out_rows:
        found.append(hold_out_statement(tree, held_out_rows))
    if tree.settings.class_weight is not None:
        found.append(weights_statement(tree))
    return found
