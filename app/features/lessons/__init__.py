"""The Lessons page. `script` describes the lesson files, and `story` plays them."""
