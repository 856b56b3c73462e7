"""What is wrong with the pack's files, and what mends them.

_dispatch.py runs this file by its path when the pack is broken, so it imports nothing of the pack.
It also has to load on Python 3.6, to say that this is too old.
"""

import hashlib
import json
import marshal
import os
import re
import shlex
import sys
from datetime import datetime, timezone
from pathlib import Path

PROVENANCE = ".claude/PROVENANCE.json"
FROM_GIT = "git checkout HEAD -- .claude/hooks/_dispatch.py .claude/hooks/hookpack"
PACK = ".claude/hooks/hookpack"
ANSWERS = (".copier-answers.hookpack.yml", ".copier-answers.yml")


def recorded(root: str) -> "dict[str, str]":
    """Each pack file's hash as it was rendered. Raises OSError or ValueError."""
    record = json.loads(Path(root, PROVENANCE).read_bytes())
    if not isinstance(record, dict) or not isinstance(record.get("files"), dict):
        raise ValueError("it lists no files")
    return dict(record["files"])


def altered(root: str, files: "dict[str, str]") -> "list[str]":
    """The files that are there, but not as rendered. A checkout may have turned LF into CRLF."""
    paths = {rel: Path(root, rel) for rel in files if Path(root, rel).is_file()}
    return [
        rel
        for rel, path in paths.items()
        if hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest() != files[rel]
    ]


def some(names: "list[str]") -> str:
    return ", ".join(names[:4]) + (f" and {len(names) - 4} more" if len(names) > 4 else "")


def faults(root: str) -> str:
    """How the files differ from those that were rendered, or ""."""
    try:
        files = recorded(root)
    except (OSError, ValueError) as error:
        return f"cannot read {PROVENANCE}: {error}"
    changed = altered(root, files)
    kinds = {
        "conflict markers in": [rel for rel in changed if re.search(rb"(?m)^<{7} ", Path(root, rel).read_bytes())],
        "missing:": [rel for rel in files if not Path(root, rel).is_file()],
        "changed:": changed,
    }
    return "; ".join(f"{kind} {some(rels)}" for kind, rels in kinds.items() if rels)


def remove_torn_bytecode(root: str) -> bool:
    """A full disk leaves half a .pyc, which Python would go on loading. Whether there was any."""
    torn = []
    for path in Path(root, PACK).rglob(f"*.{sys.implementation.cache_tag}.pyc"):
        try:
            marshal.loads(path.read_bytes()[16:])  # past the header
        except (EOFError, ValueError, TypeError):
            torn.append(path)
    for path in torn:
        path.unlink(missing_ok=True)
    return bool(torn)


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
    return f"\nThe pack's files are damaged ({found}). {remedy(root)}" if found else ""


def _command(root: str, payload: bytes) -> str:
    """That of a shell call, without a `cd` to the root."""
    try:
        call = json.loads(payload)
        if not re.fullmatch(r"(?i)bash|powershell|shell|run_shell_command", call["tool_name"]):
            return ""
        command: str = call["tool_input"]["command"].strip()
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return ""
    first, _, rest = command.partition(" && ")
    return rest if first in (f"cd {shlex.quote(root)}", f'cd "{root}"') else command


def is_repair(root: str, payload: bytes) -> bool:
    return _command(root, payload) in (FROM_GIT, render_again(root), ".claude/hookpack doctor")


def _too_old(root: str, payload: bytes) -> str:
    repair = f"{render_again(root)} --data hook_python=PATH"  # unlike an update, it works in a tree with changes
    if re.fullmatch(re.escape(repair).replace("PATH", r"[\w./~:-]*python[\d.]*"), _command(root, payload)):
        return ""
    return (
        f"hookpack needs Python 3.9 or later, and {sys.executable} is {sys.version.split()[0]}. "
        f"Start the client with a newer one first on PATH, or name one for the whole team: `{repair}`."
    )


def explain(root: str, error: BaseException, is_call: bool, payload: bytes) -> str:
    """What to say in place of a pack that raised `error`. Nothing, if the call is its repair."""
    if sys.version_info < (3, 9):  # noqa: UP036
        return _too_old(root, payload)
    if is_call and is_repair(root, payload):
        return ""
    if not is_call:
        log_import_failure(root, "hookpack", error)
    causes = "; ".join(filter(None, [faults(root), f"{type(error).__name__}: {error}"]))
    return f"hookpack is broken ({causes}). {remedy(root)} SKIP_HOOK_DISPATCH=1 turns the hooks off."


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
            state.mkdir(0o700, parents=True, exist_ok=True)
            (state / ".gitignore").write_bytes(b"*\n")
            (state / "harness_events.jsonl").touch(0o600)
            with open(state / "harness_events.jsonl", "a", encoding="ascii") as log:
                log.write(json.dumps(line, separators=(",", ":")) + "\n")
    except (OSError, ValueError, LookupError, TypeError):
        return  # a failure to record changes nothing
