"""The plugin's entry point: `_dispatch.py claude EVENT` from run.sh, or `_dispatch.py cli ARGS` from bin/hookpack."""

import os
import sys

META = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))

if __name__ == "__main__":
    if sys.version_info < (3, 9):  # noqa: UP036
        sys.exit(f"hookpack needs Python 3.9 or later, and {sys.executable} is {sys.version.split()[0]}.")
    sys.path += [META, os.path.join(os.path.dirname(META), ".claude", "hooks")]
    if sys.argv[1] == "cli":
        from hookpack_plugin import cli

        sys.exit(cli.main(sys.argv[2:]))
    from hookpack_plugin import answer

    answer(sys.argv[2])
    sys.stdout.flush()
    os._exit(0)  # tearing the interpreter down would add a tenth to each call
