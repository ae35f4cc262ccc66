"""The Lessons page."""


def show() -> None:
    raise NotImplementedError
