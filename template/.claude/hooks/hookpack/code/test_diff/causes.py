"""Whether anything in a change could explain why a test now expects something else."""

from __future__ import annotations

from hookpack.code import languages, scope
from hookpack.system.errors import PackError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.testcode.units import File, Unit
    from hookpack.model import Change
    from hookpack.system.config import Config

    from .inventory import Inventory
    from .revision import TestDiff

PROSE = (".md", ".rst", ".adoc")
CHATTER = ("print", "console", "import", "from", "println")


def changes_code(change: Change) -> bool:
    old, new = languages.less_comments(change)
    return old.split() != new.split()


def loses_a_line(change: Change) -> bool:
    """Output that is too large or no text is not judged."""
    try:
        before, after = ({line.strip() for line in (side or "").split("\n")} for side in (change.before, change.after))
    except PackError:
        return False
    return bool(before - after - {""})


def _changes_settings(change: Change) -> bool:
    """Not only `#` comments, blank lines or the order of lines."""
    try:
        before, after = (
            sorted(line for line in (side or "").split("\n") if line.strip()[:2] not in ("", "# "))
            for side in (change.before, change.after)
        )
    except PackError:
        return True
    return before != after or change.removed or change.source is not change.place


def _is_within_tests(change: Change) -> bool:
    """Whether all that differs in a source file lies in a test module of its own."""
    language = languages.named(scope.language(change.place.rel))
    if not language.inline_marks:
        return False
    old, new = languages.sides(change)
    return any(language.is_test_module(node.run) for node in new.path(*languages.difference(old, new)))


def explains(change: Change, config: Config) -> bool:
    """Whether a test's result could follow from it: it changes source, data, settings or a dependency."""
    rel = change.place.rel
    if (rel.endswith(PROSE) and not scope.is_test_data(rel)) or rel.startswith(".claude/") or scope.is_snapshot(rel):
        return False
    if not scope.language(rel):
        # Nothing that was there reads a new file.
        return scope.is_test_data(rel) or (not change.added and _changes_settings(change))
    if scope.is_test(rel, config) and not scope.is_test_data(rel):
        return False
    try:
        return change.added or change.removed or (changes_code(change) and not _is_within_tests(change))
    except PackError:
        return True


def _origins(inventory: Inventory) -> Iterator[int]:
    """Where the tokens stand that checks are made of, their variables and rows included."""
    from hookpack.code.syntax import query

    parts = {id(part): part for case in inventory.cases for part in (*case.parts, *case.row.values())}
    runs = [
        *parts.values(),
        *(query.statement(check.node) for check in inventory.assertions),
        *([table.node] for table in inventory.tables),
    ]
    return (node.start for run in runs for node in query.walk(run))


def new_inputs(revisions: list[TestDiff]) -> set[TestDiff]:
    """Those that set something else up, so that another result is to be expected."""
    from hookpack.code.syntax import query

    from .revision import less

    origins: dict[File, set[int]] = {}
    old = [revision for revision in revisions if revision.before]
    sides = {
        revision: ((revision.before or revision.after, revision.then), (revision.after, revision.now))
        for revision in old
    }
    for unit, inventory in (side for pair in sides.values() for side in pair):
        origins.setdefault(unit.file, set()).update(_origins(inventory))

    def setting(unit: Unit, inventory: Inventory) -> list[str]:
        tokens = [
            node for node in inventory.tokens if node.start > unit.body.start and node.start not in origins[unit.file]
        ]
        used = [
            node
            for node in tokens
            if query.is_literal(node)
            or (node.is_word and node.next.text == "(" and not unit.file.definition(node.text))
        ]
        return sorted(
            node.text
            for node in used
            if query.statement(node)[0].text not in CHATTER and len(query.statement(node)) > 1
        )

    def is_changed(side: tuple[Unit, Inventory], other: Inventory) -> bool:
        return bool(less(setting(*side), query.words(other.tokens), str))

    return {
        revision
        for revision, (then, now) in sides.items()
        if is_changed(then, revision.now) or is_changed(now, revision.then)
    }
