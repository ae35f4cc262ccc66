"""Guided lessons. The words are in `content/`; `script` describes those files, and `story` plays them."""
