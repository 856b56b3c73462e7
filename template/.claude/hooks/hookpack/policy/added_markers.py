"""The markers that a diff adds, and the commit trailers that declare them."""

from __future__ import annotations

import re

from hookpack.code import languages, scope, test_config
from hookpack.system import git
from hookpack.system.errors import LimitError

from . import markers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Change, Finding, Waiver
    from hookpack.session.history.diff import Diff
    from hookpack.system.config import Config

    Placed = tuple[str, markers.Marker]  # with its path

TRAILER = "Escape-Markers"
DELETION = "delete-tests-ok"


def _markers(rel: str, source: str | None, names: list[str]) -> list[markers.Marker]:
    if not source or not any(name in source for name in names):
        return []
    comments = languages.comments if scope.language(rel) else test_config.comments
    return markers.find(comments(rel, source), names)


def _added(change: Change, names: list[str]) -> list[markers.Marker]:
    after = _markers(change.place.rel, change.after, names)
    if not after:
        return []
    before = _markers(change.source.rel, change.before, names)
    budget = markers.count_new(after, before)

    def surroundings(source: str | None, found: list[markers.Marker]) -> list[str]:
        lines = (source or "").split("\n")
        return ["\n".join(lines[max(marker.line - 3, 0) : marker.line + 2]) for marker in found]

    # Of several markers with one text, those in surroundings that were there before are the old ones.
    known = set(surroundings(change.before, before))
    added = []
    for marker, _ in sorted(zip(after, surroundings(change.after, after)), key=lambda pair: pair[1] in known):
        if budget[marker.name, marker.reason] > 0:
            budget[marker.name, marker.reason] -= 1
            added.append(marker)
    return sorted(added, key=lambda marker: marker.line)


def _in_comments(changes: list[Change], config: Config) -> Iterator[Placed]:
    names = list(dict.fromkeys(name for guard in config.guards for name in guard.markers))
    for change in changes:
        if scope.is_guarded(change.place.rel, config):
            try:
                yield from [(change.place.rel, marker) for marker in _added(change, names)]
            except LimitError:
                continue  # a guard that reads the file will say so


def _explains_deletion(marker: markers.Marker, path: str) -> bool:
    has_reason = path in marker.reason and any(char.isalnum() for char in marker.reason.replace(path, ""))
    return has_reason and marker.name in (DELETION, "tampering-ok", "checks-ok")


class AddedMarkers:
    """`found` holds the new markers in comments, and those in commit messages that waived something."""

    def __init__(self, diff: Diff, config: Config) -> None:
        self._diff = diff
        self._waivable = {guard.id for guard in config.guards if guard.markers}
        self._removed = {c.source.rel for c in diff.changes if c.removed or c.source is not c.place}
        self.found = list(_in_comments(diff.changes, config))

    def is_deletion(self, finding: Finding) -> bool:
        return finding.guard in self._waivable and finding.path in self._removed

    def for_deletion(self, finding: Finding) -> Waiver:
        """A deleted file holds no comment. Its marker is one elsewhere that names it, or in the commit."""
        if not self.is_deletion(finding):
            return None
        path = finding.path
        for where, marker in self.found:
            if (where, marker.line) == (path, 0) or _explains_deletion(marker, path):
                return marker.name, marker.reason
        for _, message in [("", self._diff.message), *self._diff.messages("%B", path)]:
            for marker in markers.find([(0, message)], [DELETION]):
                if marker.reason:
                    self.found.append((path, markers.Marker(0, marker.name, marker.reason)))
                    return marker.name, marker.reason
        return None


def _trailers(diff: Diff) -> Iterator[tuple[str, str, int]]:
    """Each commit, with each path and line that it declares."""
    for commit, trailers in diff.messages(f"%(trailers:key={TRAILER},valueonly,unfold)"):
        for path, line in re.findall(r"([^,\n]+?):(\d+)(?=[\s,]|$)", trailers):
            yield commit, path.strip(), int(line)


def _stood_at(marker: markers.Marker, path: str, line: int, source: str) -> bool:
    return any((then.line, then.reason) == (line, marker.reason) for then in _markers(path, source, [marker.name]))


def undeclared(diff: Diff, added: list[Placed]) -> list[Placed]:
    """Markers that no trailer names, by their line now or by their line in the trailer's own commit."""
    left = [(path, marker) for path, marker in added if marker.line]
    places = {(path, marker.line) for path, marker in added}
    # Those that name a marker where it stands go first, so that no other takes it.
    for commit, path, line in sorted(dict.fromkeys(_trailers(diff)), key=lambda named: named[1:] not in places):
        here = [marker for where, marker in left if where == path]
        if (path, line) in places:
            named = (marker for marker in here if marker.line == line)
        else:
            source = git.ask(diff.root, "cat-file", "blob", f"{commit}:./{path}")
            named = (marker for marker in here if _stood_at(marker, path, line, source))
        if marker := next(named, None):
            left.remove((path, marker))
    return left
