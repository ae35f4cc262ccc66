"""What goes through the editor comes out as it was, but for the edit."""

from dataclasses import replace

import pytest

import cartcore as cc
from cartapp.session.intake.attempt import Attempt
from cartapp.session.intake.sheet import Sheet
from cartapp.session.state import Session
from cartapp.session.workspace import Choices, OwnFile

ARFF = b"@relation r\n@attribute region {1,2,3}\n@attribute size numeric\n@attribute class %s\n@data\n"
ARFF += b"".join(b"%d,%d,%d\n" % (1 + n % 3, n * n % 31, (2, 5, 9)[n % 5 % 3]) for n in range(30))
COUNTED = b"Sex,Smoker,Ill,Count\n" + b"".join(
    b"%s,%s,%s,%d\n" % (b"mf"[n % 2 :][:1], b"ab"[n // 2 % 2 :][:1], b"yn"[n // 4 :][:1], 9 + n)
    for n in range(8)
)


def through_editor(choices, names=None, origins=None, cell=None):
    """`cell` replaces the last cell of the first row."""
    sheet = Sheet.of(choices)
    first = (*sheet.rows[0][:-1], sheet.rows[0][-1] if cell is None else cell)
    changed = Sheet(names or sheet.names, (first, *sheet.rows[1:]), origins or sheet.names)
    return Attempt.typed("t", changed, Attempt.of(choices))


def opened(content):
    return Attempt.reading(OwnFile("t", content)).choices


@pytest.mark.parametrize(("declared", "task"), [(b"{2,5,9}", "classification"), (b"numeric", "regression")])
def test_what_a_file_declared_outlives_two_edits(declared, task):
    choices = opened(ARFF % declared)
    kinds = choices.source.table.kinds
    for cell in ("5", "9"):
        choices = through_editor(choices, cell=cell).choices
        assert (choices.source.table.kinds, choices.task) == (kinds, task)
    assert kinds["region"] == "category"


def test_a_renamed_column_keeps_its_role_and_its_kind():
    before = replace(opened(ARFF % b"{2,5,9}").retargeted("region"), features=("class",))
    after = through_editor(before, names=("zone", "region", "grade")).choices
    assert (after.target, after.task, after.features) == ("zone", "classification", ("grade",))
    assert after.source.table.kinds == {"zone": "category", "region": "number", "grade": "category"}


def test_an_examples_renamed_target_is_still_the_target():
    before = Choices.of_example("iris").retargeted("sepal_width")
    after = through_editor(before, names=("a", "b", "c", "d", "e")).choices
    assert (after.target, after.features) == ("b", ("a", "c", "d", "e"))


def test_counts_stay_counts_when_renamed_and_a_blank_one_is_refused():
    before = opened(COUNTED)
    after = through_editor(before, names=("Sex", "Smoker", "Ill", "People")).choices
    assert (len(after.dataset()), after.features) == (100, before.features)
    assert '"Count" is blank in row 1' in through_editor(before, cell="").problem


def test_a_column_that_replaces_the_counts_is_not_taken_for_them():
    names = ("Sex", "Smoker", "Ill", "Age")
    after = through_editor(opened(COUNTED), names, origins=(*names[:3], ""))
    assert (len(after.choices.dataset()), after.options.counts) == (8, None)


def edited(content, **options):
    original = Attempt.reading(OwnFile("t.csv", content, cc.ReadOptions(**options)))
    sheet = Sheet.of(original.choices)
    changed = replace(sheet, rows=((*sheet.rows[0][:-1], "maybe"), *sheet.rows[1:]))
    return original, sheet, Attempt.typed("t", changed, original)


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (b"dose;density;ok\n0,5;1,234;yes\n1,5;2,345;no\n", {"kinds": {"dose": "category"}}),
        (b"dose;income;ok\n0,5;1.200;yes\n1,5;45.000;no\n", {}),
        (b"mass,land,ok\n1.250 kg,NA,yes\n2.5 kg,UK,no\n", {"blank_words": frozenset()}),
        (b"day,share,ok\n01/02/2024,5%,yes\n03/02/2024,80%,no\n", {"day_first": False}),
    ],
)
def test_editing_one_cell_keeps_the_values_of_the_others(content, options):
    original, _, after = edited(content, **options)
    assert after.choices.frame.iloc[:, :-1].equals(original.choices.frame.iloc[:, :-1])


def test_the_editor_shows_a_stray_cell_as_written_and_its_warning_stays():
    rows = b"".join(b"%d,%s\n" % (n * n, b"ab"[n % 2 :][:1]) for n in range(20))
    _, sheet, after = edited(b"x,y\n" + rows + b"8o,a\n", drop_rows=frozenset({2}))
    assert sheet.rows[-1] == ("8o", "a")
    assert list(after.table.strays["x"]) == ["8o"]


def test_a_small_table_gets_the_same_whole_tree_whether_it_is_pasted_or_typed():
    cells = [["x", "y"], *([str(n * n), "ab"[n % 2]] for n in range(10))]
    pasted = Attempt.reading(OwnFile("Pasted", "\n".join(map("\t".join, cells)).encode())).choices
    typed = Attempt.typed("Typed", Sheet.of_cells(cells), None).choices
    assert pasted.settings == typed.settings == cc.Settings()
    assert len(Session(pasted).growth().trace.tree.leaves) == 10
