"""The installed `hookpack` command. It has `install`; any other command runs the repository's own pack."""

from __future__ import annotations

import os
import sys
from pathlib import Path

from . import main as cli


def main() -> int:
    argv, here = sys.argv[1:], Path.cwd()
    if not argv or argv[0] not in cli.COMMANDS:
        return cli.main(argv, str(here), {"install": "render or update the pack, then run doctor", **cli.COMMANDS})
    for folder in (here, *here.parents):
        if (folder / ".claude/hookpack").is_file():
            os.execv(sys.executable, [sys.executable, str(folder / ".claude/hookpack"), *argv])
    print(f"hookpack {argv[0]}: no pack is installed here. Run `hookpack install .` first.", file=sys.stderr)
    return 2
