"""The one entry point: `_dispatch.py CLIENT EVENT` from the wiring, or `_dispatch.py NAME.py` for one guard.

Python compiles this file on every call, so it stays small. It must still answer when the pack is broken.
"""

import os
import sys

HOOKS = os.path.dirname(os.path.abspath(__file__))
ROOT = os.path.dirname(os.path.dirname(HOOKS))


def switch(name: str) -> bool:
    return os.environ.get(name, "") not in ("", "0", "false", "False")


def log_import_failure(target: str, error: BaseException, session: str = "") -> None:
    import json
    from datetime import datetime, timezone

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
    state = os.path.join(os.environ.get("CLAUDE_PROJECT_DIR") or ROOT, ".claude", "hooks", "state")
    try:
        with open(os.path.join(HOOKS, "hookpack", "config.json"), "rb") as config:
            if switch("SKIP_HARNESS_TELEMETRY") or not json.load(config)["guard_log"]:
                return
        os.makedirs(state, exist_ok=True)
        with open(os.path.join(state, "harness_events.jsonl"), "a", encoding="ascii") as log:
            log.write(json.dumps(line, separators=(",", ":")) + "\n")
    except (OSError, ValueError, LookupError, TypeError):
        return  # a failure to record changes nothing


def main(args: "list[str]") -> int:
    if switch("SKIP_HOOK_DISPATCH"):
        return 0
    if sys.getfilesystemencoding() != "utf-8":
        os.execv(sys.executable, [sys.executable, "-ISXutf8", *sys.argv])
    sys.path.append(HOOKS)  # last, so that a user's own hook cannot shadow the standard library
    try:
        from hookpack import dispatch

        return dispatch.main(args, ROOT, log_import_failure)
    except BaseException as error:
        cause = (
            f"hookpack is broken ({type(error).__name__}: {error}). Restore it with "
            "`git checkout -- .claude` or `copier recopy`. SKIP_HOOK_DISPATCH=1 turns the hooks off."
        )
        if args[1:] in ([], ["PreToolUse"]):
            print("BLOCKED:", cause, file=sys.stderr)
            return 2
        import json

        log_import_failure("hookpack", error)
        print(json.dumps({"systemMessage": cause}))
        return 0


if __name__ == "__main__":
    status = main(sys.argv[1:])
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)  # tearing the interpreter down would add a tenth to each call
