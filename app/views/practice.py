"""The Practice page."""


def show() -> None:
    raise NotImplementedError
