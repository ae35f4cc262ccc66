"""The commands and their flags."""

import argparse
from collections.abc import Sequence
from difflib import get_close_matches
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from cartcore.catalog import EXAMPLES
from cartcore.errors import CartError
from cartcore.folds import LOSSES
from cartcore.prune import RISKS
from cartcore.settings import SETTINGS, Settings, setting_value

from ..exports import FORMATS
from . import commands, course, homework
from .table_flags import add_data, add_new_reading, add_reading

COMMANDS = {
    "fit": (commands.fit, "Grow a tree and print it."),
    "export": (commands.export, "Grow a tree and write it in some format."),
    "predict": (commands.predict, "Grow a tree and predict the rows of a second file."),
    "lesson": (course.lesson, "Open a lesson file in the app, or write it as one offline file."),
    "site": (course.site, "Write the lessons and examples as a site that needs no Python."),
    "homework": (homework.run, homework.DESCRIPTION),
    "examples": (commands.examples, "List the bundled examples."),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CartError(f"{message}. See {self.prog} --help.")


def parse(argv: Sequence[str]) -> argparse.Namespace:
    if not argv or argv[0] not in COMMANDS:
        if argv and (meant := _mistyped_command(argv[0])):
            raise CartError(f'There is no command or file "{argv[0]}". Did you mean "{meant}"?')
        return _opening().parse_args(argv)
    run, description = COMMANDS[argv[0]]
    parser = _Parser(f"cartstep {argv[0]}", description=description)
    parser.set_defaults(run=run)
    if argv[0] == "homework":
        homework.add_flags(parser)
    elif argv[0] == "lesson":
        _add_lesson(parser)
    elif argv[0] == "site":
        _add_site(parser)
    elif argv[0] != "examples":
        _add_growing(parser, argv[0])
    return parser.parse_args(argv[1:])


def _mistyped_command(word: str) -> str | None:
    if not word.isalpha() or Path(word).exists() or word in EXAMPLES:
        return None
    return next(iter(get_close_matches(word.lower(), COMMANDS)), None)


def _add_lesson(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE.toml", type=Path, help="a lesson file")
    add("-o", "--output", metavar="FILE.html", type=Path, help="write this, and open no app")
    _add_serving(parser)


def _add_site(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", metavar="FILE.toml", nargs="*", type=Path, help="lesson files of your own")
    add("-o", "--output", metavar="FOLDER", type=Path, required=True, help="made if need be")


def _add_growing(parser: argparse.ArgumentParser, command: str) -> None:
    parser.add_argument("source", metavar="SOURCE", help="a file, or the name of a bundled example")
    _add_results(parser, command)
    for add in (add_data, _add_settings, _add_pruning, add_reading):
        add(parser)
    if command == "predict":
        add_new_reading(parser)


def _opening() -> argparse.ArgumentParser:
    listed = "".join(f"\n  cartstep {name:<9} {description}" for name, (_, description) in COMMANDS.items())
    parser = _Parser(
        "cartstep",
        description="Open the app, and see how a decision tree is built.",
        epilog=f"other commands, each with its own --help:{listed}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.set_defaults(run=commands.serve)
    parser.add_argument("file", metavar="FILE", nargs="?", type=Path, help="a table to open the app on")
    _add_serving(parser)
    parser.add_argument("--version", action="version", version=f"cartstep {version('cart-stepper')}")
    return parser


def _add_serving(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, metavar="N", help="by default, the first free one from 8501")
    parser.add_argument("--host", metavar="ADDRESS", default="127.0.0.1", help="serve others on this address")
    parser.add_argument(
        "--allow-host",
        metavar="NAME",
        action="append",
        default=[],
        help="also answer to this host name, as behind a proxy",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def _add_results(parser: argparse.ArgumentParser, command: str) -> None:
    if command == "fit":
        parser.add_argument("--json", action="store_true", help="print the tree as JSON")
        return
    if command == "export":
        listed = " ".join(f"{name}: {each.description}" for name, each in FORMATS.items())
        parser.add_argument("--format", required=True, choices=FORMATS, metavar="F", help=listed)
    else:
        parser.add_argument("new_file", metavar="NEWFILE", help="the rows to predict")
        parser.add_argument("--shares", action="store_true", help="add each class's share of the row's leaf")
        parser.add_argument("--groups", action="store_true", help="add the row's group, and its rate or mean")
    parser.add_argument("--of", metavar="CLASS", help="rank the groups by this class; by default, the rarest")
    parser.add_argument("-o", "--output", metavar="FILE", type=Path, help="by default, standard output")


def _add_settings(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("settings").add_argument
    for name, setting in SETTINGS.items():
        flag, default = f"--{name.replace('_', '-')}", getattr(Settings(), name)
        meaning = setting.meaning if default is None else f"{setting.meaning} By default, {default}."
        if isinstance(default, bool):
            add(flag, action=argparse.BooleanOptionalAction, help=meaning)
        elif setting.choices:
            add(flag, choices=[choice for choice in setting.choices if choice], help=meaning)
        else:
            metavar = "X" if setting.kind == "amount" else "N"
            add(flag, type=partial(_checked_setting, name), metavar=metavar, help=meaning)


def _checked_setting(name: str, text: str) -> object:
    try:
        return getattr(Settings(**{name: setting_value(text)}), name)
    except CartError as error:
        raise argparse.ArgumentTypeError(str(error).removesuffix(".")) from None


def _add_pruning(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("pruning")
    size = group.add_mutually_exclusive_group().add_argument
    size("--ccp-alpha", type=float, metavar="ALPHA", help="prune at this cost per leaf")
    size("--prune", nargs="?", const="1se", choices=["min", "1se"], help="choose a size by cross-validation")
    group.add_argument("--risk", choices=RISKS, default=RISKS[0], help="what pruning weighs against size")
    judged = "for --prune: count errors, or take the Brier score, which suits a rare class"
    group.add_argument("--loss", choices=LOSSES, default=LOSSES[0], help=judged)
    group.add_argument("--folds", type=int, metavar="K", default=10, help="for --prune; by default, 10")
