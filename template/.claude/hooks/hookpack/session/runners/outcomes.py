"""Whether a run was red or green, from its lines and from what is known of its exit status."""

from __future__ import annotations

from . import CHECKERS, GIT_HOOKS, GREEN, KINDS, RED, UNKNOWN, mentions_passing, places, signed, tasks
from .readers import MANY_LINES, Reading, checks, like, reader_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .run import Run
    from .screen import View


def read(runner: str, lines: list[str], cwd: str, root: str, *, wrapped: bool) -> Reading:
    """All that a runner's lines say, with each file as a place."""
    whole = Reading()
    for label, own in (tasks.by_label(lines) if wrapped else {"": lines}).items():
        part, bases = reader_of(runner).read(own), places.folders(label, own, cwd)
        part.labelled = bool(label) and part.summed
        files = {file for file, _ in part.failed + part.passed + part.skipped}
        whole.include(part, {file: places.locate(file, bases, root) for file in files})
    return whole


def readings(run: Run, view: View, named: Sequence[str] = ()) -> dict[str, Reading]:
    """By runner. Behind a task or a script, any runner may have printed that the call has not `named` itself."""
    setting = run.setting
    if run.runner:
        return {run.runner: read(run.runner, view.lines, setting.cwd, run.root, wrapped=False)}
    found = {}
    for name in () if run.kind in CHECKERS else signed(view.lines):
        reading = Reading() if name in named else read(name, view.lines, setting.cwd, run.root, wrapped=True)
        if reading.summed or (reading.red and setting.declared):
            found[name] = reading
    return found or {"": Reading()}


def judged(run: Run, reading: Reading, view: View, *, alone: bool = True) -> list[Run]:
    """The run with its outcome, unless it turns out to be none."""
    if reading.is_empty:
        return _unread(run, view, alone=alone)
    run.take(reading, view)
    run.outcome = _of_tests(run, reading, view)
    return [] if reading.found_no_tests and (view.is_whole or reader_of(run.runner).sums_up) else [run]


def _unread(run: Run, view: View, *, alone: bool) -> list[Run]:
    """No runner's lines are in sight."""
    if tasks.never_began(view.lines) and not run.setting.succeeded:
        return []
    run.outcome = _of_check(run, view, alone=alone) if run.kind in CHECKERS else _by_status(run, view)
    if run.kind not in KINDS:
        run.kind = "tests" if not run.required and _may_be_tests(run, view) else ""
    return [run] if run.kind or run.required else []


def _may_be_tests(run: Run, view: View) -> bool:
    """A task such as `verify`, unless it failed at something else; or a script that says that something passed."""
    if run.kind:
        return run.outcome == RED or not _has_failed(run, view)
    return run.tool != GIT_HOOKS and mentions_passing(view.lines)


def _quits(run: Run, view: View) -> list[str]:
    return [] if run.setting.direct else tasks.gave_up(view.lines)


def _has_failed(run: Run, view: View) -> bool:
    succeeded = run.setting.succeeded
    return not succeeded if succeeded is not None else bool(_quits(run, view))


def _by_status(run: Run, view: View) -> str:
    """A runner that was seen to end with no summary may have been cut short, and a task may have run nothing."""
    setting = run.setting
    if _has_failed(run, view):
        is_named = setting.declared and "tests" in tasks.kinds_in(_quits(run, view))
        return RED if setting.sure or is_named or run.required else UNKNOWN
    trusted = not (view.has_end and view.lines) if setting.direct else bool(run.required)
    return GREEN if setting.succeeded and trusted else UNKNOWN


def _of_tests(run: Run, reading: Reading, view: View) -> str:
    if reading.red:
        return RED
    if _has_failed(run, view) and run.setting.answers:
        return _by_status(run, view)
    return GREEN if reading.green and (run.setting.succeeded or _shows_any_failure(run, reading, view)) else UNKNOWN


def _shows_any_failure(run: Run, reading: Reading, view: View) -> bool:
    """With no exit status, a pass counts only where a failure would have been in sight."""
    reader, setting = reader_of(run.runner), run.setting
    if run.has_one_summary(reading) and view.is_verbatim and (setting.direct or view.is_uncut):
        return True
    ends_red = bool(reader.sums_up or reader.alarm) if setting.direct else not setting.goes_on
    return not setting.unfinished and (view.is_whole or (ends_red and view.would_show(reader.alarm)))


def _of_check(run: Run, view: View, *, alone: bool) -> str:
    """For a linter, a type checker or a build. It is `alone` if nothing else in its lines may have failed."""
    if run.setting.succeeded is not None:
        return GREEN if run.setting.succeeded else RED
    lines = [line for own in tasks.by_label(view.lines[-MANY_LINES:]).values() for line in own]
    errors, quits = list(filter(checks.is_error, lines)), _quits(run, view)
    if errors or quits:
        return RED if alone or run.kind in checks.failing_kinds(errors) | tasks.kinds_in(quits) else UNKNOWN
    return GREEN if _shows_any_error(run, view, checks.READER.read(lines)) else UNKNOWN


def _shows_any_error(run: Run, view: View, reading: Reading) -> bool:
    """It has ended in sight, and says that all is well, or would have said otherwise, or is silent."""
    setting = run.setting
    if setting.unfinished or setting.may_not_have_run or not view.has_end:
        return view.is_verbatim and bool(like(view.lines, checks.CONCLUSIVE.get(run.tool, "\0")))
    announces = run.tool.startswith(tasks.ANNOUNCERS) and len(view.lines) > 1  # a last line may only give advice
    is_silent = reading.passing and (view.is_whole or bool(view.lines))
    return is_silent or ((reading.summed or announces) and (view.is_whole or not setting.goes_on))


def other_checks(task: Run, view: View) -> list[Run]:
    """The linters, type checkers and builds that a task such as `check` shows itself running."""
    shown, runs = tasks.kinds_shown(view.lines) if task.kind == "any" else set(), []
    for kind in filter(shown.__contains__, CHECKERS):
        run = task.read_as("")
        run.kind, run.setting.succeeded = kind, task.setting.succeeded or None
        run.setting.may_not_have_run |= task.setting.succeeded is False
        run.outcome = _of_check(run, view, alone=False)
        runs.append(run)
    return runs
