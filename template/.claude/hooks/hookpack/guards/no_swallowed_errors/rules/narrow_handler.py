"""An empty handler takes one kind of error, or gives up on one value or attempt.

That is often meant, and sometimes hides the very bug that was to be fixed.
"""

from __future__ import annotations

from hookpack.guards.no_swallowed_errors import added_swallows
from hookpack.model.examples import edit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.guards.no_swallowed_errors import File
    from hookpack.model import Finding

ID = "no_swallowed_errors/narrow-handler"
SEVERITY = "warn"
FAILS = [edit("save.py", None, "try:\n    save()\nexcept KeyError:\n    pass")]
PASSES = [edit("save.py", None, "try:\n    save()\nexcept KeyError:\n    save_default()")]


def check(files: list[File]) -> Iterator[Finding]:
    return added_swallows(files, ID)
