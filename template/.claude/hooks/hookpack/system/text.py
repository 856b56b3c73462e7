"""Text as the guards see it: no BOM, and LF line ends."""

from __future__ import annotations

import os

from . import limits
from .errors import LimitError


def normalise(text: str) -> str:
    text = text.removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def decode(data: bytes) -> str:
    wide = data.startswith((b"\xff\xfe", b"\xfe\xff"))  # as Windows PowerShell saves a file
    return normalise(data.decode("utf-16" if wide else "utf-8", "replace"))


def printable(line: str) -> str:
    """For a terminal: control characters in users' text are shown, not obeyed."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)


def require_size(name: str, size: int) -> None:
    if size > limits.FILE_BYTES:
        raise LimitError(
            f"{name} is larger than {limits.FILE_BYTES // 2**20} MiB, the most that the guards read. "
            "Split it, or ask the user to add it to unguarded_globs."
        )


def read(path: str) -> str | None:
    """The text of a regular file, or None if there is none."""
    if not os.path.isfile(path):
        return None
    require_size(path, os.path.getsize(path))
    with open(path, "rb") as file:
        return decode(file.read())
