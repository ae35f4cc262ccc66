"""What each command does."""

from argparse import Namespace

import cartcore as cc
from cartcore.catalog import EXAMPLES
from cartcore.export import frame_csv, tree_json, tree_text
from cartcore.new_rows import predict_file

from ..exports import FORMATS
from .growing import grown
from .output import check_target, tell, write
from .sources import load


def serve(arguments: Namespace) -> None:
    from ..shell import launch  # Streamlit takes a while to load, and no other command needs it

    if arguments.file:
        cc.read_table(arguments.file)
    launch.serve(arguments.file, arguments.host, arguments.port, not arguments.no_browser)


def examples(_: Namespace) -> None:
    width = max(map(len, EXAMPLES))
    write((f"{name:<{width}}  {example.teaches}\n" for name, example in EXAMPLES.items()), None)


def fit(arguments: Namespace) -> None:
    tree = grown(load(arguments), arguments).tree
    write(tree_json(tree) if arguments.json else tree_text(tree), None)


def predict(arguments: Namespace) -> None:
    check_target(arguments.output, arguments.source, arguments.new_file)
    source = load(arguments)
    predictions = predict_file(grown(source, arguments).tree, arguments.new_file, source.table)
    tell(*(f"{arguments.new_file}: {note}" for note in predictions.notes))
    write(frame_csv(predictions.frame), arguments.output)


def export(arguments: Namespace) -> None:
    check_target(arguments.output, arguments.source)
    write(FORMATS[arguments.format].write(grown(load(arguments), arguments)), arguments.output)
