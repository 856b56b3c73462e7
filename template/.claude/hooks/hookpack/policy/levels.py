"""What becomes of a finding. The only place that applies markers, evidence, approvals, levels and strictness."""

from __future__ import annotations

from hookpack import guards
from hookpack.system.config import switch

from . import markers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.model import Action, Comments, Finding
    from hookpack.system.config import Config, Part

EXPLAINABLE = ("no_swallowed_errors/empty-handler", "no_swallowed_errors/discarded")
WEIGHED = ("no_test_tampering/", "no_bash_test_", "protect_files/migration", "protect_hooks/git-hooks")


def decide(guard: Part, findings: list[Finding], action: Action) -> None:
    """Give each finding its full rule id and its level. Those that the audit passes on have been weighed already."""
    config, strict = action.workspace.config, switch("GUARDRAILS_STRICT")
    fresh = [finding for finding in findings if not finding.level]
    _apply_markers(guard, fresh, config)
    if not strict:
        _apply_reasons([finding for finding in fresh if finding.rule in EXPLAINABLE and not finding.waiver])
    weighed = [f for f in fresh if f.rule.startswith(WEIGHED) and (is_hard(f, config) or f.rule.endswith("-value"))]
    if weighed:
        from . import excuses

        excuses.weigh(weighed, action)
    for finding in fresh:
        if not finding.waiver and action.granted:
            finding.waiver = action.granted(finding)
        finding.level = _level(finding, action, strict=strict)
    for finding in findings:
        if finding.level in ("block", "ask"):
            finding.level = _in_the_end(guard, finding, action)


def set_level(rule: str, config: Config) -> str:
    """The team's level for a rule, or else the pack's."""
    own = {f"team_rules/{entry['id']}": entry["level"] for entry in config.team_rules}
    return own.get(rule) or config.rule_levels.get(rule) or guards.rule(rule).severity


def is_hard(finding: Finding, config: Config) -> bool:
    return not finding.likely and set_level(finding.rule, config) in ("block", "ask")


def counts(finding: Finding, config: Config) -> bool:
    """Whether the audit passes it on. A soft hit was for the model at the call, and is not worth another turn."""
    chosen = finding.guard == "team_rules" or finding.rule in config.rule_levels
    return chosen or finding.likely or is_hard(finding, config) or switch("GUARDRAILS_STRICT")


def _level(finding: Finding, action: Action, *, strict: bool) -> str:
    config = action.workspace.config
    level = set_level(finding.rule, config)
    if level == "off" or finding.verdict == "harmless":
        return "off"
    if finding.waiver and finding.comments and finding.comments.standing:
        return "off"
    early = finding.verdict == "deferred" and finding.rule.endswith("/expected-value")  # no finding until the stop
    passes = early or (finding.verdict in ("passed", "deferred") and not strict)
    soft = (level == "warn" or finding.likely) and not strict
    if finding.waiver and (soft or _honours_waiver(finding, action)):
        return "waived"
    if passes:
        return "passed"
    if finding.waiver:
        return "block" if config.waivers == "never" else "ask"
    return "warn" if soft else "ask" if level == "ask" else "block"


def _honours_waiver(finding: Finding, action: Action) -> bool:
    """In `check` the reviewer is the one who is asked."""
    waivers = action.workspace.config.waivers
    if waivers == "tell":
        return finding.verdict != "failing" or not (action.event and action.event.can_ask and action.origin == "call")
    return waivers == "ask" and action.origin == "diff"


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
        from . import receipt

        return receipt.how_settled(action, finding) in ("approved", "asked")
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
        if finding.comments and not finding.bare:
            places.setdefault(finding.comments, []).append(finding)
    for comments, here in places.items():
        if after := comments.after():
            from . import reasons

            markers.waive(here, set(), reasons.find(after), reasons.find(comments.before()))
