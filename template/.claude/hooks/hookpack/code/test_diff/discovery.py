"""The units in a file's window, and whether they run."""

from __future__ import annotations

from hookpack.code import languages
from hookpack.code.syntax import flow
from hookpack.code.syntax.tree import NIL, count_from
from hookpack.code.testcode.units import Unit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.languages.base import Language
    from hookpack.code.syntax.tree import Node, Tokens
    from hookpack.code.testcode.units import File

FOLLOWED = 12  # users of one name that are judged with it


def language_of(file: File) -> Language:
    return languages.named(languages.name_of(file.path))


def units(file: File, span: tuple[int, int] | None = None) -> list[Unit]:
    """Those in the window, or in another span. The last is made of the statements outside all others."""
    loose = Unit(file, ("helper", "", file.source.root), [], None)
    found = list(_within(file, span or file.source.window, file.source.root, None, loose.code))
    return found if file.inline else [*found, loose]


def _within(file: File, span: tuple[int, int], group: Node, owner: Unit | None, loose: Tokens) -> Iterator[Unit]:
    for statement in _touching(file.source.runs_near(group, *span), *span):
        if unit := _declared(file, statement, owner):
            yield from [unit] if _is_test_code(unit) else []
            yield from _within(file, span, unit.body, unit, loose) if unit.kind == "suite" else ()
        else:
            inner: Tokens = []
            nested = [found for node in statement if node.source for found in _within(file, span, node, owner, inner)]
            yield from nested
            loose += inner if nested else statement


def _touching(statements: list[Tokens], start: int, end: int) -> list[Tokens]:
    near = statements[max(0, count_from(statements, start) - 2) : count_from(statements, end)]
    return [statement for statement in near if statement[-1].end >= start]


def _declared(file: File, statement: Tokens, owner: Unit | None) -> Unit | None:
    """A function that declares tests is no unit: they are."""
    language = language_of(file)
    kind = language.classify(file, statement, owner)
    unit = Unit(file, kind, statement, owner) if kind[0] else None
    return None if unit and unit.kind == "helper" and language.may_declare_tests(unit) else unit


def _is_test_code(unit: Unit) -> bool:
    if unit.kind != "helper" or not unit.file.inline:
        return True
    return unit.owner is not None and language_of(unit.file).is_test_module(unit.owner.code)


def naming(file: File, name: str, span: tuple[int, int]) -> Iterator[Unit]:
    """The first few tests and helpers within a span that use a name."""
    done = found = 0
    for node in file.source.find(name, within=span):
        inner = [unit for unit in units(file, (node.start, node.start)) if unit.name] if node.start >= done else []
        if inner and inner[-1].kind != "suite" and (inner[-1].kind == "test" or inner[-1].name != name):
            yield inner[-1]
            done, found = inner[-1].span[1], found + 1
        if found == FOLLOWED:
            return


def is_collected(test: Unit) -> bool:
    """False for a test that the runner does not find where it stands."""
    file, start = test.file, test.code[0]
    if flow.will_run(start, NIL, file.truth) is False or not language_of(file).is_collected(test):
        return False
    return not test.owner or start.start < file.first_return(start.parent)


def runs(unit: Unit) -> bool:
    return is_collected(unit) if unit.kind == "test" else unit.is_run()


def tests(file: File, span: tuple[int, int]) -> list[Unit]:
    return [unit for unit in units(file, span) if unit.kind == "test"]


def count_skips(test: Unit) -> int:
    """Its own, and those of its suites and its file."""
    file = test.file
    if file.shared_skips is None:
        shared = [unit for unit in units(file, file.whole) if unit.kind == "suite" or not unit.name]
        file.shared_skips = {unit.path if unit.name else (): len(skips(unit)) for unit in shared}
    return len(skips(test)) + sum(file.shared_skips.get(test.path[:depth], 0) for depth in range(len(test.path)))


def skips(unit: Unit) -> list[Node]:
    is_skip = language_of(unit.file).is_skip
    return [node for node in unit.tokens() if (node.is_word or node.text[0] in '-"') and is_skip(node, unit)]
