"""Whether a run was red or green, from its lines and from what is known of its exit status."""

from __future__ import annotations

from . import CHECKERS, GREEN, KINDS, RED, UNKNOWN, launches, mentions_passing, places, prefixes, signed, words
from .readers import Reading, checks, reader_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .run import Run
    from .screen import View

# A task runner's own word that a task failed, whose lines may be cut off.
GAVE_UP = (
    *("make: *** ", "]: *** ", "ERROR task failed", "ELIFECYCLE", "ERR_PNPM", "ERROR  run failed", "npm error"),
    *("npm ERR!", "error: script", "error Command failed", "Failed with errors", "Exited with code", "Failed tasks:"),
    *("error: Recipe ", "error: recipe ", "evaluation failed :(", ": FAIL code ", "Failed:    ", "rake aborted!"),
)
# These end by saying so if any task failed.
ANNOUNCERS = ("make ", "mise ", "pnpm ", "yarn ", "bun ", "turbo ", "nx ", "just ", "tox", "nox")
# The check never began.
NO_START = (
    *("command not found", ": not found", "Missing script", "No rule to make target", "No module named pytest"),
    *("unrecognized arguments", "Script not found", "no task ", "None of the selected packages", "unknown flag"),
    *("cd:", "Failed to spawn", "is not recognized as", "flag provided but not", "code 126", "code 127"),
    *("does not contain recipe", "No projects matched", '" not found', "does not contain main module", "no Go files"),
    *("directory not found", "could not find `Cargo.toml`", "could not determine executable", "go.mod file not found"),
)
KILLED = ("Exit code 124", "Exit code 130", "Exit code 137", "Exit code 143", "Command timed out")


def gave_up(lines: list[str]) -> list[str]:
    found = [line for line in lines[-200:] if any(mark in line for mark in GAVE_UP) and not line.endswith(" code 0")]
    return found + [line for line in lines[-20:] if line.startswith("nox > ") and " failed" in line]


def never_began(lines: list[str]) -> bool:
    return any(mark in line for line in lines[:12] for mark in NO_START)


def was_killed(lines: list[str]) -> bool:
    return any(line.startswith(KILLED) for line in lines[:2])


def read(runner: str, lines: list[str], cwd: str, root: str, *, wrapped: bool) -> Reading:
    """All that a runner's lines say, with each file as a place."""
    whole = Reading()
    for label, own in (prefixes.tasks(lines) if wrapped else {"": lines}).items():
        part = Reading()
        reader_of(runner).read(own, part)
        bases = places.folders(label, own, cwd)
        files = {file for file, _ in part.failed + part.passed + part.skipped}
        where = {file: places.locate(file, bases, root) for file in files}
        for name in ("failed", "passed", "skipped"):
            getattr(whole, name).extend((where[file], names) for file, names in dict.fromkeys(getattr(part, name)))
        for name in ("passes", "failures", "skips", "summed", "narrowed", "passing", "alarmed", "stopped"):
            setattr(whole, name, getattr(whole, name) + getattr(part, name))
    return whole


def readings(run: Run, view: View, named: Sequence[str]) -> dict[str, Reading]:
    """By runner. Behind a task or a script, any runner may have printed that the call has not `named` itself."""
    setting = run.setting
    if run.runner:
        return {run.runner: read(run.runner, view.lines, setting.cwd, run.root, wrapped=not setting.direct)}
    hidden = [] if run.kind in CHECKERS else [name for name in signed(view.lines) if name not in named]
    found = {name: read(name, view.lines, setting.cwd, run.root, wrapped=True) for name in hidden}
    found = {name: each for name, each in found.items() if each.summed or (each.red and setting.declared)}
    return found or {"": Reading()}


def judged(run: Run, reading: Reading, view: View, *, alone: bool = True) -> list[Run]:
    """The run with its outcome, unless it turns out to be none."""
    if reading.summed or reading.red or reading.passing or reading.passed:
        run.take(reading, view)
        run.outcome = _of_tests(run, reading, view)
        found_no_tests = reading.summed and not (reading.red or reading.green or reading.skips)
        return [] if found_no_tests and (view.is_whole or reader_of(run.runner).sums_up) else [run]
    if never_began(view.lines) and not run.setting.succeeded:
        return []
    run.outcome = _of_check(run, view, alone=alone) if run.kind in CHECKERS else _by_status(run, view)
    if run.kind in KINDS or run.required:
        run.kind = "" if run.kind == "any" else run.kind
        return [run]
    may_be_tests = _may_be_tests(run, view)
    run.kind = "tests"
    return [run] if may_be_tests else []


