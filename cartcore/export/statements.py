"""This module says what a reader of any export must know before trusting its figures."""

from ..text import counted, number_text
from ..tree import Tree


def statements(tree: Tree, held_out_rows: int = 0) -> list[str]:
    root, found = tree.nodes[0].summary, []
    if held_out_rows:
        found.append(
            f"Grown on {root.rows:,} of the {counted(root.rows + held_out_rows, 'row')}, "
            f"with {held_out_rows:,} held out for testing."
        )
    if tree.settings.class_weight is not None:
        classes = zip(tree.classes, root.counts, root.masses, strict=True)
        weights = (f"{name} counts {number_text(mass / rows)}" for name, rows, mass in classes if rows)
        listed = ", ".join(weights)
        found.append(f"Rows are weighted by class: {listed}. Impurities and predictions use the weights.")
    return found
