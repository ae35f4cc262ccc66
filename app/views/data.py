"""The Data page."""


def show() -> None:
    raise NotImplementedError
