"""Edits by tools that forgive wrong indentation and typos in the old text, and indent the new text to fit."""

from __future__ import annotations

from hookpack.code import edits
from hookpack.model import Change
from hookpack.system import text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.system.workspace import Place

LIKENESS = 0.8  # below what any of the tools accepts
SEARCH_WORK = 4e8  # lines times the old text's length squared, past which Gemini CLI forgives no typo either


def edit(place: Place, old: str, new: str, *, everywhere: bool, previous: Change | None = None) -> Change:
    if not old:
        return edits.write(place, new)
    made: list[Change] = []

    def change() -> Change:  # lazily, since a file that no guard asks about is not read
        if not made:
            source = (previous.after if previous else text.read(place.path)) or ""
            fitted = _fit(source, text.normalise(old), text.normalise(new))
            made.append(edits.edit(place, *fitted, everywhere=everywhere, previous=previous))
        return made[0]

    return Change(place, lambda: change().before, lambda: change().after)


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _fit(source: str, old: str, new: str) -> tuple[str, str]:
    """The lines that `old` stands for, and `new` at their depth."""
    if old in source:
        return old, new
    lines, wanted = source.split("\n"), old.removesuffix("\n").split("\n")
    at = _find(["".join(line.split()) for line in lines], ["".join(line.split()) for line in wanted])
    if at is None:
        return old, new
    given = new.removesuffix("\n").split("\n")
    depth, offset = indent_of(lines[at]), indent_of(given[0])
    moved = [depth + line.removeprefix(offset) if line.strip() else "" for line in given]
    return "\n".join(lines[at : at + len(wanted)]), "\n".join(moved)


def _find(lines: list[str], wanted: list[str]) -> int | None:
    starts, goal = range(len(lines) - len(wanted) + 1), "\n".join(wanted)
    same = next((at for at in starts if lines[at] == wanted[0] and lines[at : at + len(wanted)] == wanted), None)
    if same is not None or len(lines) * len(goal) ** 2 > SEARCH_WORK:
        return same
    from difflib import get_close_matches

    windows = ["\n".join(lines[at : at + len(wanted)]) for at in starts]
    return next(map(windows.index, get_close_matches(goal, windows, 1, LIKENESS)), None)
