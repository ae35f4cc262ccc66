from cartapp.session.intake.attempt import Attempt
from cartapp.session.intake.guesses import changes, column_kind, with_column_kind
from cartapp.session.intake.profile import preview
from cartapp.session.intake.questions import questions
from cartapp.session.intake.summary import notes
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
        (change,) = changes(answered.file, answered.look)
        assert (questions(answered), change.undone) == ([], ReadOptions())


def test_signs_that_pass_for_polish_letters_are_asked_about_and_real_words_are_not():
    attempt = opened("µg/m³;y\n1;a\n2;b\n".encode("cp1252"))
    (question,) = questions(attempt)
    answered = attempt.with_options(question.answers[1].options)
    assert (list(answered.choices.frame), questions(answered)) == (["µg/m³", "y"], [])
    assert questions(opened("płeć;y\n1;a\n2;b\n".encode("cp1250"))) == []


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
