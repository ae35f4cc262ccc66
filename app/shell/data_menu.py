"""The header's menu for the dataset, the target, the task and the features."""

from dataclasses import replace

import streamlit as st

from cartcore.catalog import EXAMPLES, AnyRecipe
from cartcore.generators import NOISE_RANGE, SEED_RANGE, SIZE_RANGE
from cartcore.homework.dealer import SPLITS_RANGE
from cartcore.targets import cut_text

from ..display.markup import shortened
from ..session.drawing import open_board
from ..session.intake.attempt import Attempt
from ..session.intake.profile import verdict
from ..session.links import COPY, DRAW, OWN_DATA, POINTS
from ..session.points import DRAWING, Board
from ..session.state import Session
from ..session.stored import holds_work
from ..session.workspace import Choices
from ..widgets.binding import bound
from ..widgets.common import literal
from ..widgets.table_controls import page_link, target_and_task, uploader

MOST_COLUMNS_IN_MENU = 60


def data_menu(session: Session, page: str) -> None:
    choices = session.choices
    title = DRAWING if session.is_drawing else shortened(choices.title, 24)
    has_roles = not (choices.target_is_guess or session.is_drawing)
    if has_roles:
        title += f": predict {cut_text(shortened(choices.target, 16), choices.cut)}"
    # A new key closes the menu, so that it covers neither another page nor the questions about a new file.
    own = session.snapshot().tables.get(OWN_DATA)
    key = f"data-menu-{page}-{hash(own.file.content) if own else 0}"
    with st.container(key="data-menu", width="content"), st.popover(literal(title), key=key):
        _dataset(session)
        if choices.recipe and not session.is_drawing:
            _recipe(session, choices.recipe)
        if has_roles:
            with st.container(horizontal=True):
                target_and_task(choices, "menu", lambda change: _aim(session, change(session.choices)))
            _features(session)
        uploader(session, "menu")
        if session.pending:
            _waiting(session.pending, page)
        if _holds_a_table(session):
            _forget(session)


def _aim(session: Session, choices: Choices) -> None:
    """A target that gives no tree is refused, so the tree on screen stays."""
    if problem := verdict(choices).problem:
        session.warnings.append(f"Nothing was changed. {problem}")
    else:
        session.choose(choices)


def _dataset(session: Session) -> None:
    current = session.data_name
    titles = {OWN_DATA: f"Yours: {session.own.title}"} if session.own else {}
    titles |= {name: session.tables[name].title for name in (COPY, POINTS) if name in session.tables}
    titles[DRAW] = "Draw your own"
    titles |= {name: f"{example.title} ({name})" for name, example in EXAMPLES.items()}

    def choose(name: str) -> None:
        if name == DRAW:
            open_board(session, Board.empty())
        else:
            session.choose(session.tables.get(name) or Choices.of_example(name))

    st.selectbox("Dataset", list(titles), format_func=titles.__getitem__, **bound("dataset", current, choose))
    if (example := session.choices.example) and not session.is_drawing:
        st.caption(f"**{literal(example.teaches)}** {literal(example.credit)}")


def _holds_a_table(session: Session) -> bool:
    steps = session.history.past + session.history.undone
    snapshots = [session.snapshot(), *(step.snapshot for step in steps)]
    return any(holds_work(each) for each in snapshots)


def _forget(session: Session) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        risk = session.packer.risk_to(session.snapshot(), session.history)
        st.caption(literal(risk) if risk else "This tab keeps your work until you close it.")
        with st.popover("Forget my table"):
            what = "your table and your lecture" if session.lecture else "your table"
            st.caption(f"This removes {what} from this tab and from the server. It cannot be undone.")
            st.button("Forget it", type="primary", on_click=session.forget)


def _recipe(session: Session, recipe: AnyRecipe) -> None:
    known = (
        ("size", "Rows", SIZE_RANGE, 20, "How many rows to make."),
        ("noise", "Noise", NOISE_RANGE, 0.05, "How far the rows stray from the pattern."),
        ("splits", "Splits", SPLITS_RANGE, 1, "How many splits the tree has."),
        ("seed", "Seed", SEED_RANGE, 1, "The same seed always gives the same rows."),
    )
    fields = [each for each in known if hasattr(recipe, each[0])]
    columns = st.columns(len(fields))
    for column, (name, label, (least, most), step, meaning) in zip(columns, fields, strict=True):

        def apply(value: float, name: str = name) -> None:
            session.change(recipe=replace(recipe, **{name: round(value, 6)}))  # type: ignore[arg-type]

        column.number_input(
            label, least, most, step=step, help=meaning, **bound(name, getattr(recipe, name), apply)
        )


def _features(session: Session) -> None:
    choices = session.choices
    columns = list(choices.frame.columns)
    if len(columns) > MOST_COLUMNS_IN_MENU:
        page_link("Data", f"Choose among the {len(columns) - 1:,} features on the Data page")
        return

    def set_features(chosen: list[str]) -> None:
        session.change(features=tuple(name for name in columns if name in chosen))

    st.multiselect(
        "Features",
        [name for name in columns if name != choices.target],
        help="The columns that a split may ask about. A tie goes to the earlier column of the table.",
        **bound("menu-features", list(choices.features), set_features),
    )


def _waiting(attempt: Attempt, page: str) -> None:
    name = shortened(attempt.file.name, 40) if attempt.file else "The table"
    st.error(f"{literal(name)} is not in use yet. {literal(attempt.problem)}")
    if page != "Data":
        page_link("Data", "Change how it is read on the Data page")
