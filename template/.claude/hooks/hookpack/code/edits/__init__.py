"""Tool calls that write files, as changes."""

from __future__ import annotations

import os

from hookpack.model import Change
from hookpack.system import text
from hookpack.system.errors import PackError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from hookpack.system.workspace import Place, Workspace

    Side = Callable[[], "str | None"]
    Matcher = Callable[[str, str], list[tuple[int, int]]]

_STRAIGHT = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


def locate(workspace: Workspace, path: str, cwd: str) -> Place:
    """A path from a payload, which may be spelt with backslashes."""
    if "\0" in path:
        raise PackError("the path holds a NUL character, which no file name can. Send the call again.")
    if os.sep == "/" and "\\" in path and not os.path.lexists(os.path.join(cwd, path)):
        path, cwd = path.replace("\\", "/"), cwd.replace("\\", "/")
        path = path.removeprefix(cwd.rstrip("/") + "/")
    return workspace.place(path, cwd if os.path.isabs(cwd) else workspace.root)


def exact(source: str, old: str) -> list[tuple[int, int]]:
    spans = []
    at = source.find(old)
    while at >= 0:
        spans.append((at, at + len(old)))
        at = source.find(old, at + len(old))
    return spans


def any_quotes(source: str, old: str) -> list[tuple[int, int]]:
    """Claude Code lets straight quotes stand for curly ones."""
    return exact(source.translate(_STRAIGHT), old.translate(_STRAIGHT))


def write(place: Place, content: str | None) -> Change:
    return Change(place, (lambda: text.read(place.path)) if os.path.lexists(place.path) else None, content)


def edit(
    place: Place,
    old: str,
    new: str,
    *,
    everywhere: bool,
    matchers: Sequence[Matcher] = (exact, any_quotes),
    previous: Change | None = None,
) -> Change:
    """The change made by replacing `old`, found by the first of the client's `matchers` that finds it.

    `previous` is an earlier edit of the same file in the same call.
    """
    old, new = text.normalise(old), text.normalise(new)
    if not old:
        return write(place, new)

    def apply(source: str) -> str | None:
        spans = next((found for matcher in matchers if (found := matcher(source, old))), None)
        return _replace(source, spans, new, everywhere) if spans else None

    return Change(place, *sides(place, previous, apply, (old, new)))


def sides(
    place: Place, previous: Change | None, apply: Callable[[str], str | None], fragments: Sequence[str]
) -> tuple[Side, Side]:
    """A file before and after `apply`, worked out when either is asked for.

    Where that finds no match the client should refuse. In case it is looser than we know, the `fragments` are judged.
    """
    known: list[str | None] = []

    def side(index: int) -> str | None:
        if not known:
            before = previous.before if previous else text.read(place.path)
            after = apply((previous.after if previous else before) or "")
            known.extend(fragments if after is None else (before, after))
        return known[index]

    return lambda: side(0), lambda: side(1)


def _replace(source: str, spans: list[tuple[int, int]], new: str, everywhere: bool) -> str:
    pieces: list[str] = []
    done = 0
    for start, end in spans if everywhere else spans[:1]:
        pieces += (source[done:start], new)
        done = end
    return "".join(pieces) + source[done:]
