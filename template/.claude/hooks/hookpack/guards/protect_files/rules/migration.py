"""An existing migration is changed or removed.

A database that has run it will not run it again, and then differs from a new one.
"""

from __future__ import annotations

from hookpack.model.examples import edit
from hookpack.model.excuses import UNPUSHED_OWN_FILE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.guards.protect_files import Facts
    from hookpack.model import Change, Finding

ID = "protect_files/migration"
SEVERITY = "block"
EXCUSED_BY = (UNPUSHED_OWN_FILE,)
FAILS = [edit("migrations/0001_users.sql", "CREATE TABLE users (id int);", "CREATE TABLE users (id text);")]
PASSES = [edit("migrations/0002_ids.sql", None, "ALTER TABLE users ALTER id TYPE text;")]


def check(facts: Facts) -> Iterator[Finding]:
    for touch in facts.touches("migration"):
        change, effect = touch.change, touch.effect
        is_new = touch.verb == "writes" and (change.added if change else effect and not effect.existed)
        if not is_new and not (change and _changes_only_comments(change)):
            yield touch.finding(ID, "an existing migration", "Add a new migration, or stop and tell the user.")


def _changes_only_comments(change: Change) -> bool:
    """SQL is not read, and rightly so: its tools keep a checksum of the whole file."""
    from hookpack.code import languages

    in_place = not change.removed and change.source is change.place
    return in_place and bool(languages.of(change.place.rel)) and len(set(languages.less_comments(change))) == 1
