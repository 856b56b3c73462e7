"""The pack's own files: only their owner may read them, and other hooks use them at the same moment."""

from __future__ import annotations

import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from io import FileIO
    from typing import TypeVar

    T = TypeVar("T")

WINDOWS = sys.platform == "win32"
FLAGS = os.O_RDWR | os.O_APPEND | os.O_CREAT | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
LOCKED_BYTE = 2**31 - 2  # far past the content, since a lock on Windows also keeps readers out
PAUSE_SECONDS = 0.002
PATIENT_SECONDS = 2


def locked(path: str) -> FileIO:
    """Wait to be the file's only holder. The lock ends when the file is closed, or its process dies."""
    file = open(path, "ab", buffering=0, opener=private)  # noqa: SIM115
    lock(file.fileno())
    return file


def lock(descriptor: int) -> None:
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


def name_for(identifier: str) -> str:
    """A client's id, fit to be a file's name."""
    return "".join(char if char.isalnum() or char == "-" else "_" for char in identifier[-100:])


def private(path: str, flags: int) -> int:
    """An `opener` for `open`, which makes the file if there is none."""
    return os.open(path, flags | os.O_CREAT, 0o600)


def make_folder(path: str) -> str:
    """With its parents. One that others may enter, as earlier versions left it, is closed with all that it holds."""
    try:
        if os.lstat(path).st_mode & 0o077 and not WINDOWS:
            _close(path)
    except FileNotFoundError:
        if not os.path.isdir(os.path.dirname(path)):
            make_folder(os.path.dirname(path))
        os.makedirs(path, 0o700, exist_ok=True)
    return path


def _close(path: str) -> None:
    if os.path.islink(path):
        return  # what it points at is not the pack's
    try:
        for name in os.listdir(path) if os.path.isdir(path) else ():
            _close(os.path.join(path, name))
        os.chmod(path, os.stat(path).st_mode & 0o700)
    except OSError:
        return  # it is another user's, or has just gone


def append(path: str, data: bytes) -> None:
    """One write, so that lines from parallel hooks never mix. A line never continues one that a crash tore."""
    descriptor = patiently(lambda: private(path, FLAGS))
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
    with open(draft, "wb", opener=private) as file:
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
