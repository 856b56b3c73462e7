"""The three questions, each answered by running the tests. The answers are the data that `--json` prints."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hookpack.cli.changed_tests import ChangedTests, has_fixed_title
from hookpack.code import scope, test_config
from hookpack.code.testcode.units import Unit
from hookpack.model import Change
from hookpack.session.runners import places
from hookpack.session.runners.readers import same_test
from hookpack.system.config import Config
from hookpack.system.errors import PackError
from hookpack.system.workspace import Workspace

from . import faults, versions
from .mirror import Content
from .mutation import Mutation
from .outcome import Outcome
from .scratch import Scratch

if TYPE_CHECKING:
    from hookpack.session.runners.places import Test

NOT_THE_COPY = (
    "the tests pass even when the copy's {} files hold no code, so they do not run the copy, and nothing is proved. "
    "If they load an installed or built package, install it as editable, or build it in the test command."
)


def _id(test: Unit) -> Test:
    """A test whose title is computed is known by its suite."""
    return f"/{test.file.path}", test.path if has_fixed_title(test) else test.path[:-1]


class Questions:
    def __init__(self, changes: list[Change], base: str, scratch: Scratch, workspace: Workspace) -> None:
        self._changes, self._scratch, self._config = changes, scratch, workspace.config
        self._versions = versions.Versions(changes, base, scratch, workspace.config)
        self.tests = ChangedTests(changes, workspace)
        self._sources = self._among(self._versions.old_code, versions.is_source)
        self._masks = False  # that verdict needs no proof of what the tests load
        self.today = scratch.run({}, "Today's tests on today's code")

    def _among(self, paths: Iterable[str], is_wanted: Callable[[str, Config], bool]) -> list[str]:
        return [rel for rel in paths if rel in self._scratch.mirror.files and is_wanted(rel, self._config)]

    def _require_loaded(self, kind: str, is_of_kind: Callable[[str, Config], bool]) -> None:
        paths = self._among(self._scratch.mirror.files, is_of_kind)
        if paths and not self._scratch.loads(paths):
            raise PackError(NOT_THE_COPY.format(kind))

    def old_tests(self) -> dict[str, Any]:
        """Does the new code pass the old tests?"""
        files = self._versions.old_tests
        run = self._run_old_tests(files) if files else self.today
        if files and run.green and not self._sources:
            self._require_loaded("test", scope.is_test)
        self._masks = not run.green
        failed = [] if run.green else [self._masked(run.runner, test) for test in run.failed]
        return {"pass": run.green, "failed": failed}

    def _run_old_tests(self, files: dict[str, Content]) -> Outcome:
        run = self._scratch.run(files, "The base's tests on today's code")
        unbuilt = [place[1:] for place, names in run.failed if not names]
        if not self._among(unbuilt, versions.is_source) or not any(map(test_config.is_manifest, files)):
            return run
        files = {rel: old for rel, old in files.items() if not test_config.is_manifest(rel)}
        return self._scratch.run(files, "The same with today's manifests, since the code may need a new dependency")

    def _masked(self, runner: str, failed: Test) -> dict[str, Any]:
        named = bool(failed[1])
        expectations = [
            {name: value for name, value in changed._asdict().items() if name != "test"}
            for changed in self.tests.expectations
            if named and same_test(runner, failed, _id(changed.test))
        ]
        removed = named and any(same_test(runner, failed, _id(test)) for test in self.tests.removed)
        return {"test": places.shown(failed), "loads": named, "removed": removed, "expectations": expectations}

    def old_code(self) -> dict[str, Any] | None:
        """Do the new tests need the new code? None if no code changed."""
        if not self._versions.old_code:
            return None
        limit = self.today.seconds * 10 + 30  # the change may mend an endless loop
        run = self._scratch.run(self._versions.old_code, "Today's tests on the base's code", limit)
        not_loaded = self._sources if run.green and not self._scratch.loads(self._sources) else []
        if not_loaded and not self._masks:
            self._require_loaded("source", versions.is_source)
        tests = [self._needing(test, run, "added") for test in self.tests.added]
        return {
            "pass": run.green,
            "tests_changed": any(scope.may_hold_tests(rel, self._config) for rel in self._versions.old_tests),
            "tests": tests + [self._needing(diff.after, run, "edited") for diff in self.tests.edited],
            "failed": [] if run.green else list(map(places.shown, run.failed)),
            "loads": run.green or run.names_a_failure,
            "not_loaded": not_loaded,
        }

    def _needing(self, test: Unit, run: Outcome, change: str) -> dict[str, Any]:
        where = {"path": test.file.path, "line": test.file.source.line(test.span[0])}
        return {"test": places.shown(_id(test)), **where, "change": change, "result": run.of(_id(test), self.today)}

    def mutation(self, budget: float) -> dict[str, Any]:
        """Would the tests notice if the change were wrong?"""
        self._scratch.mirror.arrange({})
        functions = []
        for change in self._changes:
            path = Path(self._scratch.mirror.copy, change.place.rel)
            if change.place.rel in self._sources and not scope.is_generated(source := versions.read(path)):
                functions += faults.of_file(change.place.rel, change.before or "", source)
        done = Mutation(functions, self._scratch, self.today, budget)
        return {
            "noticed": done.noticed,
            "unnoticed": [fault.described() for fault in done.unnoticed],
            "untried": done.untried,
            "not_loaded": [path for path, loaded in done.loaded.items() if not loaded],
        }
