"""A team's own rules, from the answer `team_rules`: commands, files, and code that may not be added."""

from __future__ import annotations

from hookpack.model import Comments, Finding
from hookpack.system import globs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Action, Change, ShellRun

    Rule = dict[str, str]

ADVICE = (
    "Follow the team's rule. If you cannot, stop and tell the user.\n"
    "For a deliberate exception, add a comment `rule-ok: <reason>` at that place."
)


def check(action: Action) -> list[Finding]:
    rules = action.workspace.config.team_rules
    findings = list(_in_shell(action.shell, rules, action.changes)) if action.shell else []
    for change in action.changes:
        names = [name for name in dict.fromkeys((change.place.rel, change.source.rel)) if name]
        here = [rule for rule in rules if any(_covers(rule, name, action) for name in names)]
        findings += _in_file(change, here) if here else ()
    return findings


def _covers(rule: Rule, rel: str, action: Action) -> bool:
    if rule["files"]:
        return globs.matches(rule["files"], rel) and not globs.any_match(action.workspace.config.unguarded_globs, rel)
    from hookpack.code import scope

    return bool(rule["adds"] and scope.language(rel)) and scope.is_guarded(rel, action.workspace.config)


def _finding(rule: Rule, path: str, line: int, span: tuple[int, int], comments: Comments) -> Finding:
    return Finding(f"team_rules/{rule['id']}", path, line, rule["say"], span=span, comments=comments)


def _in_shell(shell: ShellRun, rules: list[Rule], changes: list[Change]) -> Iterator[Finding]:
    comments, shown = Comments(lambda: shell.comments), {change.place.path for change in changes}
    touched = [effect for effect in shell.effects if effect.kind != "chmod" and effect.place.path not in shown]
    for rule in rules:
        for line in _matching_lines(rule["command"], shell):
            yield _finding(rule, "", 0, (line - 1, line + 1), comments)
        for effect in touched if rule["files"] and not rule["adds"] else ():
            if globs.matches(rule["files"], effect.place.rel):
                yield _finding(rule, effect.place.rel, 0, (effect.span[0] - 1, effect.span[1] + 1), comments)


def _matching_lines(pattern: str, shell: ShellRun) -> list[int]:
    commands = shell.commands if pattern else []
    return sorted({command.line for command in commands if globs.name_matches(pattern, " ".join(command.argv))})


def _in_file(change: Change, rules: list[Rule]) -> Iterator[Finding]:
    from hookpack.code import patterns

    rel = change.place.rel
    comments = Comments(lambda: patterns.comments(rel, change.after), lambda: patterns.comments(rel, change.before))
    lines = patterns.added_lines(change) if any(rule["adds"] for rule in rules) else []
    for rule in rules:
        if not rule["adds"]:
            yield _finding(rule, rel, 0, (0, 10**9), comments)
            continue
        for line in patterns.matching(rule["adds"], lines, rule["id"]):
            yield _finding(rule, rel, line, (line - 1, line), comments)
