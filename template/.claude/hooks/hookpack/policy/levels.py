"""What becomes of a finding. The only place that applies markers, evidence, approvals, levels and strictness."""

from __future__ import annotations

from hookpack import guards
from hookpack.model.excuses import COMMENT_EXPLAINS, EVERYDAY
from hookpack.system.config import switch

from . import markers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Action, Comments, Finding
    from hookpack.system.config import Config, Part


def excuses_of(finding: Finding) -> tuple[str, ...]:
    is_excusable = finding.excusable and finding.guard != "team_rules"
    return guards.rule(finding.rule).excused_by if is_excusable else ()


def to_weigh(findings: list[Finding], action: Action) -> dict[Finding, tuple[str, ...]]:
    """Those on which evidence may bear, each with its excuses. Most edits of a test need none read."""
    weighed = {}
    for finding in (finding for finding in findings if not finding.level):
        excuses = excuses_of(finding)
        if not EVERYDAY.isdisjoint(excuses) and action.origin == "call" and not _has_runs(action):
            finding.verdict = "harmless"
        elif set(excuses) - {COMMENT_EXPLAINS}:
            weighed[finding] = excuses
    return weighed


def _has_runs(action: Action) -> bool:
    from hookpack.session import recorder

    return bool(action.session) and recorder.has_runs(action.workspace, action.session, action.root)


def decide(guard: Part, findings: list[Finding], action: Action) -> None:
    """Give each finding its level. Those that the audit passes on have one already, which may yet be lowered."""
    config, strict = action.workspace.config, switch("GUARDRAILS_STRICT")
    fresh = [finding for finding in findings if not finding.level]
    _apply_markers(guard, fresh, config)
    _apply_reasons([] if strict else fresh)
    for finding in fresh:
        if not finding.waiver and action.granted:
            finding.waiver = action.granted(finding)
        finding.level = _level(finding, action, strict=strict)
        finding.is_doubt = finding.level == "warn" and not _is_chosen(finding, config)
    for finding in findings:
        if finding.level in ("block", "ask"):
            finding.level = _in_the_end(guard, finding, action)


def set_level(rule: str, config: Config) -> str:
    """The team's level for a rule, or else the pack's."""
    own = {f"team_rules/{entry['id']}": entry["level"] for entry in config.team_rules}
    return own.get(rule) or config.rule_levels.get(rule) or guards.rule(rule).severity


def is_hard(finding: Finding, config: Config) -> bool:
    """What would only be warned of is refused in the test that is the task, unless the team chose the level."""
    if finding.verdict == "task" and finding.rule not in config.rule_levels:
        return True
    return not finding.likely and set_level(finding.rule, config) in ("block", "ask")


def counts(finding: Finding, config: Config) -> bool:
    """Whether the audit passes it on. A soft hit was for the model at the call, and is not worth another turn."""
    is_told = finding.likely or finding.was_red or _is_chosen(finding, config)
    return is_told or is_hard(finding, config) or switch("GUARDRAILS_STRICT")


def _is_chosen(finding: Finding, config: Config) -> bool:
    return finding.guard == "team_rules" or finding.rule in config.rule_levels


def _level(finding: Finding, action: Action, *, strict: bool) -> str:
    config = action.workspace.config
    level, soft = set_level(finding.rule, config), not strict and not is_hard(finding, config)
    if level == "off" or finding.verdict == "harmless":
        return "off"
    passes = finding.verdict in ("passed", "deferred") and (not strict or finding.excuse in EVERYDAY)
    if finding.waiver:
        return _with_waiver(finding, action, soft=soft, passes=passes)
    return "passed" if passes else "warn" if soft else "ask" if level == "ask" else "block"


def _with_waiver(finding: Finding, action: Action, *, soft: bool, passes: bool) -> str:
    """The agent's word does not lift the task's test. In `check` the reviewer is the one who is asked."""
    waivers = action.workspace.config.waivers
    if finding.comments and finding.comments.standing:
        return "off"
    if soft or (waivers == "tell" and finding.verdict != "task") or (waivers == "ask" and action.origin == "diff"):
        return "waived"
    return "passed" if passes else "block" if waivers == "never" else "ask"


def _in_the_end(guard: Part, finding: Finding, action: Action) -> str:
    """What a refusal or a question comes to. At a stop the audit may be warn-only, or the rule's own guard."""
    lenient = action.workspace.config.guards_warn_only
    if guard.id in lenient or finding.guard in lenient:
        return "waived" if finding.waiver else "warn"
    if _is_approved(finding, action):
        finding.verdict, finding.evidence = "approved", "the person approved it"
        return "passed"
    if action.stop and action.stop.again:  # an agent is sent back only once
        return "warn"
    asks = finding.level == "ask" and action.origin == "call" and action.event and action.event.can_ask
    return "ask" if asks else "block"


def _is_approved(finding: Finding, action: Action) -> bool:
    if action.origin == "turn" and action.session:
        from hookpack.session import notes

        return any(note.how in ("approved", "asked") and note.is_about(finding) for note in notes.of_turn(action))
    if action.approved is None and action.origin == "call" and action.event:
        from . import approvals

        action.approved = approvals.take(action)
    return bool(action.approved)


def _apply_markers(guard: Part, findings: list[Finding], config: Config) -> None:
    places: dict[tuple[Comments, tuple[str, ...]], list[Finding]] = {}
    for finding in findings:
        if finding.comments:
            own = guards.rule(finding.rule).markers if finding.guard != "team_rules" else ()
            places.setdefault((finding.comments, own or tuple(guard.markers)), []).append(finding)
    for (comments, names), here in places.items():
        if after := markers.find(comments.after(), names):
            soft = {finding for finding in here if not is_hard(finding, config)}
            markers.waive(here, soft, after, markers.find(comments.before(), names))


def _apply_reasons(findings: list[Finding]) -> None:
    """A new comment that says why an error is dropped is as good as a marker."""
    places: dict[Comments, list[Finding]] = {}
    for finding in findings:
        if finding.comments and not (finding.bare or finding.waiver) and COMMENT_EXPLAINS in excuses_of(finding):
            places.setdefault(finding.comments, []).append(finding)
    for comments, here in places.items():
        if after := comments.after():
            from . import reasons

            markers.waive(here, set(), reasons.find(after), reasons.find(comments.before()))
