"""What a unified diff makes of the files that it names."""

from __future__ import annotations

import re

from hookpack.shell.tree import UNKNOWN

from . import MOST_STEPS

NO_FILE = "/dev/null"
HUNK = re.compile(r"@@ -(\d{1,9})")


class Section:
    """One file's part of a diff. A hunk is the line at which it is expected, its old lines and its new."""

    def __init__(self, old: str, new: str) -> None:
        self.old, self.new = (header[4:].partition("\t")[0].strip() for header in (old, new))
        self.hunks: list[tuple[int, list[str], list[str]]] = []

    def name(self, strip: int) -> str:
        return "/".join((self.new if self.old == NO_FILE else self.old).split("/")[strip:])

    def apply(self, text: str) -> str | None:
        """None if it removes the file. UNKNOWN unless each hunk fits to the letter: programs differ in their leeway."""
        if self.new == NO_FILE:
            return None
        lines = text.removesuffix("\n").split("\n") if text and self.old != NO_FILE else []
        if not self.hunks or UNKNOWN in "".join(lines) or len(lines) * len(self.hunks) > MOST_STEPS:
            return UNKNOWN
        output, done = [], 0
        for expected, old, new in self.hunks:
            start = min(_fits(lines, old, done), key=lambda at: abs(at + 1 - expected), default=-1)
            if start < 0:
                return UNKNOWN
            output += lines[done:start] + new
            done = start + len(old)
        return "".join([f"{line}\n" for line in output + lines[done:]])


def _fits(lines: list[str], old: list[str], start: int) -> list[int]:
    if not old:
        return [] if lines else [0]
    return [at for at in range(start, len(lines)) if lines[at] == old[0] and lines[at : at + len(old)] == old]


def sections(diff: str, *, reverse: bool, exact: bool) -> list[Section]:
    """Unless the diff is `exact`, they only name their files."""
    found: list[Section] = []
    lines = diff.rstrip("\n").split("\n")
    sides: dict[str, list[str]] = {}  # of the hunk that is being read, by the sign of the lines that each lacks
    for line, following in zip(lines, [*lines[1:], ""]):
        if line.startswith("--- ") and following.startswith("+++ "):
            found.append(Section(following, line) if reverse else Section(line, following))
            sides = {}
        elif (header := HUNK.match(line)) and found and exact:
            found[-1].hunks.append((int(header[1]), [], []))
            sides = dict(zip("-+" if reverse else "+-", found[-1].hunks[-1][1:]))
        elif line[:1] in " +-" and line != "-- ":
            for sign in sides.keys() - {line[:1]}:
                sides[sign].append(line[1:])
        elif line[0] != "\\":
            sides = {}
    return found
