"""The Predict page."""


def show() -> None:
    raise NotImplementedError
