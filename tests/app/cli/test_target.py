from cartapp.cli import main

STAFF = "age,left,pay,years\n30,no,10,2\n41,yes,12,9\n25,no,19,4\n52,yes,31,17\n"


def test_the_note_names_the_other_likely_targets_and_a_target_may_have_a_cut(tmp_path, capsys):
    (file := tmp_path / "pay.csv").write_text(STAFF)
    main(["fit", str(file)])
    note = capsys.readouterr().err
    assert 'Predicting "years"' in note
    assert 'Other likely targets: "pay", "age"' in note
    main(["fit", str(file), "--target", "pay > 15"])
    assert capsys.readouterr().out.startswith("Classification tree for pay > 15")


def test_a_column_that_gives_the_answer_away_is_named(tmp_path, capsys):
    (file := tmp_path / "claims.csv").write_text(
        "age,refund,fraud\n" + "30,yes,yes\n30,no,no\n41,no,no\n" * 12
    )
    main(["fit", str(file)])
    assert '"refund" alone gives the answer away' in capsys.readouterr().err
