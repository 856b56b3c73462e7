"""The text that an edit by sed or a patch leaves. Each reader gives up where it may be wrong."""

MOST_STEPS = 2_000_000  # a text's lines, times the commands or hunks that are tried on them


class UnsureError(Exception):
    """The program would be refused, or its versions differ on it, or it is more than is known here."""


def require(condition: object) -> None:
    if not condition:
        raise UnsureError
