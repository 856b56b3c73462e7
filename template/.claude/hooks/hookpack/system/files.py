"""Files that other hooks read and write at the same moment."""

from __future__ import annotations

import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    T = TypeVar("T")

WINDOWS = sys.platform == "win32"
FLAGS = os.O_RDWR | os.O_APPEND | os.O_CREAT | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
LOCKED_BYTE = 2**31 - 2  # far past the content, since a lock on Windows also keeps readers out
PAUSE_SECONDS = 0.002
PATIENT_SECONDS = 2


def lock(descriptor: int) -> None:
    """Wait to be the file's only holder. The lock ends when the file is closed, or its process dies."""
    if sys.platform == "win32":
        import msvcrt

        os.lseek(descriptor, LOCKED_BYTE, os.SEEK_SET)
        while True:
            try:
                msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)  # its own waiting is in whole seconds
                return
            except OSError as error:
                if error.errno and not isinstance(error, PermissionError):  # Wine sets no errno
                    raise
                time.sleep(PAUSE_SECONDS)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX)


def patiently(step: Callable[[], T]) -> T:
    """Windows refuses to rename or remove a file for as long as any process has it open, and to open it meanwhile."""
    end = time.monotonic() + PATIENT_SECONDS
    while WINDOWS and time.monotonic() < end:
        try:
            return step()
        except PermissionError:
            time.sleep(PAUSE_SECONDS)
    return step()


def append(path: str, data: bytes) -> None:
    """One write, so that lines from parallel hooks never mix. A line never continues one that a crash tore."""
    descriptor = patiently(lambda: os.open(path, FLAGS, 0o666))
    try:
        if WINDOWS:  # there an append is a seek and then a write
            lock(descriptor)
        if data.endswith(b"\n") and os.fstat(descriptor).st_size:
            os.lseek(descriptor, -1, os.SEEK_END)
            data = data if os.read(descriptor, 1) == b"\n" else b"\n" + data
        if os.write(descriptor, data) < len(data):
            raise OSError(f"the disk took only part of what was written to {path}")
    finally:
        os.close(descriptor)


def replace(path: str, data: bytes) -> None:
    """A reader sees the old content or the new, whole."""
    draft = f"{path}.{os.getpid()}"
    with open(draft, "wb") as file:
        file.write(data)
    patiently(lambda: os.replace(draft, path))


def link_folder(link: str, target: str) -> None:
    if sys.platform == "win32":  # where a symlink takes a privilege
        import _winapi

        _winapi.CreateJunction(target, link)
    else:
        os.symlink(target, link)


def remove(path: str) -> None:
    patiently(lambda: os.remove(path))
