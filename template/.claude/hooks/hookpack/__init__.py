"""Guards and local telemetry for coding agents. Rendered by Copier: change it with `copier update`."""

import os
import sys


def hide_bytecode() -> None:
    """Bytecode stays behind on a branch that lacks the pack's ignore rules, so each folder ignores itself."""
    specs = [module.__spec__ for name, module in sys.modules.items() if name.partition(".")[0] == __name__]
    for folder in {os.path.dirname(spec.cached) for spec in specs if spec and spec.cached}:
        try:
            with open(f"{folder}/.gitignore", "xb") as file:
                file.write(b"*\n")
        except OSError:
            continue  # it is there already, or Python could write nothing there either
