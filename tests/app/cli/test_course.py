"""`cartstep lesson` and `cartstep site`."""

import gzip
import json
import re
from html import escape
from pathlib import Path

import pytest

from cartapp.cli import main
from cartapp.cli.site_folder import LIST, SiteFolder
from cartapp.exports.site import site_files
from cartcore.errors import CartError
from tests.app.exports import small_site
from tests.app.frames import frames_in, recording_in, text_of


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.toml").write_text(small_site.LECTURE)
    small_site.shrink(monkeypatch, lessons=1)
    return lambda *argv: (main(argv), capsys.readouterr().err)


def contents(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir()}


def test_a_lesson_becomes_one_file(run):
    assert run("lesson", "mine.toml", "-o", "mine.html") == (
        0,
        "The page shows rows of the table in mine.toml.\n",
    )
    frames = frames_in(recording_in(Path("mine.html").read_text("utf-8")))
    assert text_of(frames[0]["sentence"]) == "Every cut </script> is tried"
    assert len(frames) == 2


@pytest.mark.parametrize("command", [("lesson", "-o", "out"), ("site", "-o", "out"), ("lesson",)])
def test_a_faulty_or_missing_file_is_named_and_nothing_is_written(run, command):
    Path("bad.toml").write_text(small_site.LECTURE.replace("prune?", "prune?step=99&"))
    for name, said in (("bad.toml", "Step 2: "), ("none.toml", "It cannot be read.")):
        code, error = run(*command, name)
        assert (code, error.startswith(f"cartstep: {name}: {said}")) == (2, True), error
    assert not Path("out").exists()


def test_the_lesson_file_is_never_its_own_output(run):
    assert run("lesson", "mine.toml", "-o", "mine.toml")[0] == 2
    assert Path("mine.toml").read_text() == small_site.LECTURE


def test_the_whole_sites_front_page_leads_on_with_four_pictures():
    front = site_files([])["index.html"]()
    assert len(re.findall('<a href="[^"]+"><svg', front)) == 4


def test_a_site_links_every_page_by_its_title_and_stores_the_scripts_once(run):
    assert run("site", "-o", "a/site", "mine.toml")[0] == 0
    files = contents(Path("a/site"))
    front = files["index.html"].decode()
    assert f">{escape(small_site.TITLE)}</a>" in front
    assert "What needs the app" in front
    linked = set(re.findall(r'<a href="([^"]+)"', front))
    assert linked == files.keys() - {"index.html", "player.js", "plotly.min.js", LIST}
    assert [name for name, content in files.items() if b"class Player" in content] == ["player.js"]
    first = ("lesson-1.html", "player.js", "plotly.min.js")
    assert sum(len(gzip.compress(files[name], 6)) for name in first) < 2_000_000


def test_a_site_leaves_a_lecturers_front_page_alone(run, tmp_path):
    Path("index.html").write_text("My course")
    before = contents(tmp_path)
    code, error = run("site", "-o", ".")
    assert (code, "index.html" in error, contents(tmp_path)) == (2, True, before)


def test_writing_again_replaces_and_removes_only_what_is_still_as_it_was_written(tmp_path):
    folder = SiteFolder(tmp_path)
    folder.replace_with({"index.html": "1", "old.html": "2", "edited.html": "3"})
    (tmp_path / "edited.html").write_bytes(b"mine")
    (tmp_path / "notes.txt").write_bytes(b"mine")
    folder.replace_with({"index.html": "4"})
    kept = {name: content for name, content in contents(tmp_path).items() if name != LIST}
    assert kept == {"index.html": b"4", "edited.html": b"mine", "notes.txt": b"mine"}
    with pytest.raises(CartError, match=r"edited\.html.*Nothing was written"):
        folder.replace_with({"index.html": "5", "edited.html": "6"})
    assert (tmp_path / "index.html").read_bytes() == b"4"


def test_the_list_cannot_name_a_file_outside_the_folder(tmp_path):
    folder = SiteFolder(tmp_path / "site")
    folder.replace_with({"index.html": "same"})
    (tmp_path / "other.html").write_bytes(b"same")
    listed = json.loads((folder.path / LIST).read_text())
    listed["files"].append(["../other.html", listed["files"][0][1]])
    (folder.path / LIST).write_text(json.dumps(listed))
    folder.replace_with({"index.html": "new"})
    assert (tmp_path / "other.html").exists()
