import json
import os
import subprocess
import sys

import pytest

import cartcore as cc
from cartapp.cli import main
from cartapp.exports import FORMATS


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*argv):
        code = main(argv)
        return code, *capsys.readouterr()

    return run


def test_fit_prints_the_tree(run):
    code, out, err = run("fit", "eight-points")
    assert (code, err) == (0, "")
    assert "X1 ≤ 2.7?  (8 rows, Gini 0.625)" in out
    assert "predict C  (2 rows, Gini 0, stop: pure)" in out


def test_a_tie_between_features_is_reported(run):
    assert "At 1 node, two features tied" in run("fit", "iris", "--max-depth", "1")[2]


def test_every_setting_has_a_flag(run):
    flags = (
        "--criterion entropy --max-depth 4 --max-leaf-nodes 6 --min-samples-split 9 --min-samples-leaf 0.02"
    )
    flags += " --min-impurity-decrease 0.001 --class-weight balanced --no-require-gain --thresholds observed"
    settings = cc.Settings("entropy", 4, 9, 0.02, 6, 0.001, "balanced", False, "observed", "surrogate")
    _, out, _ = run("fit", "heart", "--json", "--missing", "surrogate", *flags.split())
    assert json.loads(out) == cc.fit(cc.load_example("heart"), settings).to_dict()


def test_a_generated_example_is_the_librarys(run):
    assert json.loads(run("fit", "moons", "--json")[1]) == cc.fit(cc.load_example("moons")).to_dict()
    assert json.loads(run("fit", "moons", "--json", "--size", "30")[1])["nodes"][0]["rows"] == 30


def test_notes_stay_out_of_the_json(run, tmp_path):
    (tmp_path / "t.csv").write_text('code;"a, b";y\n0;1,5;0\n0;2;0\n1;3;1\n1;4;1\n2;5;0\n2;6;0\n2;7;\n')
    _, out, err = run("fit", "t.csv", "--json", "--kind", "code=category", "--features", 'code,"a, b"')
    assert json.loads(out)["nodes"][0]["levels"] == ["1"]
    assert 'Left out 1 row with a blank "y"' in err


def test_pruning_and_a_hold_out(run):
    data, _ = cc.hold_out(cc.load_example("heart"), 0.25, 3)
    expected = cc.cross_validate(cc.pruning_path(cc.fit(data), "errors"), data, 3, 3).minimum.tree
    _, out, err = run(*"fit heart --json --holdout 0.25 --seed 3 --prune min --folds 3 --risk errors".split())
    assert json.loads(out) == expected.to_dict()
    assert "76 held-out rows" in err
    assert len(json.loads(run("fit", "heart", "--json", "--ccp-alpha", "1")[1])["nodes"]) == 1


def test_predict_adds_a_column(run, tmp_path):
    (tmp_path / "new.csv").write_text("who,X1\n=me,1\nyou,3\n")
    assert run("predict", "eight-points", "new.csv")[1] == "who,X1,predicted Class\n'=me,1,A\nyou,3,B\n"


def test_predictions_and_the_report_go_by_the_class_asked_for(run, tmp_path):
    (tmp_path / "new.csv").write_text("X1\n1\n3\n")
    out = run("predict", "eight-points", "new.csv", "--groups", "--of", "B")[1]
    assert out == "X1,predicted Class,group,group's rate of B\n1,A,2,0.0\n3,B,1,1.0\n"
    assert "Which rows have Class = B?" in run("export", "eight-points", "--format", "report", "--of", "B")[1]


def test_the_brier_score_is_offered_when_counting_errors_leaves_the_root(run, tmp_path):
    lines = (f"{row % 2},{'rare' if row % 6 == 1 else 'usual'}\n" for row in range(900))
    (tmp_path / "t.csv").write_text("x,y\n" + "".join(lines))
    assert "try --loss brier" in run("fit", "t.csv", "--prune")[2]
    assert "2 leaves" in run("fit", "t.csv", "--prune", "--loss", "brier")[1]


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_is_written(run, tmp_path, name):
    assert run("export", "eight-points", "--format", name, "-o", "out")[0] == 0
    assert ("Eight points" if name == "player" else "X1") in (tmp_path / "out").read_text("utf-8")


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        ("fit hart", 'Did you mean "heart"'),
        ("fit gone.csv", "Cannot open"),
        ("gone.csv", "Cannot open"),
        ("fti heart", 'Did you mean "fit"?'),
        ("export heart --format report --of sick", 'It has "healthy", "ill"'),
        ("export heart --format svg --of ill", "needs --format report"),
        ("export price --format report --of 3", "is a number"),
        ("heart", "is an example"),
        ("fit heart --target nothing", "no column"),
        ("fit heart --max-depth -1", "max_depth"),
        ("fit heart --max-depth deep", "--max-depth"),
        ("fit heart --task regression", "numeric target"),
        ("fit heart --size 9", "generated"),
        ("fit heart --kind age", "COLUMN=KIND"),
        ("fit heart --kind height=number", "no column"),
        ("fit heart --ccp-alpha -1", "alpha"),
        ("export heart --format gif", "invalid choice"),
        ("export heart --format sql -o nowhere/out.sql", "Cannot write"),
    ],
)
def test_bad_input_gives_one_message_and_exit_2(run, argv, cause):
    code, out, err = run(*argv.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_a_failed_export_loses_nothing(run, tmp_path):
    (tmp_path / "t.csv").write_text(table := "x,y\n1,a\n2,b\n2,b\n")
    assert run("export", "t.csv", "--format", "json", "-o", "t.csv")[0] == 2
    assert run("export", "heart", "--max-depth", "-1", "--format", "json", "-o", "t.csv")[0] == 2
    assert (tmp_path / "t.csv").read_text() == table


def test_fit_loads_no_web_library_and_writes_utf8_in_any_locale():
    code = "import sys; from cartapp.cli import main; main(['fit', 'price'])"
    code += "; print({'streamlit', 'plotly'} & set(sys.modules))"
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    out = subprocess.run(
        [sys.executable, "-c", code], env=env, capture_output=True, check=True
    ).stdout.decode()
    assert "price ≤ 20?" in out
    assert out.endswith("set()\n")


def test_predict_adds_the_class_shares_in_the_files_own_style(run, tmp_path):
    (tmp_path / "new.csv").write_text("X1;share of A\n4,5;x\n")
    code, out, _ = run("predict", "eight-points", "new.csv", "--max-depth", "1", "--shares")
    assert (code, out.splitlines()) == (
        0,
        [
            "X1;share of A;predicted Class (new);share of A (new);share of B (new);share of C (new)",
            "4,5;x;B;0,0;0,5;0,5",
        ],
    )


def test_a_fault_in_the_second_file_names_that_file(run, tmp_path):
    (tmp_path / "new.csv").write_text("target,X2\na,1\n")
    assert 'new.csv: There is no column "age". The columns' in run("predict", "heart", "new.csv")[2]


def test_a_missing_second_file_is_found_before_any_work(run):
    assert run("predict", "heart", "gone.csv")[2].startswith("cartstep: Cannot open")
