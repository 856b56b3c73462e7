"""All the hooks of one call on each client, as a ratio to the floor in the shell that the client uses.

python -m tests.bench.clients [CLIENT...] [--rounds N] [--cpu] [--python PROGRAM]
"""

import argparse
import json
import re
import sys
import tempfile

from tests.bench import samples
from tests.bench.speed import FLOOR, Bench, hooks

CLAUDE, COPILOT = ".claude/settings.json", ".github/hooks/hookpack.json"
EVENTS = {"PreToolUse": "BeforeTool", "PostToolUse": "AfterTool"}
# The shell, and the files whose hooks run.
WIRING = {
    "claude": ("sh", [CLAUDE]),
    "codex": ("bash", [".codex/hooks.json"]),
    "opencode": ("sh", []),
    "copilot": ("bash", [COPILOT, CLAUDE]),
    "gemini": ("bash", [".gemini/settings.json"]),
    "cursor": ("sh", [CLAUDE]),
}


def shell_call(client, command, output):
    """The tool, its input, and the fields of its result."""
    ended = f"{output}<shellId: 1 completed with exit code 0>"
    tool, result = {
        "claude": ("Bash", {"tool_response": {"stdout": output}}),
        "codex": ("Bash", {"tool_response": output}),
        "opencode": ("bash", {"tool_response": output, "exit": 0}),
        "copilot": (
            "Bash",
            {"tool_result": {"text_result_for_llm": ended}},
        ),
        "gemini": ("run_shell_command", {"tool_response": {"llmContent": f"Output: {output}\nProcess Group PGID: 7"}}),
        "cursor": ("Shell", {"tool_output": json.dumps({"exitCode": 0, "stdout": output})}),
    }[client]
    return tool, {"command": command}, result


def edit_call(client, text, edit):
    path, old, new = edit["file_path"], edit["old_string"], edit["new_string"]
    [line] = (line for line in text.split("\n") if old in line)  # a patch takes whole lines
    patch = f"*** Begin Patch\n*** Update File: {path}\n@@\n-{line}\n+{line.replace(old, new)}\n*** End Patch"
    tool, fields = {
        "claude": ("Edit", edit),
        "codex": ("apply_patch", {"command": patch}),
        "opencode": ("edit", {"path": path, "oldString": old, "newString": new}),
        "copilot": ("Edit", {"path": path, "old_str": old, "new_str": new}),
        "gemini": ("replace", edit),
        "cursor": ("Write", edit),
    }[client]
    return tool, fields, {}


def commands(pack, client, event, tool):
    if client == "opencode":  # its plugin starts Python itself
        wanted = event == "PreToolUse" or tool == "bash"
        return [f"exec python3 -ISXutf8 .claude/hooks/_dispatch.py opencode {event}"] * wanted
    wired = [json.loads(pack.read(name))["hooks"] for name in WIRING[client][1]]
    groups = [group for events in wired for group in events.get(event) or events[EVENTS[event]]]
    handlers = [group.get("hooks", [group])[0] for group in groups if re.fullmatch(group["matcher"], tool)]
    return [handler.get("bash") or handler["command"] for handler in handlers]


def job(pack, client, tool, fields, result):
    known = {"session_id": client, "cwd": str(pack.path), "tool_name": tool, "tool_input": fields}
    known.update({"cursor_version": "2.4"} if client == "cursor" else {})
    return [
        (pack, command, json.dumps({**known, **more}))
        for event, more in (("PreToolUse", {}), ("PostToolUse", result))
        for command in commands(pack, client, event, tool)
    ]


def measure(bench):
    name, text, edit = samples.edit("test", "py", 500)
    [pack] = bench.packs("clients", {name: text}, extra_clients=list(WIRING)[1:5])
    print("client: a shell call, a test run with 10,000 lines, an edit of a 500-line test")
    plain = bench.env
    for client in bench.args.clients or WIRING:
        bench.shell, bench.env = WIRING[client][0], plain
        bench.run(*hooks(pack, "UserPromptSubmit", session_id=client)[0])  # within a turn, each call is also noted
        bench.env = {**plain, "COPILOT_PROJECT_DIR": "."} if client == "copilot" else plain
        calls = (
            shell_call(client, samples.PLAIN, "ok"),
            shell_call(client, "pytest -v", samples.pytest_output(10_000)),
            edit_call(client, text, edit),
        )
        jobs = [job(pack, client, *call) for call in calls]
        assert not any(bench.run(*step)[1] for steps in jobs for step in steps)
        floor, *times = bench.medians(bench.args.rounds, [(pack, FLOOR, jobs[0][0][2])], *jobs)
        print(f"{client}: {', '.join(f'{seconds / floor:.2f}' for seconds in times)} ({floor * 1000:.1f} ms)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("clients", nargs="*", metavar="CLIENT")
    parser.add_argument("--rounds", type=int, default=60)
    parser.add_argument("--cpu", action="store_true", help="count CPU time, on a busy machine")
    parser.add_argument("--python", default=sys.executable, help="the interpreter")
    parser.set_defaults(beside=None)
    with tempfile.TemporaryDirectory() as folder:
        measure(Bench(parser.parse_args(), folder))
