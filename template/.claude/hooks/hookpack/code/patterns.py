"""The code that a change adds, and a team's regular expressions run over it."""

from __future__ import annotations

from hookpack.system import limits
from hookpack.system.errors import PackError

from . import languages, scope

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Change

SPECIAL = ".^$*+?{}[]()|\\"


def comments(rel: str, text: str | None) -> list[tuple[int, str]]:
    """In a language that the pack does not read, any line may be one."""
    return languages.comments(rel, text or "") if scope.language(rel) else [(1, text or "")]


def added_lines(change: Change) -> list[tuple[int, str]]:
    """Each new line and its number, with comments and strings masked. One that only moved is not new."""
    if scope.language(change.place.rel) and scope.language(change.source.rel):
        old, new = (source.code for source in languages.sides(change))
    else:
        old, new = change.before or "", change.after or ""
    head = new.rfind("\n", 0, languages.shared(old, new, start=True)) + 1
    tail = languages.shared(old[head:], new[head:], start=False)
    tail = len(new[len(new) - tail :].partition("\n")[2])  # whole lines only
    spare: dict[str, int] = {}
    for line in old[head : len(old) - tail].split("\n"):
        spare[line.strip()] = spare.get(line.strip(), 0) + 1
    lines = []
    for number, line in enumerate(new[head : len(new) - tail].split("\n"), start=new.count("\n", 0, head) + 1):
        spare[line.strip()] = spare.get(line.strip(), 0) - 1
        if spare[line.strip()] < 0 and line.strip():
            lines.append((number, line))
    return lines


def required_text(pattern: str) -> str:
    """What any match must start with, or "". Most rules are dismissed by it, without the cost of importing `re`."""
    rest, text = pattern.removeprefix("^").removeprefix("\\b"), ""
    while rest and "|" not in pattern and "(?" not in pattern:
        escaped = rest[0] == "\\" and not rest[1:2].isalnum()
        char, after = (rest[1:2], rest[2:]) if escaped else (rest[0], rest[1:])
        if (char in SPECIAL and not escaped) or after[:1] in ("*", "?", "{"):
            break
        text, rest = text + char, after
    return text


def matching(pattern: str, lines: list[tuple[int, str]], rule: str) -> list[int]:
    """The numbers of the lines that match."""
    needed = required_text(pattern)
    candidates = [(number, line) for number, line in lines if needed in line]
    if not candidates:
        return []
    import re

    slow = f"the team rule {rule} took over {limits.RULE_SECONDS} seconds. Ask the user to simplify its `adds`."
    try:
        with limits.Deadline(limits.RULE_SECONDS, slow):
            search = re.compile(pattern).search
            return [number for number, line in candidates if search(line)]
    except re.error as error:
        raise PackError(f"the team rule {rule} has a bad `adds` ({error}). Ask the user to mend it.") from None
