"""What `check` prints: text, JSON, GitHub annotations or SARIF."""

from __future__ import annotations

from collections import Counter

from hookpack import guards
from hookpack.system import text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Finding

GITHUB_ANNOTATIONS = 10  # of a step; any more are only in its log, which shows nothing but their messages
SARIF_DESCRIPTION = 1024  # the most characters that GitHub takes
# What `check` itself finds, beside the guards: a summary, why, and what to do.
OWN_RULES = {
    "check/guard-removed": (
        "A guard that is on in the base is not there to judge the diff",
        "A change could switch a guard off in order to pass it.",
        "Turn it off in a change of its own, or run check from a worktree of the base.",
    ),
    "require_trailers/missing": (
        "No commit trailer names a new marker",
        "A trailer shows each waiver in the history.",
        "Add `Escape-Markers: path:line` to the commit message.",
    ),
}
TEAM_RULE = ("A rule of this team's is broken", "The answer team_rules states it.", "Do as the message says.")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


class Row:
    """A finding, or a new marker with its reason as the message."""

    def __init__(self, path: str, line: int, rule: str, level: str, message: str) -> None:
        self.path = path
        self.line = max(line, 1)
        self.rule = rule  # or the marker's name
        self.level = level  # "error", "warning" or "note"
        self.message = message


class Result:
    def __init__(self, files: int) -> None:
        self.files = files
        self.findings: list[Row] = []
        self.markers: list[Row] = []
        self.judged: list[Finding] = []  # those that were waived or excused too
        self.notes: list[str] = []
        self.prefix = ""  # from the top of the repository to the project

    @property
    def errors(self) -> int:
        return sum(row.level == "error" for row in self.findings)

    @property
    def summary(self) -> str:
        counts = (
            (self.errors, "finding"),
            (len(self.findings) - self.errors, "warning"),
            (len(self.markers), "new marker"),
            (self.files, "changed file"),
        )
        words = [counted(count, noun) for count, noun in counts]
        return f"{', '.join(words[:3])} in {words[3]}"


def as_text(result: Result) -> str:
    labels = {"error": "", "warning": "warning: "}
    lines = [f"{row.path}:{row.line}: {labels[row.level]}{row.message} [{row.rule}]" for row in result.findings]
    lines += [f"{row.path}:{row.line}: new marker {row.rule}: {row.message}" for row in result.markers]
    return "\n".join(map(text.printable, [*lines, *result.notes, result.summary]))


def as_json(result: Result) -> str:
    import json

    findings = [
        {
            "path": row.path,
            "line": row.line,
            "guard": row.rule.partition("/")[0],
            "rule": row.rule,
            "level": row.level,
            "message": row.message,
        }
        for row in result.findings
    ]
    markers = [
        {"path": row.path, "line": row.line, "marker": row.rule, "reason": row.message} for row in result.markers
    ]
    return json.dumps(
        {"findings": findings, "markers": markers, "notes": result.notes, "files": result.files}, indent=2
    )


def as_github(result: Result) -> str:
    def escape(value: str, special: str = "") -> str:
        return "".join(f"%{ord(char):02X}" if char in f"%{special}" else char for char in text.printable(value))

    rows, lines = result.findings + result.markers, []
    for row in rows:
        path = result.prefix + row.path
        message = f"{path}:{row.line}: {row.message}" if len(rows) > GITHUB_ANNOTATIONS else row.message
        where = f"file={escape(path, ':,')},line={row.line},title={escape(row.rule, ':,')}"
        lines.append(f"::{row.level.replace('note', 'notice')} {where}::{escape(message)}")
    return "\n".join([*lines, *(f"::notice::{escape(note)}" for note in result.notes), result.summary])


def _described(rule: str) -> tuple[str, str, str]:
    guard, slash, _ = rule.partition("/")
    if rule in guards.rule_ids(guard):
        return guards.rule(rule).summary, guards.rule(rule).why, guards.advice(guard)
    marker = (
        f"A new `{rule}:` marker waives a finding",
        "No guard can tell if its reason is true.",
        "Read the reason.",
    )
    return OWN_RULES.get(rule, TEAM_RULE if slash else marker)


def _sarif_rule(rule: str) -> dict[str, object]:
    summary, why, advice = _described(rule)
    return {
        "id": rule,
        "shortDescription": {"text": summary},
        "fullDescription": {"text": f"{summary}. {why}".strip()[:SARIF_DESCRIPTION]},
        "help": {"text": f"{why}\n\n{advice}".strip()},
    }


def _fingerprints(rows: list[Row]) -> Iterator[str]:
    """Each stays the same when lines shift, so that GitHub knows an alert again."""
    import hashlib

    seen: Counter[str] = Counter()
    for row in rows:
        digest = hashlib.sha256(ascii((row.rule, row.path, row.message)).encode()).hexdigest()[:16]
        seen[digest] += 1
        yield f"{digest}:{seen[digest]}"


def as_sarif(result: Result) -> str:
    import json
    from urllib.parse import quote

    rows = result.findings + result.markers
    rules = [_sarif_rule(rule) for rule in sorted({row.rule for row in rows})]
    results = [
        {
            "ruleId": row.rule,
            "level": row.level,
            "message": {"text": text.printable(row.message) or "no reason given"},
            "partialFingerprints": {"primaryLocationLineHash": fingerprint},
            "locations": [
                {
                    "physicalLocation": {
                        "artifactLocation": {"uri": quote(result.prefix + row.path, errors="surrogateescape")},
                        "region": {"startLine": row.line},
                    }
                }
            ],
        }
        for row, fingerprint in zip(rows, _fingerprints(rows))
    ]
    run: dict[str, object] = {"tool": {"driver": {"name": "hookpack", "rules": rules}}, "results": results}
    if result.notes:
        notes = [{"level": "note", "message": {"text": text.printable(note)}} for note in result.notes]
        run["invocations"] = [{"executionSuccessful": True, "toolExecutionNotifications": notes}]
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2)
