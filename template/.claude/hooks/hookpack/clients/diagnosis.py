"""What doctor's checks share."""

from __future__ import annotations

import os
import subprocess
from typing import NamedTuple

RESTORE = "Restore with `git checkout -- PATH`, or with `copier recopy`."


class Check(NamedTuple):
    name: str
    status: str  # "ok", "warn" or "fail"
    detail: str = ""
    fix: str = ""


def reaches_pack(command: str, root: str) -> bool:
    """Send a wired command an input whose refusal only the pack itself words."""
    payload = b'{"tool_name": "Bash", "tool_input": "not an object"}'
    env = {**os.environ, "SKIP_HOOK_DISPATCH": ""}
    done = subprocess.run(["sh", "-c", command], input=payload, cwd=root, env=env, capture_output=True)
    return b"tool_input" in done.stderr
