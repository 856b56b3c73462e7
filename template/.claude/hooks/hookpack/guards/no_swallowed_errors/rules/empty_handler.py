"""A handler takes every error and does nothing.

The failure is still there, but no test and no user hears of it.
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

ID = "no_swallowed_errors/empty-handler"
SEVERITY = "block"
EXCUSED_BY = (COMMENT_EXPLAINS,)
FAILS = [edit("save.js", "save(cart)", "try { save(cart) } catch {}")]
PASSES = [edit("save.js", "save(cart)", "try { save(cart) } catch (error) { report(error) }")]


def check(files: list[File]) -> Iterator[Finding]:
    return added_swallows(files, ID)
