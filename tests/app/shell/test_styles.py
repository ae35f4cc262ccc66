import re
from pathlib import Path

import streamlit

import cartapp

APP = Path(cartapp.__file__).parent
OURS = {"player"}
# Test ids, the other test attributes, classes such as .stDataFrame, and the key of the stored theme.
BORROWED = r"""data-testid=["']?([\w-]+)|(data-test-[\w-]+)|\.(st[A-Z][\w-]*)(?![\w(-])|`(st[A-Z]\w+)-"""


def text_of(folder, *patterns):
    return "".join(path.read_text("utf-8") for pattern in patterns for path in folder.glob(pattern))


def test_streamlit_still_has_the_names_that_the_styles_and_scripts_borrow():
    borrowed = {"".join(groups) for groups in re.findall(BORROWED, text_of(APP, "**/*.css", "**/*.js"))}
    theirs = text_of(Path(streamlit.__file__).parent, "static/**/*.js")
    # Whole names, so that stMain is not found in stMainMenu.
    names = set(re.findall(r"(?<![\w-])(?:st[A-Z]|data-test-|Input)[\w-]*\w", theirs))
    assert {"stMain", "stDialog", "stActiveTheme", "data-test-connection-state"} <= borrowed
    assert borrowed - OURS - names == set()


def test_no_module_imports_streamlits_private_parts():
    """widgets/streamlit_internals.py loads them only when it needs them."""
    private = re.compile(r"streamlit\.runtime|from streamlit import .*(runtime|net_util)")
    assert [path.name for path in APP.glob("**/*.py") if private.search(path.read_text("utf-8"))] == []
