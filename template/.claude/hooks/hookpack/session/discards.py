"""Tests that git takes away with no trace in a diff: uncommitted ones, and one side's in a conflict. Names only."""

from __future__ import annotations

import os

from hookpack.code import languages, scope
from hookpack.system import git, secrets, text
from hookpack.system.errors import LimitError

from . import store, trees

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from hookpack.model import Event
    from hookpack.system.workspace import Workspace

    Tests = set[tuple[str, ...]]  # each a file, and then a test's names

AT_RISK, LOST = "at-risk.json", "lost.json"
MOST_FILES = 50
GIVES_UP = ("--abort", "--skip")


def _tests(rel: str, source: str | None, workspace: Workspace) -> Tests:
    if not source or not scope.language(rel) or not scope.may_hold_tests(rel, workspace.config):
        return set()
    from hookpack.code.test_diff import discovery
    from hookpack.code.testcode.units import File

    file = File(rel, languages.read(rel, source), inline=not scope.is_test(rel, workspace.config))
    return {(rel, *map(secrets.mask, unit.path)) for unit in discovery.units(file) if unit.kind == "test"}


def _on_disk(workspace: Workspace, root: str, rels: Iterable[str]) -> Tests:
    found: Tests = set()
    for rel in [rel for rel in rels if scope.may_hold_tests(rel, workspace.config)][:MOST_FILES]:
        try:
            found |= _tests(rel, text.read(os.path.join(root, rel)), workspace)
        except LimitError:
            continue  # the audit says that it was not judged
    return found


def _in_git(workspace: Workspace, root: str, rel: str, where: str) -> Tests:
    return _tests(rel, git.ask(root, "cat-file", "blob", f"{where}:./{rel}"), workspace)


def _load(folder: str, name: str) -> Tests:
    return {tuple(test) for test in store.load(os.path.join(folder, name)).get("tests", ())}


def _save(folder: str, name: str, tests: Tests) -> None:
    if tests or os.path.exists(os.path.join(folder, name)):
        store.save(os.path.join(folder, name), {"tests": sorted(tests)})


def before(workspace: Workspace, event: Event, root: str) -> None:
    """A git command that rewrites files is about to run."""
    if not workspace.config.guard("no_test_tampering") or not workspace.checkout:
        return
    state = trees.state(workspace, event, root)
    tests = _on_disk(workspace, root, (rel for rel in state.dirty if rel not in state.conflicts))
    for rel in {test[0] for test in tests if state.dirty[test[0]].committed}:
        tests -= _in_git(workspace, root, rel, "HEAD")
    _save(store.folder(workspace, event.session, root), AT_RISK, tests)


def after(workspace: Workspace, event: Event, root: str) -> None:
    """Of the tests in a conflict, those that one side added count as lost until the file is seen to keep them."""
    if not workspace.config.guard("no_test_tampering") or not workspace.checkout:
        return
    folder = store.folder(workspace, event.session, root)
    earlier = set() if any(word in event.text for word in GIVES_UP) else _load(folder, LOST)
    lost = _missing(workspace, root, _load(folder, AT_RISK) | earlier, ())
    for rel in list(trees.state(workspace, event, root).conflicts)[:MOST_FILES]:
        base, ours, theirs = (_in_git(workspace, root, rel, f":{stage}") for stage in (1, 2, 3))
        lost |= (ours | theirs) - base
    _save(folder, AT_RISK, set())
    _save(folder, LOST, lost)


def _missing(workspace: Workspace, root: str, tests: Tests, others: Iterable[str]) -> Tests:
    """Those that stand neither in their file nor in the others."""
    there = {test[-1] for test in _on_disk(workspace, root, sorted({test[0] for test in tests}) + list(others))}
    return {test for test in tests if test[-1] not in there}


def lost(workspace: Workspace, event: Event, root: str) -> Tests:
    """In this turn."""
    tests = _load(store.folder(workspace, event.session, root), LOST)
    return _missing(workspace, root, tests, trees.state(workspace, event, root).dirty) if tests else set()


def forget(folder: str) -> None:
    _save(folder, LOST, set())
