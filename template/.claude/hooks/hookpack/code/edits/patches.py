"""The patch format of Codex and OpenCode, as changes."""

from __future__ import annotations

from hookpack.code import edits
from hookpack.model import Change
from hookpack.system import text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookpack.system.workspace import Place, Workspace

HEADERS = ("*** Add File:", "*** Update File:", "*** Delete File:")
MOVE, END_OF_FILE, END = "*** Move to:", "*** End of File", "*** End Patch"
_ASCII = str.maketrans("\u2018\u2019\u201c\u201d\u2010\u2011\u2012\u2013\u2014\u2212\u00a0", "''\"\"------ ")
LOOSENESS: tuple[Callable[[str], str], ...] = (str, str.rstrip, str.strip, lambda line: line.translate(_ASCII).strip())


def _sections(patch: str) -> list[tuple[str, str, list[str]]]:
    sections: list[tuple[str, str, list[str]]] = []
    for line in text.normalise(patch).split("\n"):
        header = next((header for header in HEADERS if line.lstrip().startswith(header)), "")
        if header:
            sections.append((header, line.strip()[len(header) :].strip(), []))
        elif line.strip() == END:
            break
        elif sections:
            sections[-1][2].append(line)
    return sections


class Hunk:
    def __init__(self, anchor: str = "") -> None:
        self.anchor = anchor
        self.old: list[str] = []
        self.new: list[str] = []
        self.at_end = False


def _hunks(lines: list[str]) -> list[Hunk]:
    hunks = [Hunk()]
    for line in lines:
        if line.startswith("@@"):
            hunks.append(Hunk(line[2:].strip()))
        elif line.strip() == END_OF_FILE:
            hunks[-1].at_end = True
        else:
            hunks[-1].old += [] if line[:1] == "+" else [line[1:]]
            hunks[-1].new += [] if line[:1] == "-" else [line[1:]]
    return [hunk for hunk in hunks if hunk.anchor or hunk.old or hunk.new]


class Lines:
    """A file's lines, searched as the clients do: exactly at first, then ever more loosely."""

    def __init__(self, source: str) -> None:
        self.lines = source.removesuffix("\n").split("\n") if source else []
        self._forms: dict[int, list[str]] = {}

    def seek(self, wanted: list[str], start: int, *, at_end: bool = False) -> int:
        for level, loosen in enumerate(LOOSENESS):
            if level not in self._forms:
                self._forms[level] = [loosen(line) for line in self.lines]
            have, want = self._forms[level], [loosen(line) for line in wanted]
            if at_end and have[-len(want) :] == want:
                return len(have) - len(want)
            for at in range(start, len(have) - len(want) + 1):
                if have[at] == want[0] and have[at : at + len(want)] == want:
                    return at
        return -1


def _updated(source: str, hunks: list[Hunk]) -> str | None:
    """The patched text; None if a hunk is not found."""
    file, result, tail, done, at = Lines(source), [], [], 0, 0
    for hunk in hunks:
        old, new = hunk.old, hunk.new
        at = max(at, file.seek([hunk.anchor], at) + 1) if hunk.anchor else at
        if not old:
            tail += new
            continue
        found = file.seek(old, at, at_end=hunk.at_end)
        if found < 0 and len(old) > 1 and not old[-1]:
            old, new = old[:-1], new[:-1] if new[-1:] == [""] else new
            found = file.seek(old, at, at_end=hunk.at_end)
        if found < done:
            return None
        result += file.lines[done:found] + new
        done = at = found + len(old)
    return "".join([f"{line}\n" for line in result + file.lines[done:] + tail])


def _update(place: Place, target: Place, hunks: list[Hunk], previous: Change | None) -> Change:
    fragments = ["\n".join([line for hunk in hunks for line in getattr(hunk, name)]) for name in ("old", "new")]
    before, after = edits.sides(place, previous, lambda source: _updated(source, hunks), fragments)
    return Change(
        target, None if previous and previous.added else before, after, previous.source if previous else place
    )


def changes(patch: str, cwd: str, workspace: Workspace) -> list[Change]:
    made: dict[str, Change] = {}
    for header, path, lines in _sections(patch.replace("\0", "")):
        place = edits.locate(workspace, path, cwd)
        previous = made.pop(place.path, None)
        if "Update" not in header:
            content = "".join([f"{line[1:]}\n" for line in lines if line[:1] == "+"]) if "Add" in header else None
            made[place.path] = edits.write(place, content)
            continue
        moves = "".join(lines[:1]).lstrip().startswith(MOVE)
        target = edits.locate(workspace, lines.pop(0).strip()[len(MOVE) :].strip(), cwd) if moves else place
        if target.path != place.path and not edits.write(target, None).added:
            made[f"replaced {target.path}"] = edits.write(target, None)
        made[target.path] = _update(place, target if target.path != place.path else place, _hunks(lines), previous)
    return list(made.values())
