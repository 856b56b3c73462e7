"""From an action to a result for each guard: facts, rules, then policy. A call, the audit and `check` all feed it."""

from __future__ import annotations

from hookpack import guards as registry
from hookpack.policy import GuardResult
from hookpack.system.config import REPAIR
from hookpack.system.errors import LimitError, PackError

from . import clients

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from hookpack.model import Action, Finding
    from hookpack.system.config import Config, Part


def guards_for(config: Config, *kinds: str) -> list[Part]:
    return [guard for guard in config.guards if any(kind in guard.events for kind in kinds)]


def judge(action: Action, guards: Iterable[Part]) -> list[GuardResult]:
    action.clients = clients
    return [decide(guard, _findings(guard, action), action) for guard in guards]


def decide(guard: Part, findings: list[Finding], action: Action) -> GuardResult:
    if findings:
        from hookpack.policy import levels

        if weighed := levels.to_weigh(findings, action):
            _weigh(guard, weighed, action)
        levels.decide(guard, findings, action)
    return GuardResult(guard, findings)


def _weigh(guard: Part, findings: dict[Finding, tuple[str, ...]], action: Action) -> None:
    from hookpack.model.excuses import WRITTEN_THIS_SESSION
    from hookpack.policy import excuses
    from hookpack.session.facts import SessionFacts

    from . import own_work

    facts = SessionFacts(action)
    if drafts := [finding for finding in findings if finding.tests and WRITTEN_THIS_SESSION in findings[finding]]:
        own_work.mark(guard.id, drafts, facts)
    excuses.weigh(findings, facts)


def _findings(guard: Part, action: Action) -> list[Finding]:
    """A guard that is missing or crashes raises PackError: never a silent pass."""
    try:
        findings = _find(guard.id, action)
        if findings and action.changes and (guard.markers or action.origin != "call"):
            from hookpack.session.history import conflicts

            findings = conflicts.settle(action, findings, lambda trial: _find(guard.id, trial))
    except PackError:
        raise
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {error}"
        raise PackError(f"the guard {guard.id} is missing or broken ({cause}). {REPAIR}") from error
    return findings


def _find(guard: str, action: Action) -> list[Finding]:
    """A call that is past a limit is refused. Among many files, one that is must not cost the others' findings."""
    try:
        return registry.find(guard, action)
    except LimitError:
        if action.origin == "call":
            raise
    changes, readable = action.changes, []
    for change in changes:
        action.changes = [change]
        try:
            registry.find(guard, action)
            readable.append(change)
        except LimitError as error:
            action.notes.append(f"{change.place.shown} was not judged: {error}")
    action.changes = readable
    try:
        return registry.find(guard, action)
    finally:
        action.changes = changes
