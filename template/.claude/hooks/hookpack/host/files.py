"""Writing files that other hooks read and write at the same moment."""

from __future__ import annotations

import os


def append(path: str, data: bytes) -> None:
    """One write, so that lines from parallel hooks never mix. A line never continues one that a crash tore."""
    descriptor = os.open(path, os.O_RDWR | os.O_APPEND | os.O_CREAT | getattr(os, "O_NONBLOCK", 0), 0o666)
    try:
        if data.endswith(b"\n") and os.fstat(descriptor).st_size:
            os.lseek(descriptor, -1, os.SEEK_END)
            data = data if os.read(descriptor, 1) == b"\n" else b"\n" + data
        os.write(descriptor, data)
    finally:
        os.close(descriptor)


def replace(path: str, data: bytes) -> None:
    """A reader sees the old content or the new, whole."""
    draft = f"{path}.{os.getpid()}"
    with open(draft, "wb") as file:
        file.write(data)
    os.replace(draft, path)
