"""An error value is thrown away, or errors are set to be ignored.

The code goes on as if the step had worked.
"""

from __future__ import annotations

from hookpack.guards.no_swallowed_errors import added_swallows
from hookpack.model.examples import edit
from hookpack.model.excuses import COMMENT_EXPLAINS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.guards.no_swallowed_errors import File
    from hookpack.model import Finding

ID = "no_swallowed_errors/discarded"
SEVERITY = "block"
EXCUSED_BY = (COMMENT_EXPLAINS,)
FAILS = [edit("save.go", None, "func run() {\n    err := save()\n    _ = err\n}")]
PASSES = [edit("save.go", None, "func run() error {\n    err := save()\n    return err\n}")]


def check(files: list[File]) -> Iterator[Finding]:
    return added_swallows(files, ID)
