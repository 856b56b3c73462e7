"""Clients' own files: transcripts, in formats that none of them promises to keep, and long outputs."""

from __future__ import annotations

import mmap
import os

from hookpack.system import fastjson, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .payload import Payload

OUTPUT_TAIL = 2**20


def saved_output(path: str) -> str:
    """The end of an output that was too long for the payload. A test runner sums up there."""
    if not os.path.isfile(path):
        return ""
    with open(path, "rb") as file:
        file.seek(max(0, os.path.getsize(path) - OUTPUT_TAIL))
        return ("... truncated ...\n" if file.tell() else "") + text.decode(file.read())


def latest_rows(path: str, word: str, tail: int = 2**62) -> Iterator[Payload]:
    """The rows that hold `word` within the last `tail` bytes, the newest first."""
    if not os.path.isfile(path) or not os.path.getsize(path):
        return
    with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        start = len(data)
        while (at := data.rfind(word.encode(), max(0, len(data) - tail), start)) >= 0:
            start = data.rfind(b"\n", 0, at) + 1
            data.seek(start)
            try:
                row = fastjson.loads(text.decode(data.readline()))
            except ValueError:
                continue  # it is still being written
            if isinstance(row, dict):
                yield row