def _may_be_tests(run: Run, view: View) -> bool:
    """A task such as `verify`, unless it failed at something else; or a script that says that something passed."""
    if run.kind:
        return run.outcome == RED or not _has_failed(run, view)
    return run.tool != "git" and mentions_passing(view.lines)


def _has_failed(run: Run, view: View) -> bool:
    succeeded = run.setting.succeeded
    return not succeeded if succeeded is not None else not run.setting.direct and bool(gave_up(view.lines))


def _by_status(run: Run, view: View) -> str:
    """Where no runner's lines are in sight. One that was seen to end with no summary may have been cut short."""
    setting = run.setting
    if _has_failed(run, view):
        is_named = setting.declared and any("test" in words(line.replace("#", " ")) for line in gave_up(view.lines))
        return RED if setting.sure or is_named or run.required else UNKNOWN
    trusted = not view.has_end if setting.direct else bool(run.required)
    return GREEN if setting.succeeded and trusted else UNKNOWN


def _of_tests(run: Run, reading: Reading, view: View) -> str:
    setting = run.setting
    if reading.red:
        return RED
    if _has_failed(run, view) and run.setting.answers:
        return _by_status(run, view)
    if not reading.green:
        return UNKNOWN
    return GREEN if setting.succeeded or _shows_any_failure(run, view) else UNKNOWN


def _shows_any_failure(run: Run, view: View) -> bool:
    """With no exit status, a pass counts only where a failure would have been in sight."""
    reader, setting = reader_of(run.runner), run.setting
    if setting.direct and reader.sums_up and view.is_verbatim:
        return True
    ends_red = bool(reader.sums_up or reader.alarm or not setting.direct) and not setting.goes_on
    end_in_sight = view.has_end or (bool(view.sieves) and view.would_show(reader.alarm))
    return not setting.unfinished and (view.is_whole or (ends_red and end_in_sight))


def _of_check(run: Run, view: View, *, alone: bool) -> str:
    """For a linter, a type checker or a build. It is `alone` if nothing else in its lines may have failed."""
    setting = run.setting
    if setting.succeeded is not None:
        return GREEN if setting.succeeded else RED
    lines = [line for own in prefixes.tasks(view.lines).values() for line in own]
    errors, quits = list(filter(checks.is_error, lines)), [] if setting.direct else gave_up(view.lines)
    if errors or quits:
        own = any(word in line for line in errors for word in checks.OWN_WORDS[run.kind])
        return RED if alone or own or any(run.tool.rpartition(" ")[2] in line for line in quits) else UNKNOWN
    said = [line.lower() for line in lines if line.strip() and not line.startswith(checks.BANNERS)]
    told = run.tool.startswith(ANNOUNCERS) or any(sign in f" {line}" for line in said[-20:] for sign in checks.GOOD)
    in_sight = (view.has_end and told and not setting.goes_on) or (view.is_whole and not said)
    return GREEN if in_sight and not setting.unfinished and not setting.suspected else UNKNOWN


def other_checks(task: Run, view: View) -> list[Run]:
    """The linters, type checkers and builds that a task such as `check` shows itself running."""
    groups = prefixes.tasks(view.lines) if task.kind == "any" else {}
    kinds = [launches.kind_of(label.replace(" ", ":").rpartition(":")[2]) for label in groups]
    for line in (line.removeprefix("> ").removeprefix("$ ") + " " for own in groups.values() for line in own[:500]):
        kinds += [kind for kind, tools in CHECKERS.items() for tool in tools if line.startswith(f"{tool} ")]
    runs = []
    for kind in (kind for kind in CHECKERS if kind in kinds):
        run = task.read_as("")
        run.kind, run.setting.succeeded = kind, task.setting.succeeded or None
        run.outcome = _of_check(run, view, alone=False)
        runs.append(run)
    return runs
