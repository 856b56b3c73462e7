"""Failures that the pack expects, and reports without a traceback."""


class PackError(Exception):
    """The message names the cause and, where there is one, the repair."""


class LimitError(PackError):
    """The input, or the time it takes, is past one of the bounds in `limits`."""
