"""A result that may be an error is not read.

Without the types, the pack cannot tell whether it is one.
"""

from __future__ import annotations

from hookpack.guards.no_swallowed_errors import added_swallows
from hookpack.model.examples import edit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.guards.no_swallowed_errors import File
    from hookpack.model import Finding

ID = "no_swallowed_errors/unread-result"
SEVERITY = "warn"
FAILS = [edit("save.go", None, "func run() {\n    size, _ := save()\n}")]
PASSES = [edit("save.go", None, "func run() {\n    size, err := save()\n}")]


def check(files: list[File]) -> Iterator[Finding]:
    return added_swallows(files, ID)
