import re
from pathlib import Path

import streamlit

import cartapp


def test_streamlit_still_has_the_markup_that_the_styles_name():
    sheet = "".join(path.read_text("utf-8") for path in Path(cartapp.__file__).parent.glob("**/*.css"))
    scripts = "".join(
        path.read_text("utf-8") for path in Path(streamlit.__file__).parent.glob("static/**/*.js")
    )
    names = set(re.findall(r'data-testid="([^"]+)"', sheet))
    assert names
    assert not {name for name in names if name not in scripts}
