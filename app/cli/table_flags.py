"""The flags that say how a table is read, and what its columns are for."""

import argparse

from cartcore.reading import KINDS
from cartcore.settings import CRITERIA


def add_reading(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading a file (each is guessed unless given)")
    _add_guesses(group, "")
    add = group.add_argument
    add("--blank-words", metavar="A,B", help="words such as NA that mean a blank in text columns")
    for flag, value, meaning in (
        ("--kind", "KIND", f"one of {', '.join(KINDS)}"),
        ("--order", "A,B", "its levels, lowest first"),
        ("--blank-number", "N", "such as age=-999"),
    ):
        add(flag, action="append", default=[], metavar=f"COL={value}", help=f"{meaning}; repeatable")
    add(
        "--mend",
        action=argparse.BooleanOptionalAction,
        help="apply every remedy that the notes offer, or none; by default, only the plain ones",
    )


def add_new_reading(parser: argparse.ArgumentParser) -> None:
    """Add the flags of `predict` for its second file."""
    _add_guesses(parser.add_argument_group("reading NEWFILE (by default, as SOURCE was read)"), "new-")


def _add_guesses(group: "argparse._ArgumentGroup", prefix: str) -> None:
    add, switch = group.add_argument, argparse.BooleanOptionalAction
    add(f"--{prefix}encoding", metavar="NAME", help="such as utf-8 or cp1251")
    signs = "the sign, or comma, semicolon, tab, pipe or spaces"
    add(f"--{prefix}separator", f"--{prefix}sep", metavar="SIGN", help=signs)
    add(f"--{prefix}sheet", metavar="NAME", help="of a workbook")
    add(f"--{prefix}header-row", type=int, metavar="N", help="the line with the names; 0 if there is none")
    add(f"--{prefix}units-row", action=switch, help="whether a line of units follows the names")
    add(f"--{prefix}decimal", choices=".,", metavar="MARK", help="a point or a comma")
    add(f"--{prefix}day-first", action=switch, help="whether 01/02/2024 is the 1st of February")


def add_data(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("data").add_argument
    add("--target", metavar="COL", help='the column to predict, or a cut such as "Sales > 8"')
    add("--features", metavar="A,B", help="the columns that splits may ask about")
    add("--counts", metavar="COL", help='how many rows each row stands for; "" if no column says so')
    add("--task", choices=CRITERIA, help="by default, judged from the target")
    add("--holdout", type=float, metavar="SHARE", help="keep this share of rows back, and report on them")
    add("--size", type=int, metavar="N", help="rows of a generated example")
    add("--noise", type=float, metavar="X", help="noise of a generated example")
    add("--seed", type=int, metavar="N", default=0, help="for generated data, the hold-out and the folds")
