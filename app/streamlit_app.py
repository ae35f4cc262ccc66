"""The entry script: `cartstep` runs it, and so can `streamlit run app/streamlit_app.py` in a plain clone."""

import importlib.util
import sys
from pathlib import Path

if "cartapp" not in sys.modules:
    # In a plain clone nothing is installed, and this folder is not yet known by its package's name.
    folder = Path(__file__).parent
    sys.path.append(str(folder.parent))
    spec = importlib.util.spec_from_file_location("cartapp", folder / "__init__.py")
    assert spec is not None
    sys.modules["cartapp"] = importlib.util.module_from_spec(spec)

importlib.import_module("cartapp.shell.pages").run()
