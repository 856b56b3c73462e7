"""Owns the scratch folder, in a process of its own, so that the folder goes however `verify` ends.

It prints the folder's path, and is then told the id of each test command that starts, and 0 when that has ended.
"""

import os
import signal
import subprocess
import sys
import tempfile


def kill_group(leader: int) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/T", "/F", "/PID", str(leader)], capture_output=True)
        return
    try:
        os.killpg(leader, signal.SIGKILL)
    except (ProcessLookupError, PermissionError):  # macOS gives the second for a group that has just ended
        return


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="hookpack-") as folder:
        os.write(1, os.fsencode(os.path.realpath(folder)) + b"\n")
        *_, running = 0, *map(int, sys.stdin)
        if running:
            kill_group(running)


if __name__ == "__main__":
    main()
