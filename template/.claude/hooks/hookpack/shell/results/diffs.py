"""What a unified diff makes of the files that it names."""

from __future__ import annotations

from hookpack.shell.tree import UNKNOWN

from . import MOST_STEPS

NO_FILE = "/dev/null"


class Section:
    """One file's part of a diff. A hunk is the line at which it is expected, and its lines."""

    def __init__(self, old: str, new: str) -> None:
        self.old, self.new = (header[4:].partition("\t")[0].strip() for header in (old, new))
        self.hunks: list[tuple[int, list[str]]] = []

    def apply(self, text: str, *, reverse: bool) -> str:
        """UNKNOWN unless each hunk fits to the letter: programs differ in how loosely they search."""
        lines, output, done = text.removesuffix("\n").split("\n") if text else [], [], 0
        if len(lines) * len(self.hunks) > MOST_STEPS:
            return UNKNOWN
        for expected, rows in self.hunks:
            old, new = ([row[1:] for row in rows if row[:1] != sign] for sign in ("-+" if reverse else "+-"))
            starts = [at for at in range(done, len(lines)) if lines[at] in old[:1]] if old else [0]
            fits = [at for at in starts if lines[at : at + len(old)] == old]
            if not fits or (lines and not old):
                return UNKNOWN
            start = min((abs(at + 1 - expected), at) for at in fits)[1]
            output += lines[done:start] + new
            done = start + len(old)
        return "".join([f"{line}\n" for line in output + lines[done:]]) if self.hunks else UNKNOWN


def sections(diff: str) -> list[Section]:
    found: list[Section] = []
    lines = diff.rstrip("\n").split("\n")
    rows: list[str] = []  # of the hunk that is being read
    for line, following in zip(lines, [*lines[1:], ""]):
        if line.startswith("--- ") and following.startswith("+++ "):
            found.append(Section(line, following))
            rows = []
        elif line.startswith("@@ -") and found:
            number, rows = line[4:13].replace(",", " ").partition(" ")[0], []
            found[-1].hunks.append((int(number) if number.isdecimal() else 0, rows))
        elif line[:1] in " +-" and line != "-- ":
            rows.append(line)
        elif line[0] != "\\":
            rows = []
    return found
