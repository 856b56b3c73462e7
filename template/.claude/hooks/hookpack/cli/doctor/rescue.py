"""What is wrong with the pack's files, and what mends them.

_dispatch.py runs this file by its path when the pack is broken, so it imports nothing of the pack.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
import shlex
import sys
from datetime import datetime, timezone
from pathlib import Path

PROVENANCE = ".claude/PROVENANCE.json"
FROM_GIT = "git checkout HEAD -- .claude/hooks/_dispatch.py .claude/hooks/hookpack"
ANSWERS = (".copier-answers.hookpack.yml", ".copier-answers.yml")


def recorded(root: str) -> dict[str, str]:
    """Each pack file's hash as it was rendered. Raises OSError or ValueError."""
    record = json.loads(Path(root, PROVENANCE).read_bytes())
    if not isinstance(record, dict) or not isinstance(record.get("files"), dict):
        raise ValueError("it lists no files")
    return dict(record["files"])


def altered(root: str, files: dict[str, str]) -> list[str]:
    """The files that are there, but not as rendered. A checkout may have turned LF into CRLF."""
    paths = {rel: Path(root, rel) for rel in files if Path(root, rel).is_file()}
    return [
        rel
        for rel, path in paths.items()
        if hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest() != files[rel]
    ]


def some(names: list[str]) -> str:
    return ", ".join(names[:4]) + (f" and {len(names) - 4} more" if len(names) > 4 else "")


def faults(root: str) -> str:
    """How the files differ from those that were rendered, or ""."""
    try:
        files = recorded(root)
        unreadable = ""
    except (OSError, ValueError) as error:  # a merge that broke the pack is likely to break this too
        paths = [Path(root, PROVENANCE), *Path(root, ".claude/hooks/hookpack").rglob("*.[pj]*")]
        files = {path.relative_to(root).as_posix(): "" for path in paths if path.suffix != ".pyc"}
        unreadable = f"cannot read {PROVENANCE}: {error}"
    changed = altered(root, files)
    conflicted = [rel for rel in changed if re.search(rb"(?m)^<{7} ", Path(root, rel).read_bytes())]
    kinds = {"conflict markers in": conflicted}
    if not unreadable:
        kinds["missing:"] = [rel for rel in files if not Path(root, rel).is_file()]
        kinds["changed:"] = [rel for rel in changed if rel not in conflicted]
    return "; ".join(filter(None, [*(f"{kind} {some(rels)}" for kind, rels in kinds.items() if rels), unreadable]))


def render_again(root: str) -> str:
    """The command that restores the pack from where it came."""
    name = next((name for name in ANSWERS if Path(root, name).is_file()), "")
    if name and b"_src_path" not in Path(root, name).read_bytes():
        return "hookpack install --defaults --force ."
    return "copier recopy --defaults --overwrite --vcs-ref=:current:" + (f" -a {name}" if name == ANSWERS[0] else "")


def remedy(root: str) -> str:
    return f"At the root, run `{FROM_GIT}`. If that does not mend it, run `{render_again(root)}`."


def damage(root: str) -> str:
    """A line to add to a refusal that the pack could not word as a verdict."""
    found = faults(root)
    return f"The pack's files are damaged ({found}). {remedy(root)}\n" if found else ""


def _is_repair(root: str, payload: bytes) -> bool:
    try:
        call = json.loads(payload)
        command = call["tool_input"]["command"].strip()
        if not re.fullmatch(r"(?i)bash|powershell|shell|run_shell_command", call["tool_name"]):
            return False
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return False
    for spelling in (shlex.quote(root), f'"{root}"'):
        command = command.removeprefix(f"cd {spelling} && ")
    return command in (FROM_GIT, render_again(root), ".claude/hookpack doctor")


def mends_damage(root: str, payload: bytes) -> bool:
    """On a sound pack the same commands are judged as any other."""
    return _is_repair(root, payload) and bool(faults(root))


def answer(root: str, error: BaseException, is_call: bool, payload: bytes) -> int:
    """Answer in place of a pack that raised `error`, and give the exit status."""
    if is_call and _is_repair(root, payload):
        return 0
    causes = "; ".join(filter(None, [faults(root), f"{type(error).__name__}: {error}"]))
    said = f"hookpack is broken ({causes}). {remedy(root)} SKIP_HOOK_DISPATCH=1 turns the hooks off."
    if is_call:
        print("BLOCKED:", said, file=sys.stderr)
        return 2
    log_import_failure(root, "hookpack", error)
    print(json.dumps({"systemMessage": said}))
    return 0


def log_import_failure(root: str, target: str, error: BaseException, session: str = "") -> None:
    line = {
        "schema_v": 1,
        "ts": datetime.now(timezone.utc).isoformat(timespec="microseconds"),
        "event_type": "dispatch_import_failure",
        "source": "_dispatch",
        "verdict": None,
        "session_id": os.environ.get("CLAUDE_SESSION_ID", session)[:80],
        "subject": "",
        "harness_version": "",
        "payload": {"target": target, "error": f"{type(error).__name__}: {error}"[:200]},
    }
    state = Path(os.environ.get("CLAUDE_PROJECT_DIR") or root, ".claude/hooks/state")
    if os.environ.get("SKIP_HARNESS_TELEMETRY", "") not in ("", "0", "false", "False"):
        return
    try:
        if json.loads(Path(root, ".claude/hooks/hookpack/config.json").read_bytes())["guard_log"]:
            state.mkdir(parents=True, exist_ok=True)
            (state / ".gitignore").write_bytes(b"*\n")
            with open(state / "harness_events.jsonl", "a", encoding="ascii") as log:
                log.write(json.dumps(line, separators=(",", ":")) + "\n")
    except (OSError, ValueError, LookupError, TypeError):
        return  # a failure to record changes nothing
