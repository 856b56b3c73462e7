"""The record of a session in one worktree: its runs and its turns, each with its tree. Names, counts and checksums.

Each is a line that is only ever appended, so parallel hooks lose nothing.
"""

from __future__ import annotations

import os
import time

from hookpack.system import fastjson

from . import store
from .recorder import RECORD
from .runners import GREEN, RED, RUNNERS, UNKNOWN
from .runners.scope import Scope
from .trees import Tree

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .runners.places import Test

MOST_BYTES = 8 * 2**20


def clock(at: float) -> str:
    return time.strftime("%H:%M", time.localtime(at))


def _tests(saved: Any) -> list[Test]:
    return [(str(place), tuple(map(str, names))) for place, names in saved]


class Run:
    """As `runners.calls.Run` describes it."""

    def __init__(self, saved: dict[str, Any]) -> None:
        self.id = str(saved["run"])  # a later line with the same id has read its log
        self.at = float(saved["at"]) % 2**33  # the runs of one call share it
        self.tree = Tree(saved["tree"]) if saved["tree"] else None  # None where it is not known
        self.kind, self.tool, self.outcome = str(saved["kind"]), str(saved["tool"]), str(saved["outcome"])
        self.runner, self.agent = str(saved.get("runner", "")), str(saved.get("agent", ""))
        self.scope = Scope(saved["scope"])
        self.variables = dict(saved.get("variables", {}))
        self.required = list(saved.get("required", ()))
        self.passes, self.failures, self.skips = (int(saved.get(name, 0)) for name in ("passes", "failures", "skips"))
        self.total = self.passes + self.failures + self.skips
        self.failed, self.passed, self.skipped = (_tests(saved.get(key, ())) for key in ("failed", "passed", "skipped"))
        self.complete, self.lists_passes = bool(saved.get("complete")), bool(saved.get("lists_passes"))

    @property
    def suffixes(self) -> tuple[str, ...]:
        """Of the test files that its runner takes, if that is known."""
        return RUNNERS[self.runner].suffixes if self.runner in RUNNERS else ()

    def takes_in(self, other: Run) -> bool:
        return self.runner == other.runner and self.scope.includes(other.scope)

    def summary(self) -> str:
        """As in "pytest, all, 212 passed"."""
        counts = ((self.failures, "failed"), (self.passes, "passed"), (self.skips, "skipped"))
        parts = [f"{count} {word}" for count, word in counts if count]
        if self.outcome == UNKNOWN:
            return f"{self.tool}, outcome unknown"
        return ", ".join([self.tool, str(self.scope), *parts, *["red"] * (self.outcome == RED and not self.failures)])

    def quote(self) -> str:
        outcome = {RED: "failed", GREEN: "passed"}.get(self.outcome, "had no known outcome")
        return f"`{self.tool}` at {clock(self.at)} {outcome}"


class Turn:
    def __init__(self, saved: dict[str, Any]) -> None:
        self.at = float(saved["turn"])
        self.tree = Tree(saved["tree"])
        self.theirs = list(saved["theirs"])  # the files that the person changed since the turn before


class Record:
    """Oldest first. What stands before a damaged line counts as none."""

    def __init__(self, folder: str) -> None:
        self._runs: dict[str, Run] = {}
        self.turns: list[Turn] = []
        self.is_damaged = False  # since the last stop, which has told the person of any damage before it
        self.is_whole = True
        for line in _lines(folder):
            try:
                self._take(fastjson.loads(line) if isinstance(line, str) else line)
            except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
                self._runs, self.turns, self.is_damaged, self.is_whole = {}, [], True, False
        self.runs = sorted(self._runs.values(), key=lambda run: run.at)

    def _take(self, saved: dict[str, Any]) -> None:
        if "run" in saved:
            self._runs[saved["run"]] = Run(saved)
        elif "turn" in saved:
            self.turns.append(Turn(saved))
        elif saved["stop"]:
            self.is_damaged = False


def _lines(folder: str) -> Iterator[Any]:
    earlier, path = os.path.join(folder, store.RUNS), os.path.join(folder, RECORD)
    if os.path.exists(earlier):
        try:
            yield from [_from_first_release(run) for run in store.load(earlier)["runs"]]
        except (ValueError, LookupError, TypeError):
            yield ""
    if os.path.exists(path):
        with open(path, encoding="utf-8", errors="replace") as file:
            yield from list(file) or [""]


def _from_first_release(run: dict[str, Any]) -> dict[str, Any]:
    """0.1.0 kept no tree, and marked each failure that a later run had answered."""
    standing = [(place, names) for place, names, state in run["failures"] if state == "stands"]
    outcome = RED if standing else {"passed": GREEN}.get(run["outcome"], UNKNOWN)
    scope = {"targets": [(place, ()) for place in run["scope"]], "vague": not run["scope"]}
    tool = RUNNERS[run["runner"]].title if run["runner"] else "a test command"
    known = {"run": f"{run['at']} {tool}", "at": run["at"], "runner": run["runner"], "tool": tool, "scope": scope}
    return {**known, "kind": "tests", "tree": None, "outcome": outcome, "failed": list(filter(any, standing))}


def trim(folder: str) -> None:
    """Keep the record bounded: its first turn, and its later half. Only at a stop, when no other hook writes."""
    path = os.path.join(folder, RECORD)
    if os.path.getsize(path) > MOST_BYTES:
        from hookpack.system import files

        with open(path, "rb") as file:
            lines = list(file)
        files.replace(path, b"".join([lines[0], *lines[len(lines) // 2 + 1 :]]))
