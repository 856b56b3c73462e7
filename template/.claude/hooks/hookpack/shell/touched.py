"""The tests among the files that a command would touch."""

from __future__ import annotations

import os

from hookpack.code import languages, scope
from hookpack.model import Comments, Finding

from . import changes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Effect, ShellRun
    from hookpack.system.config import Config


def files(effect: Effect) -> Iterator[str]:
    """The relative name of each file that the effect reaches, less other people's code."""
    place = effect.place
    if not place.rel or not effect.existed:
        return
    if not os.path.isdir(place.path) or os.path.islink(place.path):
        yield place.rel
    elif (
        not (place.rel != "." and os.path.exists(os.path.join(place.path, ".git")))
        and place.name not in scope.FOREIGN_FOLDERS
    ):
        for folder, folders, names in os.walk(place.path):
            # A worktree or a clone within the project has its own copy of the tests.
            folders[:] = sorted(
                name
                for name in folders
                if name not in scope.FOREIGN_FOLDERS
                and name != ".git"
                and not os.path.exists(os.path.join(folder, name, ".git"))
            )
            yield from (
                os.path.relpath(os.path.join(folder, name), place.root).replace(os.sep, "/") for name in sorted(names)
            )


def tests(effects: list[Effect], config: Config) -> list[tuple[Effect, str]]:
    """Not an empty file, one that git ignores, or a scratch test that lies outside the suite and git."""
    found = [(effect, rel) for effect in effects for rel in files(effect) if _is_real(effect, rel, config)]
    spared = {
        (root, rel)
        for root in {effect.place.root for effect, _ in found}
        for rel in _outside_git(root, sorted({rel for effect, rel in found if effect.place.root == root}))
    }
    return [(effect, rel) for effect, rel in found if (effect.place.root, rel) not in spared]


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


def _outside_git(root: str, names: list[str]) -> list[str]:
    from hookpack.system import git

    def untracked(*options: str) -> set[str]:
        paths = names if len(names) < 500 else []
        return set(git.ask(root, "--literal-pathspecs", "ls-files", "-zo", *options, "--", *paths).split("\0"))

    loose = untracked().intersection(names)
    shown = untracked("--exclude-standard") if loose else set()
    return [rel for rel in loose if rel not in shown or _may_be_scratch(rel)]


def judged(shell: ShellRun, config: Config) -> set[str]:
    """The paths whose last text no_test_tampering gets to read, as it does an edit's."""
    if not any(guard.id == "no_test_tampering" for guard in config.guards):
        return set()
    writes = changes.last_writes(shell.effects)
    return {path for path, write in writes.items() if write.text is not None and scope.language(write.place.rel)}


def findings(shell: ShellRun, touched: list[tuple[Effect, str]], rules: dict[str, tuple[str, str]]) -> list[Finding]:
    """One finding for each line of the command, since a comment can only stand at a line's end. No file has two.

    `rules` gives the rule and the wording for each kind of effect.
    """
    spans: dict[str, tuple[int, int]] = {}  # from a file's first effect to its last
    for effect, rel in touched:
        first, last = spans.get(rel, effect.span)
        spans[rel] = (min(first, effect.span[0]), max(last, effect.span[1]))
    lines: dict[tuple[int, int], list[tuple[Effect, str]]] = {}
    for effect, rel in touched:
        lines.setdefault(spans[rel], []).append((effect, rel))
    found, comments = [], Comments(lambda: shell.comments)
    for (first, last), pairs in lines.items():
        effect, names = pairs[0][0], list(dict.fromkeys(rel for _, rel in pairs))
        others = f" and {len(names) - 1} more" if len(names) > 1 else ""
        rule, verb = rules[effect.kind]
        message = f"`{effect.program}` {verb.format(f'this test file{others}')}"
        found.append(Finding(rule, names[0], 0, message, span=(first - 1, last + 1), comments=comments))
        found[-1].covers = names
    return found
