"""The receipt: one line of state, and below it what needs a look, worst first. Nothing in it rests on the agent."""

from __future__ import annotations

from hookpack.model import excuses
from hookpack.session import evidence as states
from hookpack.session.record import clock
from hookpack.session.runners import GREEN, KINDS, UNKNOWN
from hookpack.system import text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.session.evidence import Evidence
    from hookpack.session.failures import Failure
    from hookpack.session.notes import Note

HEADING = "hookpack, this turn:"
LINES = 8
NAMED_FAILURES = 3
ENDINGS = {states.NOT_GREEN: "not green", states.NOT_RUN: "not run", UNKNOWN: "unknown", GREEN: "green"}  # worst first
FAILING, GRAVE, RED_CHECK, OTHER, NEW_VALUE, CHOSEN = range(6)  # the order of the lines
DAMAGED = "the record of this session was damaged, so what ran before that is not known"


def state(evidence: Evidence) -> str:
    runs = evidence.in_order(evidence.tests)
    said = f"tests {ENDINGS[evidence.ending]} on this code"
    if evidence.ending == GREEN:
        later = [f"last run: {runs[-1].summary()}"] * (runs[-1].outcome == UNKNOWN)
        return f"{said} ({'; '.join([*(run.summary() for run in evidence.widest_greens[:3]), *later])})"
    if not runs:
        return said
    last = runs[-1]
    if evidence.is_current(last):
        return f"{said} (last run: {last.summary()})"
    changed = evidence.changed(last.tree) if last.tree else []
    since = f"; changed since: {changed[0]}{f' and {len(changed) - 1} more' * (len(changed) > 1)}" if changed else ""
    return f"{said} (last run, at {clock(last.at)}: {last.summary()}{since})"


def _failure(evidence: Evidence, failure: Failure) -> str:
    failed = f"{failure.shown} failed at {clock(failure.last.at)}"
    if under := failure.green_under:
        return f"{failed}, and passed only with {', '.join(failure.new_variables(under))} set"
    if failure.is_skipped:
        return f"{failed}, and has been skipped since"
    from_the_start = ", as it did before this session changed the code" * evidence.failed_from_the_start(failure)
    if failure.doubted or not evidence.is_current(failure.last):
        return f"{failed}{from_the_start}, and has not been seen to pass since"
    if green := evidence.passed_before(failure):
        passed, first = clock(green.at), clock(failure.reds[0].at)
        since = f"has failed since {first}" if passed < first else "fails since the code changed"
        return f"{failure.shown} passed at {passed}, and {since}"
    return f"{failure.shown} fails{from_the_start}"


def failing(evidence: Evidence, most: int = NAMED_FAILURES) -> list[str]:
    """Those that the session broke first."""
    standing = evidence.standing
    ranked = sorted(standing[:50], key=lambda failure: not evidence.passed_before(failure)) + standing[50:]
    lines = [_failure(evidence, failure) for failure in ranked[:most]]
    return lines + [f"others that have failed: {len(standing) - most}"] * (len(standing) > most)


def other_checks(evidence: Evidence) -> Iterator[str]:
    for red in filter(None, map(evidence.still_red, KINDS[1:])):
        is_last = not any(run.kind == red.kind and run.at > red.at for run in evidence.record.runs)
        yield f"{red.kind}: red at {clock(red.at)} ({red.tool}), not run {'' if is_last else 'as widely '}since"


def is_worth_telling(note: Note) -> bool:
    """What was left to the stop is told by the stop, and the session may rework its own drafts."""
    is_rework = note.excuse in (excuses.WRITTEN_THIS_SESSION, excuses.UNPUSHED_OWN_FILE) and not note.was_red
    return note.how != "deferred" and not (is_rework and note.how == "passed")


def _line(note: Note) -> str:
    where = f"{note.path}:{note.line}: " if note.line else f"{note.path}: " if note.path else ""
    test = f"`{note.tests[0][-1]}`" if note.tests and note.tests[0] else "it"
    is_new_value = note.expected and note.excuse != excuses.REWRITTEN_WITH_SOURCE
    what = f"{test} now expects {note.expected[1]}, was {note.expected[0]}" if is_new_value else note.message
    return f"{where}{what}{f' ({note.why})' * bool(note.why)}"


def _rank(note: Note) -> int:
    """What hid a failure comes first, with the agent's own word. What the person chose comes last."""
    if note.how in ("approved", "asked") or note.excuse.startswith("user-asked"):
        return CHOSEN
    return GRAVE if note.was_red or note.how == "waived" else NEW_VALUE if note.expected else OTHER


def lines(worktrees: list[Evidence], notes: list[Note], most_failures: int = NAMED_FAILURES) -> list[str]:
    """The first is the state of the worktree that fares worst, or a plain heading if there is none."""
    ranked = sorted(worktrees, key=lambda evidence: list(ENDINGS).index(evidence.ending))
    below = [(_rank(note), _line(note)) for note in notes]
    for each in ranked:
        first = [DAMAGED] * each.record.is_damaged + [state(each) + each.where] * (each is not ranked[0])
        below += [(FAILING, line) for line in first + failing(each, most_failures)]
        below += [(RED_CHECK, line) for line in other_checks(each)]
    heading = f"hookpack: {state(ranked[0])}{ranked[0].where}" if ranked else HEADING
    below.sort(key=lambda pair: pair[0])
    return list(map(text.printable, [heading, *dict.fromkeys(line for _, line in below)]))


def as_notice(all_lines: list[str]) -> str:
    first, *below = all_lines
    if len(all_lines) > LINES:
        below[LINES - 2 :] = [f"and {len(below) - LINES + 2} more: `.claude/hookpack receipt`"]
    return "\n".join([first, *(f"- {line}" for line in below)]) if below or first != HEADING else ""
