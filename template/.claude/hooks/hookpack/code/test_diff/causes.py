"""Whether anything in a change could explain why a test now expects something else."""

from __future__ import annotations

from hookpack.code import languages, scope
from hookpack.code.syntax import query
from hookpack.system.errors import PackError

from .diff import less

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.tree import Tokens
    from hookpack.code.testcode.units import File, Unit
    from hookpack.model import Change
    from hookpack.system.config import Config

    from .diff import TestDiff
    from .inventory import Inventory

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
    """Not only `#` comments, blank lines or the order of lines. Nothing that was there reads a new file."""

    def lines(text: str | None) -> list[str]:
        return sorted(line for line in (text or "").split("\n") if line.strip()[:2] not in ("", "# "))

    moves = change.removed or change.source is not change.place
    return not change.added and (moves or lines(change.before) != lines(change.after))


def _changes_source(change: Change) -> bool:
    return change.added or change.removed or (changes_code(change) and not _is_within_tests(change))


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
    is_data = scope.is_test_data(rel)
    if rel.startswith(".claude/") or scope.is_snapshot(rel):
        return False
    if not is_data and (rel.endswith(PROSE) or scope.is_test(rel, config)):
        return False
    try:
        return _changes_source(change) if scope.language(rel) else is_data or _changes_settings(change)
    except PackError:
        return True


def _origins(inventory: Inventory) -> Iterator[int]:
    """Where the tokens stand that assertions are made of, their variables and rows included."""
    parts = {id(part): part for case in inventory.cases for part in (*case.parts, *case.row.values())}
    statements = [
        *parts.values(),
        *(query.statement(assertion.node) for assertion in inventory.assertions),
        *([table.node] for table in inventory.tables),
    ]
    return (node.start for tokens in statements for node in query.walk(tokens))


def _acts(statement: Tokens) -> bool:
    """Not a docstring, an import or output."""
    return len(statement) > 1 and statement[0].text not in CHATTER


def _set_up(unit: Unit, inventory: Inventory, asserted: set[int]) -> list[str]:
    """The values and the calls in a unit's body that are no part of an assertion."""
    tokens = [node for node in inventory.tokens if node.start > unit.body.start and node.start not in asserted]
    used = [
        node for node in tokens if query.is_literal(node) or (node.is_called and not unit.file.definition(node.text))
    ]
    return [node.text for node in used if _acts(query.statement(node))]


def new_inputs(diffs: list[TestDiff]) -> set[TestDiff]:
    """The old units that set something else up, so that another result is to be expected."""
    old = {diff: diff.before for diff in diffs if diff.before}
    asserted: dict[File, set[int]] = {}
    for diff, before in old.items():
        asserted.setdefault(before.file, set()).update(_origins(diff.then))
        asserted.setdefault(diff.after.file, set()).update(_origins(diff.now))

    def has_more(unit: Unit, own: Inventory, other: Inventory) -> bool:
        return bool(less(_set_up(unit, own, asserted[unit.file]), query.words(other.tokens), str))

    return {d for d, before in old.items() if has_more(before, d.then, d.now) or has_more(d.after, d.now, d.then)}
