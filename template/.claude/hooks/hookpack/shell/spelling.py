"""Paths and programs' names in this system's terms, be they spelt as on Windows or not."""

from __future__ import annotations

import os

from .tree import UNKNOWN

MOUNTS = ("/cygdrive/", "/mnt/", "/")  # where Cygwin, WSL and Git Bash show the drives
# Homebrew and the BSDs install GNU's tools with a `g` before the name. `gsed` stays, since its dialect differs.
GNU_TOOLS = (
    "rm unlink shred mv cp install ln tee truncate dd touch mkdir chmod echo printf cat pwd basename dirname "
    "realpath readlink mktemp ls head tail sort uniq tr wc cut env nice nohup stdbuf time timeout find xargs grep "
    "awk ed tar patch"
)
PLAIN_NAMES = {f"g{name}": name for name in GNU_TOOLS.split()}


def path(name: str, cwd: str) -> str:
    """With forward slashes. Elsewhere than on Windows, a name that really holds a backslash keeps it."""
    if os.sep == "/":
        if ("\\" not in name and name[1:3] != ":/") or os.path.lexists(os.path.join(cwd, name)):
            return name
        name = name.replace("\\", "/")
        return f"/mnt/{name[0].lower()}{name[2:]}" if name[1:3] == ":/" else name
    name = name.replace("\\", "/")
    for mount in MOUNTS:
        drive, _, rest = name.removeprefix(mount).partition("/")
        if name.startswith(mount) and len(drive) == 1 and drive.isalpha():
            return f"{drive.upper()}:/{rest}"
    return name


def entered(cwd: str, folder: str) -> str:
    """Where `cd` leads; "" if that cannot be known."""
    if UNKNOWN in folder or len(folder) > 4096:
        return ""
    folder = path(folder, cwd)
    return os.path.normpath(os.path.join(cwd, folder)) if cwd or os.path.isabs(folder) else ""


def join(folder: str, name: str) -> str:
    return os.path.join(folder, name).replace(os.sep, "/")


def relative(name: str, folder: str) -> str:
    same_drive = os.path.splitdrive(name)[0].lower() == os.path.splitdrive(folder)[0].lower()
    return (os.path.relpath(name, folder) if same_drive else name).replace(os.sep, "/")


def program(word: str) -> str:
    name = word.rpartition("/")[2].rpartition("\\")[2]
    name = name[:-4].lower() if name.lower().endswith((".exe", ".cmd")) else name
    return PLAIN_NAMES.get(name, name)
