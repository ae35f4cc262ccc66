"""The Prune page."""


def show() -> None:
    raise NotImplementedError
