"""Errors whose messages are written for the user: what is wrong, and what to do."""


class CartError(ValueError):
    """Bad input of any kind."""


class ReadError(CartError):
    """A file that cannot be read as a table."""


class DataError(CartError):
    """A table that cannot be used to grow or apply a tree."""


class SettingsError(CartError):
    """A setting outside its range, or one that does not suit the task."""


class RuleError(CartError):
    """A split that cannot be understood or does not divide the rows."""


class LimitError(CartError):
    """Input past one of the limits in `cartcore.limits`."""
