"""What each command does."""

from argparse import Namespace
from dataclasses import replace

import cartcore as cc
from cartcore.catalog import EXAMPLES
from cartcore.dataset import Label
from cartcore.errors import CartError
from cartcore.export import frame_csv, tree_json, tree_text
from cartcore.groups import class_named
from cartcore.new_rows import predict_file
from cartcore.reading import Remedy
from cartcore.reading.alike import DoubtError
from cartcore.reading.source import load as load_bytes

from ..exports import FORMATS
from .growing import divided, final_tree, grown
from .output import check_target, tell, write
from .sources import Source, load, options_for_new_file


def serve(arguments: Namespace) -> None:
    if str(arguments.file) in EXAMPLES and not arguments.file.is_file():
        raise CartError(f'"{arguments.file}" is an example. Run cartstep alone, and choose it in the app.')
    if arguments.file:
        cc.read_table(arguments.file)

    from ..shell import launch  # Streamlit takes a while to load, and no other command needs it

    launch.serve(
        arguments.file, arguments.host, arguments.port, not arguments.no_browser, arguments.allow_host
    )


def examples(_: Namespace) -> None:
    width = max(map(len, EXAMPLES))
    write((f"{name:<{width}}  {example.teaches}\n" for name, example in EXAMPLES.items()), None)


def fit(arguments: Namespace) -> None:
    tree = final_tree(load(arguments), arguments)
    write(tree_json(tree) if arguments.json else tree_text(tree), None)


def predict(arguments: Namespace) -> None:
    check_target(arguments.output, arguments.source, arguments.new_file)
    if arguments.of is not None and not arguments.groups:
        raise CartError("--of ranks the groups, so it needs --groups.")
    content, options = load_bytes(arguments.new_file), options_for_new_file(arguments)
    source = load(arguments)
    of = _class_asked_for(source, arguments)
    tree = final_tree(source, arguments)
    groups = cc.Groups(tree, divided(source, arguments)[0], of) if arguments.groups else None
    try:
        predictions = predict_file(tree, content, source.table, options, arguments.shares, groups)
    except DoubtError as error:
        flags = " or ".join(map(_as_flag, error.answers))
        raise CartError(f"{arguments.new_file}: {error.answers[0].problem} Add {flags}.") from None
    except CartError as error:
        raise CartError(f"{arguments.new_file}: {error}") from None
    tell(*(f"{arguments.new_file}: {note}" for note in predictions.notes))
    style = predictions.style
    write(frame_csv(predictions.frame, style), arguments.output, byte_order_mark=style.from_spreadsheet)


def _class_asked_for(source: Source, arguments: Namespace) -> Label | None:
    """Check --of before the tree is grown, which may take long."""
    return None if arguments.of is None else class_named(arguments.of, source.data)


def _as_flag(answer: Remedy) -> str:
    if mark := answer.settings.get("decimal"):
        flag = f'--new-decimal "{mark}"'
    else:
        flag = "--new-day-first" if answer.settings["day_first"] else "--no-new-day-first"
    return f"{flag} ({answer.action.lower()})"


def export(arguments: Namespace) -> None:
    check_target(arguments.output, arguments.source)
    if arguments.of is not None and arguments.format != "report":
        raise CartError("--of ranks the groups, so it needs --format report.")
    source = load(arguments)
    of = _class_asked_for(source, arguments)
    material = replace(grown(source, arguments), looked_for=of)
    chosen = FORMATS[arguments.format]
    write(chosen.write(material), arguments.output)
    if chosen.warning and (warning := chosen.warning(material.tree)):
        tell(warning)
