"""The agent changes the pack's answers.

They say what is guarded, so they are the team's to change.
"""

from __future__ import annotations

import os

from hookpack.model import Finding
from hookpack.model.examples import Example
from hookpack.system.config import CONFIG

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.guards.protect_hooks.reach import Reach
    from hookpack.system.config import Config

ID = "protect_hooks/answers"
SEVERITY = "block"
FAILS = [Example(command="copier update -d guards_off=[no_test_tampering]")]
PASSES = [Example(command="copier update --defaults")]
INTERPRETERS = ("python", "pypy", "py")


def check(reach: Reach) -> Iterator[Finding]:
    for options in reach.installer_runs():
        if options.has("--data-file") or any(_is_answer(one, reach.config) for one in options.values("-d", "--data")):
            yield Finding(ID, "", 0, "changing the pack's answers is for the user")
    if reach.action.origin == "turn":
        yield from (Finding(ID, CONFIG, 0, fault) for fault in reach.weaker_answers())


def _is_answer(setting: str, config: Config) -> bool:
    """Naming a Python is the repair that doctor gives for a missing one."""
    name, _, value = setting.partition("=")
    if name == "hook_python":
        return os.path.basename(value).removesuffix(".exe").rstrip("0123456789.") not in INTERPRETERS
    return name in vars(config) or name.startswith(("guards_", "telemetry_"))
