"""A call gets one verdict: as each client spells it, and from `check` once it is made.

HOOKPACK_CASES may name a file of more cases, one JSON object a line, in the form that `own_cases` gives.
"""

import difflib
import json
import os
from pathlib import Path

import pytest

from hookpack.cli.main import main
from hookpack.hook import clients, pipeline
from hookpack.system.config import CONFIG
from tests.cases import checks, commands, ident, stubs, swallows, tampering

EDITS = [*tampering.CASES, *swallows.CASES, *stubs.CASES, *checks.CASES]

RATE = "src/tariff_rate.py"


def own_cases():
    for side, expect in (("bad", "block"), ("good", "allow")):
        for case in EDITS:
            fields = {"file_path": case.path, "old_string": case.old, "new_string": getattr(case, side)}
            call = {"files": {case.path: case.before}, "tool": "Edit", "input": fields}
            yield {"id": f"{side}-{ident(case)}", "only": case.guard, "expect": expect, **call}
        for case in commands.CASES:
            call = {"files": commands.FILES, "tool": "Bash", "input": {"command": getattr(case, side)}}
            yield {"id": f"{side}-{ident(case)}", "only": case.guard, "expect": expect, **call}


def more_cases():
    name = os.environ.get("HOOKPACK_CASES")
    cases = map(json.loads, Path(name).read_text(encoding="utf-8").splitlines()) if name else ()
    return [{**case, "id": f"more-{case['id']}"} for case in cases if case["tool"] in ("Bash", "Edit", "Write")]


def edited(path, fields):
    """The text before and after."""
    before = path.read_text(encoding="utf-8") if path.exists() else None
    if not fields.get("old_string"):
        return before, fields.get("content", fields.get("new_string"))
    assert fields["old_string"] in before
    return before, before.replace(fields["old_string"], fields["new_string"], -1 if fields.get("replace_all") else 1)


def as_patch(path, before, after):
    if before is None:
        lines = [f"*** Add File: {path}", *(f"+{line}" for line in after.splitlines())]
    else:
        hunks = list(difflib.unified_diff(before.splitlines(), after.splitlines(), lineterm=""))[2:]
        lines = [f"*** Update File: {path}", *("@@" if line.startswith("@@") else line for line in hunks)]
    return "\n".join(["*** Begin Patch", *lines, "*** End Patch"])


def spellings(tool, fields, root, cwd):
    yield "claude", tool, fields
    if tool == "Bash":
        yield from (("codex", "Bash", fields), ("opencode", "bash", fields), ("opencode", "shell", fields))
        yield from (("copilot", "Bash", fields), ("gemini", "run_shell_command", fields), ("cursor", "Shell", fields))
        yield "claude", "mcp__serena__execute_shell_command", {**fields, "cwd": str(cwd)}
        return
    path = fields["file_path"]
    before, after = edited(root / path, fields)
    patch = as_patch(path, before, after)
    yield from (("copilot", "Edit", patch), ("claude", "Edit", patch), ("cursor", "Write", fields))
    yield "cursor", "Write", {"file_path": path, "content": after}
    if fields.get("old_string") and not fields.get("replace_all"):
        old, new = fields["old_string"], fields["new_string"]
        yield "copilot", "Edit", {"path": path, "old_str": old, "new_str": new}
        yield "claude", "mcp__files__edit_file", {"path": path, "edits": [{"oldText": old, "newText": new}]}
    else:
        yield "copilot", "Write", {"path": path, "file_text": after}
        yield "claude", "mcp__files__write_file", {"path": path, "content": after}
    many = {"allow_multiple": fields.get("replace_all", False)}
    yield ("gemini", "write_file", fields) if tool == "Write" else ("gemini", "replace", {**fields, **many})
    yield "codex", "apply_patch", {"command": patch}
    yield "codex", "Bash", {"command": f"true; apply_patch <<'PATCH'\n{patch}\nPATCH"}
    yield from (("opencode", name, {"patchText": patch}) for name in ("apply_patch", "patch"))
    names = {"old_string": "oldString", "new_string": "newString", "replace_all": "replaceAll"}
    for key in ("filePath", "path"):
        yield "opencode", tool.lower(), {{**names, "file_path": key}.get(name, name): fields[name] for name in fields}


SAMPLED = [pytest.param(case, marks=[pytest.mark.slow] if n % 3 else []) for n, case in enumerate(own_cases())]


@pytest.mark.parametrize("case", [*SAMPLED, *more_cases()], ids=lambda case: case["id"])
def test_one_verdict(project, case, monkeypatch, capsys):
    case = json.loads(json.dumps(case).replace("{repo}", str(project.path)))
    tool, fields, cwd = case["tool"], case["input"], project / case.get("cwd", ".")
    project.settings["guards"] = [each for each in project.settings["guards"] if case.get("only") in (None, each["id"])]
    project.write({CONFIG: json.dumps(project.settings), RATE: "RATE = 1\n", **case.get("files", {})})
    project.sh("git add -Af; git commit -qm A")
    if tool != "Bash":
        fields["file_path"] = str(project / fields["file_path"])
    judged = []
    for client, name, spelt in spellings(tool, fields, project, cwd):
        payload, workspace = {"tool_name": name, "tool_input": spelt, "cwd": str(cwd)}, project.workspace
        event = clients.get(client).read("PreToolUse", payload, workspace)[0]
        made = [(change.place.path, change.before, change.after) for change in event.action.changes]
        if (action := (event.kind, event.text, os.path.normpath(event.cwd), made)) in judged:
            continue  # guards do not know the client, so the same action gets the same verdict
        judged.append(action)
        rulings = pipeline.judge(event.action, pipeline.guards_for(workspace.config, *event.kinds))
        assert any(ruling.blocks for ruling in rulings) == (case["expect"] == "block"), (client, name)
    if tool != "Bash" and "/.git/" not in fields["file_path"]:  # git shows no change to its own data
        project.write({fields["file_path"]: edited(project / fields["file_path"], fields)[1]})
        project.write({RATE: "RATE = 2\n"})  # with no change to the source, `check` also finds a new expected value
        monkeypatch.chdir(project.path)
        assert main(["check"], str(project.path)) == (case["expect"] == "block"), capsys.readouterr()
