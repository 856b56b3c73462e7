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
    """Run by path, so that it needs nothing else of the pack."""
    import runpy

    return runpy.run_path(os.path.join(HOOKS, "hookpack", "cli", "doctor", "rescue.py"))[function](ROOT, *args)


def tend_bytecode() -> None:
    """A full disk leaves a torn .pyc, which Python would go on loading."""
    loader = sys.modules["_frozen_importlib_external"].SourceFileLoader  # `importlib.machinery` is slow to import
    load, store = loader.get_code, loader.set_data

    def get_code(self: "Any", name: str) -> "Any":
        try:
            return load(self, name)
        except (EOFError, ValueError, TypeError, ImportError):
            store(self, sys.modules[loader.__module__].cache_from_source(self.path), b"")  # which counts as none
            return self.source_to_code(self.get_data(self.path), self.path)

    def set_data(self: "Any", path: str, data: bytes, **mode: int) -> None:
        store(self, path, data, **mode)
        if path.startswith(HOOKS):  # it stays behind on a branch that lacks the pack's ignore rules
            store(self, os.path.join(os.path.dirname(path), ".gitignore"), b"*\n")

    loader.get_code, loader.set_data = get_code, set_data


def main(args: "list[str]") -> int:
    if os.environ.get("SKIP_HOOK_DISPATCH", "") not in ("", "0", "false", "False"):
        return 0
    if sys.getfilesystemencoding() != "utf-8":
        os.execv(sys.executable, [sys.executable, "-ISXutf8", *sys.argv])
    sys.path.append(HOOKS)  # last, so that a user's own hook cannot shadow the standard library
    is_call, start = args[1:] in ([], ["PreToolUse"]), b""
    try:
        tend_bytecode()
        start = sys.stdin.buffer.peek()  # type: ignore[attr-defined,union-attr,unused-ignore]
        may_repair = b" -- .claude" in start or b"copier recopy" in start or b"hookpack " in start
        if is_call and may_repair and rescue("mends_damage", start):
            return 0
        from hookpack.core.importing import Finder

        sys.meta_path.insert(0, Finder())
        from hookpack import dispatch

        status = dispatch.main(args, ROOT, lambda *failure: rescue("log_import_failure", *failure))
        if status:
            print(rescue("damage"), end="", file=sys.stderr)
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
