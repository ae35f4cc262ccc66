"""Errors whose messages are written for the user: what is wrong, and what to do."""


class CartError(ValueError):
    """This stands for bad input of any kind."""


class ReadError(CartError):
    """This is a file that cannot be read as a table."""


class DataError(CartError):
    """This is a table that cannot be used to grow or apply a tree."""


class SettingsError(CartError):
    """This is a setting outside its range, or one that does not suit the task."""


class RuleError(CartError):
    """This is a split that cannot be understood or does not divide the rows."""


class LimitError(CartError):
    """This is input past one of the limits in `cartcore.limits`."""
