import pytest

from cartapp.session.intake.attempt import Attempt
from cartapp.session.intake.guesses import changes, column_kind, with_column_kind
from cartapp.session.intake.profile import preview
from cartapp.session.intake.questions import questions
from cartapp.session.intake.sheet import Sheet
from cartapp.session.intake.summary import notes
from cartapp.session.snapshot import StoredTable, detached
from cartapp.session.workspace import OwnFile
from cartcore.reading import ReadOptions

AGES = b"age,grade,y\n23,01,a\n,,\n-999,02,b\n45,010,a\n3o,01,b\n31,02,b\n"
COUNTS = b"A,B,Class,Freq\nT,T,+,5\nF,T,-,20\nT,F,+,20\nF,F,-,5\n"


def opened(content):
    return Attempt.reading(OwnFile("t.csv", content))


def test_each_answer_ends_its_question_and_can_be_undone():
    attempt = opened(AGES)
    (question,) = questions(attempt)
    assert [answer.label for answer in question.answers] == ["Make it a blank", "Keep as it is"]
    for answer in question.answers:
        answered = attempt.with_options(answer.options)
        (change,) = changes(answered.file, answered.top)
        assert (questions(answered), change.undone) == ([], ReadOptions())


@pytest.mark.parametrize(
    ("content", "before", "after"),
    [
        (
            "Hours,Sleep,Pass\n"
            + "".join(f"{n},{5 + n % 3},{'yes' if n > 4 else 'no'}\n" for n in range(1, 11)),
            (("Sleep",), "Pass"),
            (("Hours", "Sleep"), "Pass"),
        ),
        (
            "".join(f"{1_000_025 + 977 * max(n, 1)},{n % 3},{'ab'[n % 2]}\n" for n in range(30)),
            (("column 1", "column 2"), "column 3"),
            (("column 2",), "column 3"),
        ),
        (
            "Age,Smoker,Disease,Count\n25,yes,no,12\n32,no,no,30\n47,yes,yes,21\n58,no,yes,7\n61,yes,yes,15\n",
            (("Age", "Smoker", "Disease"), "Count"),
            (("Age", "Smoker"), "Disease"),
        ),
    ],
    ids=["row numbers", "codes", "counts"],
)
def test_a_doubtful_role_is_asked_about(content, before, after):
    attempt = opened(content.encode())
    (question,) = questions(attempt)
    for answer, expected in zip(question.answers, (after, before), strict=True):
        answered = answer.applied(attempt)
        assert (answered.choices.features, answered.choices.target) == expected
        assert questions(answered) == []


def test_an_edited_table_does_not_claim_that_its_decimal_mark_was_set():
    original = opened(b"x;y\n1,5;a\n2,5;b\n")
    edited = Attempt.typed("t.csv", Sheet.of(original.choices), original)
    assert (edited.choices.frame["x"].tolist(), list(changes(edited.file, edited.top))) == ([1.5, 2.5], [])


def test_work_kept_when_the_file_was_guessed_to_be_western_opens_as_it_was():
    file = OwnFile("t.csv", "cost (£),n,y\n1,5,a\n2,7,b\n".encode("cp1252"))
    before = Attempt.reading(file).with_options(ReadOptions("cp1252")).choices.with_target("cost (£)")
    assert StoredTable(file, detached(before)).opened([]).choices.target == "cost (£)"


def test_a_chosen_target_of_codes_is_offered_as_written():
    attempt = Attempt.of(opened(AGES).choices.retargeted("grade"))
    choices = attempt.with_options(questions(attempt)[-1].answers[0].options).choices
    assert choices.dataset().classes == ("01", "010", "02")


def test_the_preview_numbers_its_rows_as_the_notes_do():
    attempt = opened(AGES)
    assert any('"3o" in row 5' in note for note in notes(attempt.choices))
    shown = preview(attempt.choices.frame, attempt.table.rows)
    assert shown.index[shown["age"].isna()].tolist() == [5]


def test_a_column_of_counts_can_become_a_number_and_counts_again():
    attempt = opened(COUNTS)
    for kind, rows, features in (("number", 4, ("A", "B", "Freq")), ("counts", 50, ("A", "B"))):
        attempt = attempt.with_options(with_column_kind(attempt.options, attempt.choices, "Freq", kind))
        choices = attempt.choices
        assert (column_kind(choices, "Freq"), len(choices.dataset()), choices.features) == (
            kind,
            rows,
            features,
        )
