"""What `check` prints: text, JSON, GitHub annotations or SARIF."""

from __future__ import annotations

from hookpack import guards
from hookpack.system import text

GITHUB_ANNOTATIONS = 10  # of a step; any more are only in its log, which shows nothing but their messages
# What `check` itself finds, beside the guards.
OWN_RULES = {
    "check/guard-removed": "A guard that is on in the base is not there to judge the diff",
    "require_trailers/missing": "No commit trailer names a new marker",
}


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
        words = [f"{count} {noun}{'' if count == 1 else 's'}" for count, noun in counts]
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


def _summary(rule: str) -> str:
    if rule in guards.rule_ids(rule.partition("/")[0]):
        return guards.rule(rule).summary
    return OWN_RULES.get(rule, f"A new `{rule}:` marker waives a finding")


def as_sarif(result: Result) -> str:
    import json
    from urllib.parse import quote

    rows = result.findings + result.markers
    rules = [{"id": rule, "shortDescription": {"text": _summary(rule)}} for rule in sorted({row.rule for row in rows})]
    results = [
        {
            "ruleId": row.rule,
            "level": row.level,
            "message": {"text": text.printable(row.message) or "no reason given"},
            "locations": [
                {
                    "physicalLocation": {
                        "artifactLocation": {"uri": quote(result.prefix + row.path, errors="surrogateescape")},
                        "region": {"startLine": row.line},
                    }
                }
            ],
        }
        for row in rows
    ]
    run: dict[str, object] = {"tool": {"driver": {"name": "hookpack", "rules": rules}}, "results": results}
    if result.notes:
        notes = [{"level": "note", "message": {"text": text.printable(note)}} for note in result.notes]
        run["invocations"] = [{"executionSuccessful": True, "toolExecutionNotifications": notes}]
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2)
