from cartapp.session.intake.guesses import with_column_kind
from cartapp.session.intake.sheet import WRITTEN


def make_category(session, column):
    """As the Data page does."""
    attempt = session.attempt()
    options = attempt.options if attempt.file else WRITTEN
    session.adopt(attempt.with_options(with_column_kind(options, attempt.choices, column, "category")))
