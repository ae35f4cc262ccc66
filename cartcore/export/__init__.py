"""These writers give a tree as text, code and tables, in pieces, so that nothing large is held whole."""

from ..outline import tree_text
from .dot import tree_dot
from .json_text import tree_json
from .plain_cells import plain_cells_note
from .python import python_module
from .rules import LeafRule, leaf_rules, rules_text
from .sql import sql_case
from .statements import statements
from .tables import candidates_csv, frame_csv

__all__ = [
    "LeafRule",
    "candidates_csv",
    "frame_csv",
    "leaf_rules",
    "plain_cells_note",
    "python_module",
    "rules_text",
    "sql_case",
    "statements",
    "tree_dot",
    "tree_json",
    "tree_text",
]
