"""The flags for reading a table, and for the second file of `predict`."""

import json

import pytest

from cartapp.cli import main

COUNTS = "A,B,Class,Count\nT,T,+,5\nF,T,-,20\nT,F,+,20\nF,F,-,5\n"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(command, *flags, **files):
        for name, text in files.items():
            (tmp_path / name).write_text(text, "utf-8")
        return main([command, *files, *flags]), *capsys.readouterr()

    return run


def fitted(run, text, *flags):
    return json.loads(run("fit", "--json", *flags, table=text)[1])


@pytest.mark.parametrize(
    ("name", "flags", "rows"),
    [
        ("Count", [], 50),
        ("Count", ["--counts", ""], 4),
        ("Count", ["--no-mend"], 4),
        ("Count", ["--target", "Count"], 4),
        ("seen", ["--counts", "seen"], 50),
    ],
)
def test_counts(run, name, flags, rows):
    assert fitted(run, COUNTS.replace("Count", name), *flags)["nodes"][0]["rows"] == rows


@pytest.mark.parametrize(
    ("flags", "classes"),
    [([], ["A", "Yes", "a"]), (["--mend"], ["A", "Yes"]), (["--no-mend"], ["A", "Yes", "a", "yes"])],
)
def test_mending(run, flags, classes):
    assert fitted(run, "x,y\n1,Yes\n2,Yes\n3,yes\n4,A\n5,A\n6,a\n", *flags)["classes"] == classes


def test_classes_stay_as_written_whichever_column_holds_them(run):
    text = "grade,x,z\n1.1,1,01\n1.10,2,02\n1.2,3,010\n"
    tree = fitted(run, text, "--target", "grade", "--task", "classification")
    assert (tree["classes"], tree["features"]["z"]) == (["1.1", "1.10", "1.2"], "number")
    assert fitted(run, text)["classes"] == ["01", "010", "02"]
    assert fitted(run, text, "--task", "regression")["nodes"][0]["prediction"] == pytest.approx(13 / 3)


def test_an_ordered_category_is_cut_and_needs_every_level(run):
    text = "size,y\nS,a\nM,b\nL,a\nS,a\nM,b\n"
    assert len(fitted(run, text)["nodes"]) == 3
    assert len(fitted(run, text, "--order", "size=S,M,L")["nodes"]) == 5
    assert 'leaves out "L"' in run("fit", "--order", "size=S,M", table=text)[2]


def test_a_number_can_be_made_a_blank(run):
    text = "age,y\n20,a\n30,a\n60,b\n70,b\n-999,b\n"
    assert len(fitted(run, text, "--blank-number", "age=-999")["nodes"]) == 3


def test_a_doubt_about_the_second_file_names_the_flag_that_settles_it(run, tmp_path):
    files = {"first": "dose,y\n1,low\n12,high\n", "second": "\ufeffwho;dose\nZoë;1.200\n"}
    code, _, err = run("predict", **files)
    assert code == 2
    assert '--new-decimal "," (it is 1200)' in err
    assert run("predict", "--new-decimal", ",", "-o", "out.csv", **files)[0] == 0
    assert (tmp_path / "out.csv").read_text("utf-8") == "\ufeffwho;dose;predicted y\nZoë;1.200;high\n"


@pytest.mark.parametrize("language", ["python", "sql"])
def test_an_export_says_when_it_cannot_read_the_training_file(run, language):
    assert "cartstep predict" in run("export", "--format", language, table="x,y\n$1,a\n$2,b\n")[2]
    assert "cartstep predict" not in run("export", "--format", language, table="x,y\n1,a\n2,b\n")[2]
