"""Tests as runners name them, and when two names mean the same.

A place is `/tests/a.py` from the repository's top, `tests/a.py` where only the end of the path is known, or "".
One that ends in `/` is the files of a folder, and one that ends in `/**` is all below it.
"""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    Test = tuple[str, tuple[str, ...]]  # a place, and the names from the outermost suite to the test


def anchor(path: str, root: str) -> str:
    """The place of an absolute path, or "" outside `root`."""
    inner = os.path.normpath(path)
    if inner != root and not inner.startswith(root + os.sep):
        return ""
    return inner[len(root) :].replace(os.sep, "/") + ("/" if path.endswith("/") else "")


def folders(label: str, lines: list[str], cwd: str) -> list[str]:
    """Where a task may have run, the likeliest first: pnpm, Vitest and pytest say so."""
    banners = [line for line in lines[:30] if line.startswith(("> ", " RUN  v", "rootdir: "))]
    named = [line.rpartition(" ")[2] for line in reversed(banners)]
    return [*filter(os.path.isabs, named), *([os.path.join(cwd, label.partition(" ")[0])] if label else []), cwd]


def locate(printed: str, folders: list[str], root: str) -> str:
    """The place of a file or Go package that a runner printed, given the folders that it may have meant."""
    if printed.endswith("/"):
        return _package(printed, folders[-1], root)
    for folder in folders if printed else ():
        if os.path.isfile(os.path.join(folder, printed)) and (place := anchor(os.path.join(folder, printed), root)):
            return place
    return anchor(printed, root) or printed.replace("\\", "/").lstrip("./")


def _package(name: str, folder: str, root: str) -> str:
    while anchor(f"{folder}/", root):
        if os.path.isfile(f"{folder}/go.mod"):
            with open(f"{folder}/go.mod", encoding="utf-8", errors="replace") as file:
                module = "".join(file.read(4000).partition("module ")[2].split()[:1]).strip('"') + "/"
            return anchor(f"{folder}/{name[len(module) :]}", root) if name.startswith(module) else name
        folder = os.path.dirname(folder)
    return name


def holds(outer: str, inner: str) -> bool:
    """Whether what lies at `inner` may lie in `outer`."""
    if not outer or not inner:
        return True
    if outer.endswith("/**"):
        return inner.startswith(outer[:-2]) or inner[0] != "/"
    if outer.endswith("/") or inner.endswith("/"):
        outer, inner = outer[: outer.rfind("/") + 1], inner[: inner.rfind("/") + 1]
    short, long = sorted((outer.lstrip("/"), inner.lstrip("/")), key=len)
    return short == long or (bool(short) and outer[:1] + inner[:1] != "//" and long.endswith(f"/{short}"))


def letters(name: str) -> str:
    """Runners respell names: Go puts `_` for a space, and a source may have quotes or escapes."""
    return "".join(filter(str.isalnum, name.lower())) or name


def has_in_order(text: str, pieces: list[str]) -> bool:
    for piece in pieces:
        _, found, text = text.partition(piece)
        if not found:
            return False
    return True


def _is_same(first: str, second: str) -> bool:
    """A title such as `adds %d to $name` stands for all that it is filled in to."""
    for title, filled in ((first, second), (second, first)):
        if "%" in title or "$" in title or "{" in title:
            fixed = [letters(word) for word in title.split() if word.isalnum()]
            if fixed and has_in_order(letters(filled), fixed):
                return True
    return letters(first) == letters(second)


def within(part: tuple[str, ...], whole: tuple[str, ...]) -> bool:
    """Whether `part` is a stretch of `whole`: a suite of it, or the test with fewer of its suites."""
    return any(all(map(_is_same, part, whole[at:])) for at in range(len(whole) - len(part) + 1))


def overlap(first: Test, second: Test) -> bool:
    """Whether the two may be one test, or one hold the other."""
    (place, names), (other_place, others) = first, second
    if not holds(place, other_place):
        return False
    # One may start at a module that the other leaves out, while the other goes on to a case.
    return not (names and others) or any(
        all(map(_is_same, outer[at:], inner))
        for outer, inner in ((names, others), (others, names))
        for at in range(len(outer))
    )


def shown(test: Test) -> str:
    place, names = test
    return "::".join(filter(None, (place.strip("/"), *names))).replace("::[", "[")
