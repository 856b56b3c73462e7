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


def run(rel: str) -> "Any":
    """A file of the pack by its path, so that it needs nothing else."""
    import runpy

    return runpy.run_path(f"{HOOKS}/hookpack/{rel}")


def rescue(function: str, *args: object) -> "Any":
    return run("cli/doctor/rescue.py")[function](ROOT, *args)


def package() -> "Any":
    try:
        import hookpack
    except (EOFError, ValueError, TypeError):  # its own bytecode is torn
        run("__init__.py")["tend_bytecode"]()
        import hookpack
    hookpack.tend_bytecode()
    return hookpack


def main(args: "list[str]") -> int:
    if os.environ.get("SKIP_HOOK_DISPATCH", "") not in ("", "0", "false", "False"):
        return 0
    if sys.getfilesystemencoding() != "utf-8":
        os.execv(sys.executable, [sys.executable, "-ISXutf8", *sys.argv])
    sys.path.append(HOOKS)  # last, so that a user's own hook cannot shadow the standard library
    is_call, start = args[1:] in ([], ["PreToolUse"]), b""
    try:
        start = sys.stdin.buffer.peek()  # type: ignore[attr-defined,union-attr,unused-ignore]
        bundle = package().Bundle()
        bundle.install()
        from hookpack.hook import main

        status = main.enter(args, ROOT, start, rescue, is_call=is_call)
        bundle.save()
        return status
    except BaseException as error:
        try:
            return int(rescue("answer", error, is_call, start))
        except Exception as second:
            if f'"command":"{REPAIR}"'.encode() in start.replace(b'": "', b'":"'):
                return 0
            print(f"BLOCKED: hookpack is broken ({second}). At the root, run `{REPAIR}`.", file=sys.stderr)
            return 2


if __name__ == "__main__":
    status = main(sys.argv[1:])
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)  # tearing the interpreter down would add a tenth to each call
