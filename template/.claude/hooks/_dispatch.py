# ruff: noqa: PGH004
# flake8: noqa
# fmt: off
# isort: skip_file
"""The one entry point: `_dispatch.py CLIENT EVENT` from the wiring, or `_dispatch.py NAME.py` for one guard.

Python compiles this file on every call, so it stays small. It must still answer when the pack is broken.
"""

import os
import sys

HOOKS = os.path.dirname(os.path.abspath(__file__))
ROOT = os.path.dirname(os.path.dirname(HOOKS))
REPAIR = "git checkout HEAD -- .claude/hooks/_dispatch.py .claude/hooks/hookpack"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def rescue(function: str, *args: object) -> "Any":
    """By its path, so that it needs nothing else of the pack."""
    import runpy

    return runpy.run_path(f"{HOOKS}/hookpack/cli/doctor/rescue.py")[function](ROOT, *args)


def explain(error: BaseException, is_call: bool, start: bytes) -> str:
    """Why the pack cannot answer, or "" if the call that opens with `start` is its repair."""
    try:
        return str(rescue("explain", error, is_call, start))
    except Exception as second:
        if f'"command":"{REPAIR}"'.encode() in start.replace(b'": "', b'":"'):
            return ""
        return f"hookpack is broken ({second}). At the root, run `{REPAIR}`."


def give_up(cause: str, is_call: bool, args: "list[str]") -> int:
    """Refuse a call, in a form that every client takes. At any other event, tell the person."""
    import json

    if len(args) != 2:
        print("BLOCKED:", cause, file=sys.stderr)
        return 2
    reason = f"BLOCKED: {cause}"
    denial = {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": reason}
    refusal = {"decision": "block", "reason": reason, "hookSpecificOutput": denial}
    print(json.dumps(refusal if is_call else {"systemMessage": cause}))
    return 0


def main(args: "list[str]") -> int:
    if os.environ.get("SKIP_HOOK_DISPATCH", "") not in ("", "0", "false", "False"):
        return 0
    if sys.getfilesystemencoding() != "utf-8" and "utf8" not in sys._xoptions:
        os.execv(sys.executable, [sys.executable, "-ISXutf8", *sys.argv])
    sys.path.append(HOOKS)  # last, so that a user's own hook cannot shadow the standard library
    is_call, start = args[1:] in ([], ["PreToolUse"]), b""
    try:
        start = sys.stdin.buffer.peek()  # type: ignore[attr-defined,union-attr,unused-ignore]
        if sys.version_info < (3, 9):  # noqa: UP036
            raise ImportError("this Python is too old")
        try:
            from hookpack.hook import main
        except Exception:
            rescue("remove_torn_bytecode")
            from hookpack.hook import main
        return main.main(args, ROOT, rescue)
    except BaseException as error:
        cause = explain(error, is_call, start)
        return give_up(cause, is_call, args) if cause else 0


if __name__ == "__main__":
    status = main(sys.argv[1:])
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)  # tearing the interpreter down would add a tenth to each call
