"""Failures that the pack expects, and reports without a traceback."""


class PackError(Exception):
    """The message names the cause and, where there is one, the repair."""


class LimitError(PackError):
    """The input is past one of the bounds in `limits`."""


class OutOfTime(PackError):
    """No LimitError: that one is caught for each file, and the alarm rings only once."""
