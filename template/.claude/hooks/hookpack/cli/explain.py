"""`explain`: a guard or rule, or the verdict on a command or a payload. It runs nothing and logs nothing."""

from __future__ import annotations

import json
import os
import sys
import textwrap

from hookpack import guards
from hookpack.hook import clients, main, pipeline
from hookpack.model import Effect
from hookpack.policy import levels, wording
from hookpack.shell import UNKNOWN
from hookpack.system import text
from hookpack.system.errors import PackError

from . import rule_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    import argparse
    from typing import Any

    from hookpack.model.rules import Rule
    from hookpack.policy import GuardResult
    from hookpack.system.config import Config
    from hookpack.system.workspace import Workspace

LEVELS = {"block": "blocks", "ask": "asks", "warn": "warns", "off": "off"}
TEAM = "team_rules"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "subject",
        nargs="?",
        default="-",
        metavar="COMMAND",
        help="a shell command, a hook payload in JSON, a guard or a rule id; `-` or nothing reads standard input",
    )
    parser.add_argument("--adds", metavar="FILE", help="take COMMAND as text, and judge adding it to this file")
    parser.add_argument("--client", default=clients.DEFAULT, help="whose payload it is")
    parser.add_argument("--json", action="store_true", help="print JSON")


def _payload(subject: str, adds: str | None) -> dict[str, Any]:
    source = text.decode(sys.stdin.buffer.read()) if subject == "-" else subject
    if adds:
        path = os.path.abspath(adds)
        content = "".join(part.removesuffix("\n") + "\n" for part in (text.read(path), source) if part is not None)
        return {"tool_name": "Write", "tool_input": {"file_path": path, "content": content}, "cwd": os.getcwd()}
    if not source.strip():
        raise PackError("give a shell command or a payload, as the argument or on standard input.")
    if "".join(source.split(maxsplit=2)[:2]).startswith(('{"', "{}")):
        return main.parse_payload(source.encode("utf-8", "replace"))
    return {"tool_name": "Bash", "tool_input": {"command": source}, "cwd": os.getcwd()}


def _rules(name: str, config: Config) -> dict[str, str]:
    """The summary of the rule of that id, or of each of that guard's."""
    summaries = {rule.id: rule.summary for rule in guards.rules(name.partition("/")[0])}
    for rule in config.team_rules:
        scope = ", ".join(f"{key} {rule[key]}" for key in ("command", "files", "adds") if rule[key])
        summaries[f"{TEAM}/{rule['id']}"] = f"{rule['say']} [{scope}]"
    return {key: summary for key, summary in summaries.items() if name in (key, key.partition("/")[0])}


def _details(rule: Rule, markers: list[str]) -> dict[str, str]:
    fails, passes = ("\n\n".join("\n".join(rule_text.shown(one)) for one in some) for some in (rule.fails, rule.passes))
    return {"why": rule.why, "fails": fails, "passes": passes, "allowed": rule_text.ways_to_allow(rule, markers)}


def _paragraphs(row: dict[str, str]) -> list[str]:
    heading = f"{row['rule']} ({LEVELS[row['level']]}): {row['summary']}"
    if "why" not in row:
        return [text.printable(heading)]
    examples = [f"{title}:\n{textwrap.indent(row[title.lower()], '    ')}" for title in ("Fails", "Passes")]
    return [f"{part}\n" for part in (heading, row["why"], *examples, row["allowed"]) if part]


def _describe(name: str, config: Config, *, as_json: bool) -> int:
    guard_id = name.partition("/")[0]
    guard = config.guard(guard_id)
    rows = [
        {"rule": key, "level": levels.set_level(key, config), "summary": summary}
        for key, summary in _rules(name, config).items()
    ]
    if guard and "/" in name and not rows:
        raise PackError(f"there is no rule {name}. `explain {guard_id}` lists that guard's rules.")
    if guard and name in guards.rule_ids(guard_id):
        rows[0].update(_details(guards.rule(name), guard.markers))
    advice = guards.advice(guard_id) if guard else ""
    if as_json:
        print(json.dumps({"guard": guard_id, "on": bool(guard), "rules": rows, "advice": advice}, indent=2))
    else:
        print(
            *(part for row in rows for part in _paragraphs(row)),
            advice or f"{guard_id} is off in this project.",
            sep="\n",
        )
    return 0


def _judge(payload: dict[str, Any], client: str, workspace: Workspace) -> tuple[list[GuardResult], list[Effect]]:
    name = payload.get("hook_event_name") or ("PreToolUse" if "tool_name" in payload else "")
    results: list[GuardResult] = []
    effects: list[Effect] = []
    for event in clients.find(client, workspace.config).speaker(payload).read(name, payload, workspace):
        if event.action:
            event.action.stop = None  # nothing is sent back
            event.can_ask, event.action.event = True, event
            event.action.approved = False  # nor may it use up an approval
            results += pipeline.judge(event.action, pipeline.guards_for(workspace.config, *event.kinds))
            effects += event.action.shell.effects if event.action.shell else []
    return results, effects


def _verdict(results: list[GuardResult]) -> str:
    levels = {finding.level for result in results for finding in result.findings}
    return next((worst for worst in ("block", "ask", "warn") if worst in levels), "allow")


def _as_data(result: GuardResult) -> dict[str, Any]:
    standing = result.blocks + result.asks + result.warnings
    return {
        "guard": result.guard.id,
        "verdict": _verdict([result]),
        "reasons": [wording.describe(finding) for finding in standing],
        "rules": [finding.rule for finding in standing],
        "waived": [wording.describe(finding) for finding in result.waived],
    }


def _as_lines(result: GuardResult) -> list[str]:
    waived = [f"WAIVED: {wording.describe(found)} ({': '.join(found.waiver or ())})" for found in result.waived]
    reports = (result.refusal(), result.question(), result.warning())
    return [*(line for report in reports for line in report.splitlines()), *waived]


def run(args: argparse.Namespace, workspace: Workspace) -> int:
    guard_id, config = args.subject.partition("/")[0], workspace.config
    if (config.guard(guard_id) or guard_id in (TEAM, *config.guards_off)) and " " not in args.subject and not args.adds:
        return _describe(args.subject, config, as_json=args.json)
    return _show_verdict(args, workspace)


def _show_verdict(args: argparse.Namespace, workspace: Workspace) -> int:
    results, effects = _judge(_payload(args.subject, args.adds), args.client, workspace)
    verdict = _verdict(results)
    touched = [{"effect": effect.kind, "path": effect.place.shown.replace(UNKNOWN, "?")} for effect in effects]
    if args.json:
        print(json.dumps({"verdict": verdict, "guards": list(map(_as_data, results)), "effects": touched}, indent=2))
    else:
        lines = [verdict, *(f"  would {item['effect']} {item['path']}" for item in touched)]
        lines += [line for result in results for line in _as_lines(result)]
        print("\n".join(map(text.printable, lines)))
    return 1 if verdict in ("block", "ask") else 0
