"""The flags that say how a table is read, and what its columns are for."""

import argparse

from cartcore.reading import KINDS
from cartcore.settings import CRITERIA


def add_reading(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("reading a file (each is guessed unless given)").add_argument
    switch = argparse.BooleanOptionalAction
    add("--encoding", metavar="NAME", help="such as utf-8 or cp1251")
    add("--separator", "--sep", metavar="SIGN", help="the sign, or comma, semicolon, tab, pipe or spaces")
    add("--sheet", metavar="NAME", help="of a workbook")
    add("--header-row", type=int, metavar="N", help="the line with the names, from 1; 0 if there is none")
    add("--units-row", action=switch, help="whether a line of units follows the names")
    add("--decimal", choices=".,", metavar="MARK", help="a point or a comma")
    add("--day-first", action=switch, help="whether 01/02/2024 is the 1st of February")
    add("--blank-words", metavar="A,B", help="words such as NA that mean a blank in text columns")
    add(
        "--kind",
        action="append",
        default=[],
        metavar="COL=KIND",
        help=f"one of {', '.join(KINDS)}; repeatable",
    )
    add("--mend", action="store_true", help="apply the remedies that the notes offer, such as merging twins")


def add_data(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("data").add_argument
    add("--target", metavar="COL", help="the column to predict")
    add("--features", metavar="A,B", help="the columns that splits may ask about")
    add("--task", choices=CRITERIA, help="by default, judged from the target")
    add("--holdout", type=float, metavar="SHARE", help="keep this share of rows back, and report on them")
    add("--size", type=int, metavar="N", help="rows of a generated example")
    add("--noise", type=float, metavar="X", help="noise of a generated example")
    add("--seed", type=int, metavar="N", default=0, help="for generated data, the hold-out and the folds")
