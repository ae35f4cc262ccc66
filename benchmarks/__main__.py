"""`python -m benchmarks [SUITE ...] [--large FOLDER]` prints one Markdown table for each suite."""

import argparse
from pathlib import Path

from . import answer, classroom, engine, forests, journeys, notebook, points, stepping
from .timing import HEADING

SUITES = {
    "stepping": stepping.stepping,
    "fits": engine.fits,
    "awkward": engine.awkward,
    "tracing": engine.tracing,
    "scaling": engine.scaling,
    "reading": engine.reading,
    "pruning": engine.pruning,
    "forests": forests.forests,
    "points": points.points,
    "answer": answer.answer,
    "notebook": notebook.cells,
    "exploring": lambda _: classroom.exploring(),
    "classroom": lambda large: classroom.run(large and large / "diamonds.csv"),
}
WITH_OWN_HEADING = {"pages": journeys.pages, "commands": journeys.commands, "library": journeys.library}
SUITES |= WITH_OWN_HEADING

parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES)}; all by default")
parser.add_argument("--large", type=Path, help="a folder with the diamonds, California and telco files")
arguments = parser.parse_args()
if unknown := set(arguments.suites) - set(SUITES):
    parser.error(f"no such suite: {', '.join(unknown)}")
for name in arguments.suites or SUITES:
    print(f"\n### {name}\n" + ("" if name in WITH_OWN_HEADING else f"\n{HEADING}"), flush=True)
    for result in SUITES[name](arguments.large):
        print(result, flush=True)
