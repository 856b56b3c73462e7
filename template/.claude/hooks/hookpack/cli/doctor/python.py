"""doctor's check of the interpreter that the wiring names."""

from __future__ import annotations

import os
import shutil
import subprocess

from hookpack.hook.clients.diagnosis import Check
from hookpack.system import text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.system.workspace import Workspace

PROBE = "import sys, _json; print('%d.%d' % sys.version_info[:2]); print(sys.executable)"
FIX = "Put a CPython 3.9 or later first on PATH, or name one: `copier update --defaults --data hook_python=PATH`."


def check(workspace: Workspace) -> Check:
    name = workspace.config.hook_python
    found = shutil.which(os.path.join(workspace.root, os.path.expanduser(name)) if "/" in name else name)
    if not found:
        return Check("interpreter", "fail", f"hook_python ({name}) is not found", FIX)
    try:
        done = subprocess.run(
            [found, "-ISXutf8", "-c", PROBE],
            cwd=workspace.root,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=20,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return Check("interpreter", "fail", f"hook_python ({name}) does not run: {error}", FIX)
    version, _, real = text.decode(done.stdout).strip().partition("\n")
    if done.returncode or not real or not version.replace(".", "").isdigit():
        detail = f"hook_python ({name}, at {found}) is no working Python: it exits {done.returncode}"
        return Check("interpreter", "fail", detail, FIX)
    if tuple(map(int, version.split("."))) < (3, 9):
        return Check("interpreter", "fail", f"hook_python ({name}) is Python {version}", FIX)
    with open(found, "rb") as file:
        is_script = file.read(2) == b"#!"
    if is_script or "shims" in found.split(os.sep):
        detail = f"{found} is a shim, and a slow one can cost each call several times what the hooks do"
        return Check("interpreter", "warn", detail, f"Put a real one first on PATH, or set hook_python to {real}.")
    return Check("interpreter", "ok", f"Python {version} at {found}")
