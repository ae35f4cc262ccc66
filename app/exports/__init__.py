"""Files to hand out. The Share menu and `cartstep export` both write them from this one list."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from cartcore import export
from cartcore.catalog import Example
from cartcore.dataset import Dataset, Label
from cartcore.trace import Trace
from cartcore.tree import Tree

from .player import player_html
from .report import report_html
from .solution import solution_html
from .svg import tree_svg
from .worksheet import worksheet_html


@dataclass(frozen=True)
class Material:
    trace: Trace
    tree: Tree  # the trace's own, or that tree pruned
    title: str
    credit: str = ""
    pruning: str = ""  # a sentence on how it was pruned, if it was
    risk: str = "impurity"  # what that pruning went by
    held_out: Dataset | None = None
    example: Example | None = None  # the bundled one that the data is
    looked_for: Label | None = None  # the class that the report ranks the groups by, if not the rarest
    acted_on: int | None = None  # how many of the groups, if not the usual number

    @property
    def growth_statements(self) -> list[str]:
        """Return sentences on the hold-out and the class weights, if there are any."""
        return export.statements(self.tree, len(self.held_out) if self.held_out else 0)

    @property
    def small_print(self) -> str:
        return " ".join([self.credit, *self.growth_statements]).strip()

    @property
    def statements(self) -> list[str]:
        """Return what an export must state about the rows and weights, and how the tree was pruned."""
        return [*self.growth_statements, self.pruning] if self.pruning else self.growth_statements


@dataclass(frozen=True)
class Format:
    label: str
    suffix: str
    mime: str
    description: str
    write: Callable[[Material], Iterable[str]]
    warning: Callable[[Tree], str] | None = (
        None  # gives what the user must be told with the file, if anything
    )


FORMATS = {
    "player": Format(
        "Offline player",
        ".html",
        "text/html",
        "Steps through the growth with no server or network.",
        lambda of: [player_html(of.trace, of.title, of.small_print, of.held_out, of.example)],
    ),
    "solution": Format(
        "Worked solution",
        ".html",
        "text/html",
        "Each node's candidates, arithmetic and choice, to print.",
        lambda of: [solution_html(of.trace, of.tree, of.title, of.credit, " ".join(of.statements), of.risk)],
    ),
    "worksheet": Format(
        "Worksheet",
        ".html",
        "text/html",
        "The same exercise, with blanks to fill in.",
        lambda of: [worksheet_html(of.trace, of.tree, of.title, of.credit, of.risk, of.growth_statements)],
    ),
    "report": Format(
        "One-page report",
        ".html",
        "text/html",
        "The groups to act on, the tree, and how it does on unseen rows.",
        lambda of: [
            report_html(
                of.trace,
                of.tree,
                of.title,
                " ".join([*of.statements, of.credit]),
                of.risk,
                of.held_out,
                of.looked_for,
                of.acted_on,
            )
        ],
    ),
    "svg": Format(
        "Picture",
        ".svg",
        "image/svg+xml",
        "The whole tree, for a slide.",
        lambda of: [tree_svg(of.tree, " ".join(of.statements), of.title, of.credit)],
    ),
    "rules": Format(
        "Rules",
        ".txt",
        "text/plain",
        "One if-then rule for each leaf.",
        lambda of: export.rules_text(of.tree, of.statements),
    ),
    "candidates": Format(
        "Candidates",
        ".csv",
        "text/csv",
        "Every candidate of every node, with its score.",
        lambda of: export.candidates_csv(of.trace),
    ),
    "python": Format(
        "Python",
        ".py",
        "text/x-python",
        "A module with predict(row) that needs nothing installed.",
        lambda of: export.python_module(of.tree, of.statements),
        export.plain_cells_note,
    ),
    "sql": Format(
        "SQL",
        ".sql",
        "application/sql",
        "One CASE expression, for SQLite or DuckDB.",
        lambda of: export.sql_case(of.tree, of.statements),
        export.plain_cells_note,
    ),
    "json": Format(
        "JSON",
        ".json",
        "application/json",
        "The nodes, as data.",
        lambda of: export.tree_json(of.tree, of.statements),
    ),
    "dot": Format(
        "DOT",
        ".dot",
        "text/vnd.graphviz",
        "The tree, for Graphviz.",
        lambda of: export.tree_dot(of.tree, of.statements),
    ),
}
