"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

import cartcore as cc
from cartapp.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def commands(page):
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    return [
        shlex.split(line, comments=True)[1:]
        for line in lines
        if re.match("cartstep (fit|export|predict|examples)", line)
    ]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The files that the examples name."""
    monkeypatch.chdir(tmp_path)
    heart = cc.load_example("heart").frame
    heart.to_csv("heart.csv", index=False)
    heart.head().drop(columns="disease").to_csv("patients.csv", index=False)
    Path("sales.csv").write_text(
        "day;zip;price\n01/02/2024;10115;1,5\n03/04/2024;10117;2,25\n03/05/2024;10117;4\n"
    )


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name
)
def test_python_examples_run_and_give_the_values_shown(page):
    names = {}
    for block in blocks(page, "python"):
        exec(block, names)
        for expression, shown in re.findall(r"^(\S.*?) +# -> (.*)$", block, re.MULTILINE):
            assert repr(eval(expression, names)) == shown


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize("argv", [argv for page in PAGES for argv in commands(page)], ids=" ".join)
def test_commands_succeed(argv):
    assert main(argv) == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
