"""The units in a file's window, and whether they run."""

from __future__ import annotations

from .. import languages
from ..syntax import flow
from ..syntax.tree import NIL
from ..testcode.units import Unit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..languages.base import Language
    from ..syntax.tree import Node, Run
    from ..testcode.units import File


def language_of(file: File) -> Language:
    return languages.named(languages.name_of(file.path))


def units(file: File) -> list[Unit]:
    loose = Unit(file, ("helper", "", file.source.root), [], None)
    found = list(_within(file, language_of(file), file.source.root, None, loose.code))
    return found if file.inline else [*found, loose]


def _within(file: File, language: Language, group: Node, owner: Unit | None, loose: Run) -> Iterator[Unit]:
    start, end = file.source.window
    for run in file.source.runs_near(group, start, end):
        if run[-1].end < start or run[0].start > end:
            continue
        kind = language.classify(file, run, owner)
        unit = Unit(file, kind, run, owner) if kind[0] else None
        if unit and unit.kind == "suite":
            yield unit
            yield from _within(file, language, unit.body, unit, loose)
        elif unit and not (unit.kind == "helper" and language.may_declare_tests(unit)):
            if not file.inline or unit.kind == "test" or (owner and language.is_test_module(owner.code)):
                yield unit
        else:
            inner: Run = []
            nested = [found for node in run if node.source for found in _within(file, language, node, owner, inner)]
            yield from nested
            loose += inner if nested else run


def is_collected(test: Unit) -> bool:
    """False for a test that the runner no longer finds where it stands."""
    return flow.will_run(test.code[0], NIL) is not False and language_of(test.file).is_collected(test)


def skips(unit: Unit) -> list[Node]:
    is_skip = language_of(unit.file).is_skip
    return [node for node in unit.tokens() if (node.is_word or node.text[0] in '-"') and is_skip(node, unit)]
