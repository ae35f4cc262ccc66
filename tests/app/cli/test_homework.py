import json

import pandas as pd
import pytest

from cartapp.cli import main
from cartcore.text import number_text

from ..exports.handouts import TITLE, body_of, section, table_in, words_in


def homework(folder, *flags):
    return main(["homework", "--students", "3", "--seed", "5", "-o", str(folder), *flags])


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.*")}


def page(path):
    return body_of(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize(("task", "splits"), [("classification", 2), ("regression", 2), ("regression", 4)])
def test_fit_with_no_flags_gives_the_keys_tree(tmp_path, capsys, task, splits):
    assert homework(tmp_path, "--task", task, "--splits", str(splits)) == 0
    for number in (1, 2, 3):
        capsys.readouterr()
        assert main(["fit", str(tmp_path / f"student-00{number}" / "table.csv"), "--json"]) == 0
        tree = json.loads(capsys.readouterr().out)
        answer = section(page(tmp_path / "key.html"), f"Student {number}")
        grown = [
            [str(n["rows"]), number_text(n["impurity"]), n["rule"]] for n in tree["nodes"] if "rule" in n
        ]
        assert (tree["task"], len(grown)) == (task, splits)
        assert sorted(line[:3] for line in table_in(answer)) == sorted(grown)
        for _, before, _, score, gain, _, next_score, next_gain in table_in(answer):
            assert float(score) < float(next_score)
            sums = [float(score) + float(gain), float(next_score) + float(next_gain)]
            assert sums == pytest.approx([float(before)] * 2, rel=1e-3)


@pytest.mark.parametrize(("splits", "pages"), [(2, 2), (3, 2), (4, 4)])
def test_a_worksheet_has_an_even_number_of_pages_and_each_names_its_student(tmp_path, splits, pages):
    homework(tmp_path, "--splits", str(splits))
    sheet = page(tmp_path / "student-002" / "worksheet.html")
    assert len(sheet.findall(".//*[@class='cs-page']")) == pages - 1
    assert words_in(sheet).count("Worksheet for student 2") == pages


def test_a_worksheet_has_its_students_table_and_a_grid_but_no_answer(tmp_path):
    homework(tmp_path, "--title", TITLE)
    sheet = page(tmp_path / "student-002" / "worksheet.html")
    frame, data = pd.read_csv(tmp_path / "student-002" / "table.csv"), section(sheet, "The data")
    assert [line[1:] for line in table_in(data)] == frame.astype(str).to_numpy().tolist()
    assert words_in(sheet.find(".//h1")) == TITLE
    assert sum(map(words_in(data.find(".//svg")).count, "●■")) == len(frame)
    assert len(data.findall(".//path")) == 2  # the ruling and the frame: no region and no cut
    assert {cell for line in table_in(section(sheet, "The root")) for cell in line[1:]} == {""}
    assert words_in(page(tmp_path / "worksheets.html")[1]) == words_in(sheet[0])


def test_the_same_command_may_be_run_again_and_other_files_stay(tmp_path):
    (tmp_path / "marks.txt").write_text("mine")
    homework(tmp_path)
    before = contents(tmp_path)
    assert (homework(tmp_path), contents(tmp_path)) == (0, before)
    assert (before["marks.txt"], len(before)) == (b"mine", 9)


@pytest.mark.parametrize("name", ["key.html", "student-003/worksheet.html", "student-004/table.csv"])
def test_nothing_is_written_beside_files_that_would_be_lost_or_left_without_a_key(tmp_path, capsys, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    assert homework(tmp_path) == 2
    assert "Nothing was written" in capsys.readouterr().err
    assert contents(tmp_path) == {name: b"mine"}


@pytest.mark.parametrize("flags", [["--splits", "1"], ["--students", "0"], ["--students", "1000000"]])
def test_a_refused_request_makes_no_folder(tmp_path, capsys, flags):
    assert homework(tmp_path / "set", *flags) == 2
    assert "must be a whole number from" in capsys.readouterr().err
    assert not (tmp_path / "set").exists()


@pytest.mark.parametrize("folder", ["notes.txt", "notes.txt/set"])
def test_a_file_in_the_folders_place_is_named(tmp_path, capsys, folder):
    (tmp_path / "notes.txt").write_text("mine")
    assert homework(tmp_path / folder) == 2
    assert "notes.txt" in capsys.readouterr().err
