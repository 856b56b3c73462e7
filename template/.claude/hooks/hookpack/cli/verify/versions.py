"""Which files of a change are tests and which are code, and how each stood at the base."""

from __future__ import annotations

import os
from pathlib import Path

from hookpack.code import languages, scope, test_config
from hookpack.model import Change
from hookpack.system import git, gitdir, text
from hookpack.system.config import Config
from hookpack.system.errors import PackError

from .mirror import Content
from .scratch import Scratch

# These say what to install, and what is installed stays as it is today.
DEPENDENCY_LISTS = (".lock", "-lock.json", "-lock.yaml", "go.mod", "go.sum", *test_config.MANIFESTS)
PROSE = (".md", ".rst", ".adoc")


def belongs_to_tests(rel: str, config: Config) -> bool:
    """Tests, their data, and the settings that choose them."""
    in_suite = not (scope.TEST_FOLDERS | scope.DATA_FOLDERS).isdisjoint(rel.split("/")[:-1])
    return scope.is_guarded(rel, config) and (in_suite or scope.is_test(rel, config) or test_config.chooses_tests(rel))


def is_source(rel: str, config: Config) -> bool:
    is_code = scope.language(rel) and scope.is_guarded(rel, config) and not test_config.format_of(rel)
    return bool(is_code) and not belongs_to_tests(rel, config)


def read(path: Path) -> str:
    """In a form from which `encode` gives back every byte but a BOM and CRs."""
    return text.normalise(path.read_bytes().decode("utf-8", "surrogateescape"))


def encode(source: str) -> bytes:
    return source.encode("utf-8", "surrogateescape")


def test_modules(rel: str, source: str) -> list[tuple[int, int]]:
    """The spans of the tests within a source file."""
    language = languages.of(rel)
    if not language or not any(mark in source for mark in language.inline_marks):
        return []
    runs = languages.read(rel, source).root.runs
    return [(run[0].start, run[-1].end) for run in runs if run[-1].block and language.is_test_module(run)]


def _split(rel: str, path: Content) -> tuple[str, str]:
    """A source file's code, and its tests."""
    code, tests = read(path) if isinstance(path, Path) else "", ""
    for start, end in reversed(test_modules(rel, code)):
        code, tests = code[:start] + code[end:], f"\n{code[start:end]}\n{tests}"
    return code, tests


class Versions:
    """The files to put over today's, for the base's tests or for the base's code."""

    def __init__(self, changes: list[Change], base: str, scratch: Scratch, config: Config) -> None:
        self.old_tests: dict[str, Content] = {}
        self.old_code: dict[str, Content] = {}
        for rel, old in _check_out(scratch, base, changes, config).items():
            today = Path(scratch.mirror.copy, rel)
            if belongs_to_tests(rel, config):
                self.old_tests[rel] = old
            elif old and today.is_file() and scope.may_hold_tests(rel, config):
                self._exchange_tests(rel, old, today)
            elif not rel.endswith(DEPENDENCY_LISTS + PROSE) and not rel.startswith("."):
                self.old_code[rel] = old

    def _exchange_tests(self, rel: str, old: Path, today: Path) -> None:
        (old_code, old_tests), (code, tests) = _split(rel, old), _split(rel, today)
        if old_tests != tests:
            self.old_tests[rel] = encode(code + old_tests)
        if old_code.strip() != code.strip():
            self.old_code[rel] = encode(old_code + tests)


def _check_out(scratch: Scratch, base: str, changes: list[Change], config: Config) -> dict[str, Path | None]:
    """As git would write them, with their modes and filters. The real index is never touched."""
    root, folder = scratch.mirror.root, f"{scratch.folder}/base"
    installed = tuple(f"{rel}/" for rel in scratch.mirror.environments)  # which git may not ignore
    paths = [p.rel for change in changes for p in (change.source, change.place) if not p.rel.startswith(installed)]
    then = set(git.run(root, "ls-tree", "-rz", "--name-only", base).split("\0"))
    wanted = then.intersection(paths)
    if not any(scope.may_hold_tests(rel, config) for rel in (*wanted, *then)):
        raise PackError("the base has no recognised tests. If it has tests, name them in extra_test_globs.")
    top, index = git.run(root, "rev-parse", "--show-toplevel"), {"GIT_INDEX_FILE": f"{scratch.folder}/index"}
    git.run(top, "-c", "core.splitIndex=false", "read-tree", git.run(root, "rev-parse", f"{base}:./"), env=index)
    names = os.fsencode("\0".join(wanted))
    git.run(top, "checkout-index", "-fz", f"--prefix={folder}/", "--stdin", stdin=names, env=index)
    return {rel: Path(folder, rel) if rel in then else None for rel in paths}


def require_checked_out(root: str, changes: list[Change]) -> None:
    checkout = gitdir.find(root)
    if checkout and os.path.exists(os.path.join(checkout.private, "info", "sparse-checkout")):
        for change in changes:
            place = change.place
            if not os.path.lexists(os.path.dirname(place.path) if change.removed else place.path):
                raise PackError(f"{place.shown} changed, but this sparse checkout leaves it out. Add its folder.")
