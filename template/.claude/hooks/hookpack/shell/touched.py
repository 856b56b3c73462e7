"""The tests among the files that a command would touch."""

from __future__ import annotations

import os

from hookpack.code import languages, scope
from hookpack.model import Comments, Effect, Finding, ShellRun
from hookpack.system.config import Config

from . import changes

Reached = list[tuple[Effect, str]]  # each with the relative name of a file


def _is_apart(folder: str) -> bool:
    """Other people's code, or a worktree or clone, which has its own copy of the tests."""
    return os.path.basename(folder) in (".git", *scope.FOREIGN_FOLDERS) or os.path.exists(os.path.join(folder, ".git"))


def files(effect: Effect) -> list[str]:
    """The relative name of each file that the effect reaches."""
    place = effect.place
    if not place.rel or not effect.existed:
        return []
    if not os.path.isdir(place.path) or os.path.islink(place.path):
        return [place.rel]
    paths = []
    for folder, folders, names in os.walk(place.path):
        folders.sort()
        if folder != place.root and _is_apart(folder):
            folders.clear()
        else:
            paths += [os.path.join(folder, name) for name in sorted(names)]
    return [os.path.relpath(path, place.root).replace(os.sep, "/") for path in paths]


def _is_real(effect: Effect, rel: str, config: Config) -> bool:
    if not (scope.is_test(rel, config) and scope.is_guarded(rel, config)):
        return False
    path = os.path.join(effect.place.root, rel)
    if os.path.isfile(path):
        return os.path.getsize(path) > 0
    # An earlier part of the command may yet create it, in a way that cannot be followed.
    return scope.is_collected(rel, config) and not _may_be_scratch(rel) and "*" not in rel


def _may_be_scratch(rel: str) -> bool:
    language = languages.of(rel)
    return language is not None and language.runs_as_script and scope.SOURCE_FOLDERS.isdisjoint(rel.split("/"))


def _worth_keeping(reached: Reached) -> Reached:
    names: dict[str, set[str]] = {}
    for effect, rel in reached:
        names.setdefault(effect.place.root, set()).add(rel)
    spared = {root: _outside_git(root, rels) for root, rels in names.items()}
    return [(effect, rel) for effect, rel in reached if rel not in spared[effect.place.root]]


def _outside_git(root: str, names: set[str]) -> set[str]:
    from hookpack.system import git

    def untracked(*options: str) -> set[str]:
        paths = sorted(names) if len(names) < 500 else []
        return set(git.ask(root, "--literal-pathspecs", "ls-files", "-zo", *options, "--", *paths).split("\0"))

    loose = untracked() & names
    shown = untracked("--exclude-standard") if loose else set()
    return {rel for rel in loose if rel not in shown or _may_be_scratch(rel)}


class Touched:
    """What the rules on a command's effects look at."""

    def __init__(self, shell: ShellRun, config: Config) -> None:
        self.config = config
        self._shell = shell
        self._comments = Comments(lambda: shell.comments)
        self._reached: dict[str, Reached] = {}
        # The paths whose last text no_test_tampering gets to read, as it does an edit's.
        writes = changes.last_writes(shell.effects).values() if config.guard("no_test_tampering") else ()
        self._read = {
            write.place.path for write in writes if write.text is not None and scope.language(write.place.rel)
        }

    def tests(self, kind: str) -> Reached:
        """Those that are written, removed or moved, and are not then judged by their text as after an edit.

        Not an empty file, one that git ignores, or a scratch test that lies outside the suite and git.
        """
        if kind not in self._reached:
            reached = [(effect, rel) for effect in self._shell.effects if effect.kind == kind for rel in files(effect)]
            self._reached[kind] = _worth_keeping([pair for pair in reached if self._counts(*pair)])
        return self._reached[kind]

    def _counts(self, effect: Effect, rel: str) -> bool:
        is_read = effect.kind != "move" and os.path.normpath(os.path.join(effect.place.root, rel)) in self._read
        return not is_read and _is_real(effect, rel, self.config)

    def findings(self, rule: str, wording: str, reached: Reached, reminder: str = "") -> list[Finding]:
        """One for each line of the command, since a comment can only stand at a line's end. No file has two."""
        spans: dict[str, tuple[int, int]] = {}  # from a file's first effect to its last
        programs = {rel: effect.program for effect, rel in reversed(reached)}
        for effect, rel in reached:
            first, last = spans.get(rel, effect.span)
            spans[rel] = (min(first, effect.span[0]), max(last, effect.span[1]))
        lines: dict[tuple[int, int], list[str]] = {}
        for rel, (first, last) in spans.items():
            lines.setdefault((first - 1, last + 1), []).append(rel)
        found = []
        for span, names in lines.items():
            what = "this test file" + (f" and {len(names) - 1} more" if names[1:] else "")
            message = f"`{programs[names[0]]}` {wording.format(what)}"
            found.append(Finding(rule, names[0], 0, message, span=span, comments=self._comments))
            found[-1].covers, found[-1].reminder = names, reminder
        return found
