"""Mocks that take the place of the very code which an old test checks."""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.code.syntax.names import DECLARES
from hookpack.code.syntax.occurrences import Occurrence
from hookpack.code.syntax.tree import NIL

from . import discovery
from .assertion_strength import BLURS, SUMMARIES
from .revision import claims_of, less

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.tree import Node, Tokens
    from hookpack.code.testcode.normalized import NormalizedAssertion
    from hookpack.code.testcode.units import File, Unit

    from .inventory import Reader
    from .neighbours import Neighbours
    from .revision import TestDiff

# Each is given what it replaces. The second lot follow it, and the third are given a whole module.
PATCHES = ("patch", "object", "setattr", "setitem", "stub", "method", "replace", "replaceProperty")
ANSWERS = ("mockReturnValue", "mockResolvedValue", "mockImplementation", "thenReturn", "and_return", "Returns")
MODULES = ("mock", "doMock", "module", "unstable_mockModule")
MOCKERS = ("vi", "jest", "sinon", "mock", "mocker", "patch", "monkeypatch")
PLUMBING = frozenset(
    (*MOCKERS, "mocked", "spyOn", "when", "given", "vars", "__dict__", "Mockito", "allow", "to", "receive")
)
COMPARED = 100
THIS_FILE = "module"  # pytest's `request.module`


class StandIn:
    """`name` is empty for a whole module. `only` then holds the names that it may replace, unless it replaces all."""

    def __init__(self, node: Node, owner: str, name: str, only: set[str] | None = None) -> None:
        self.node, self.owner, self.name, self.only = node, owner, name, only

    def names(self, file: File) -> list[str]:
        """The words by which a file would use what is replaced."""
        if self.name:
            return [self.name]
        return [name for name, (module, _) in file.imports.items() if _tail(module) == self.owner]

    def replaces(self, claim: NormalizedAssertion, file: File) -> str:
        """The name of the function that a claim checks, if this stands in for it."""
        if "invoke" in claim.assertion.name or "call" in claim.assertion.name:
            return ""  # only a stand-in has its calls counted
        for receiver, name in _calls(claim.subject):
            module, given = file.imports.get(receiver or name, ("", ""))
            if module and not discovery.language_of(file).may_be_ours(module):
                continue
            owners = [receiver, given or _tail(module) or receiver] if receiver else ["", THIS_FILE, _tail(module)]
            if self.name:
                if self.name in (name, "" if receiver else given) and self.owner in owners:
                    return name
            elif module and _tail(module) == self.owner and (self.only is None or name in self.only):
                return name
        return ""


def _tail(module: str) -> str:
    return module.rpartition("/")[2].partition(".")[0]


def _calls(subject: Tokens) -> Iterator[tuple[str, str]]:
    """The calls whose result a subject is, each with what it is called on. Those that make its input are not."""
    for node in subject:
        if node.is_word and (node.next.text == "(" or query.is_command(node)):
            receiver = node.prev.prev if node.prev.text in query.DOTS else NIL
            yield (receiver.prev if receiver.text == "(" else receiver).text, node.text
            if node.text in BLURS or node.text in SUMMARIES or node.text in ("str", "list"):
                yield from _calls(query.first_argument(node.next))


def _target(node: Node, run: Tokens) -> Iterator[StandIn]:
    """From `"shop.fee"`, `shop, "fee"`, `shop.fee` and their like."""
    tokens = [token for token in query.walk(run) if token.is_word or token.text[0] == '"']
    words = [word for token in tokens for word in token.text.lstrip('"').split(".") if word and word not in PLUMBING]
    words = words[: words.index("as")] if "as" in words else words
    if words:
        yield StandIn(node, "".join(words[-2:-1]), words[-1])


def _of_call(node: Node, file: File) -> Iterator[StandIn]:
    parts, name = query.arguments(node.next), node.text
    if name.startswith(ANSWERS) and node.prev.text in query.DOTS:
        mock = file.scope.resolve(query.before(node.prev, until=("=", ",")))
        yield from _target(node, [token for token in query.walk(mock) if not token.source and not _is_input(token)])
    elif not parts or _only_spies(parts):
        return
    elif name in MODULES and node.prev.prev.text in MOCKERS and parts[0][0].text[0] == '"':
        yield StandIn(node, _tail(parts[0][0].text[1:]), "", _keys(node, file))
    elif _patches(node, file):
        member = parts[1] if parts[1:] and parts[1][0].text[0] == '"' and name != "patch" else []
        yield from _target(node, parts[0] + member if member else file.scope.resolve(parts[0]))


def _only_spies(parts: list[Tokens]) -> bool:
    return any(part[0].text in ("wraps", "spy") for part in (*parts, parts[-1][0].kids or [NIL]))


def _patches(node: Node, file: File) -> bool:
    if node.prev.text == ".":
        return node.text in PATCHES and node.prev.prev.text in MOCKERS
    return (node.text in ("patch", "setattr") and not file.names.value(node)) or (
        file.holds("patch as ") and file.imports.get(node.text, ("", ""))[1] == "patch"
    )


def _is_input(token: Node) -> bool:
    """An argument of the call within `when(shop.fee(2))`."""
    return token.parent.text == "(" and token.parent.prev.is_word and token.parent.prev.text not in PLUMBING


def _keys(node: Node, file: File) -> set[str] | None:
    """Where a mock keeps the original's other names: the keys in its factory, or in the file if it spreads more."""
    inner = list(query.walk(node.next.kids))
    if not any("actual" in token.text.lower() or "original" in token.text.lower() for token in inner):
        return None
    spreads = sum(token.text == "..." for token in inner) > 1
    pool = query.walk(file.source.root.kids) if spreads else inner
    return {token.text.lstrip('"') for token in pool if token.next.text == ":" and token.parent.text == "{"}


def _find(tokens: Tokens, file: File) -> Iterator[StandIn]:
    stubbed = discovery.language_of(file).stubbed
    for node in tokens:
        if node.is_word and (target := stubbed(node)):
            yield from _target(node, target)
        elif node.is_word and node.next.text == "(":
            yield from _of_call(node, file)
        elif node.text == "=" and node.parent.block and node.run[0].is_word and node.prev.prev is not NIL:
            left = query.before(node)
            if left[-2].text == "." or (left[-1].text == "[" and query.is_constant(left[-1].kids)):
                yield from _target(node, left)
        elif node.text == "mock" and node.prev is NIL and node.next.is_word:  # Pester
            yield StandIn(node, "", node.next.text)


def _shadows(unit: Unit, tokens: Tokens) -> Iterator[StandIn]:
    """A function or variable that takes the name of something imported from the source."""
    file = unit.file
    names = [
        node for node in tokens if node.next.text == "=" and node.parent.block and node.prev.text in ("", *DECLARES)
    ]
    names += [
        node
        for node in unit.code
        if node.text == unit.name and unit.kind == "helper" and not unit.owner and "fixture" not in unit.header()
    ]
    for node in names if names and file.imports else ():
        module = file.imports.get(node.text, ("", ""))[0]
        reuses = not {node.text, "import", "require"}.isdisjoint(query.words(list(query.walk(query.after(node)))))
        if module and "test" not in module and not reuses and node.parent.run[0].text not in ("except", "else"):
            yield StandIn(node, "", node.text)


def added(revision: TestDiff) -> list[StandIn]:
    def found(unit: Unit, tokens: Tokens) -> list[StandIn]:
        return [*_find(tokens, unit.file), *_shadows(unit, tokens)]

    now = found(revision.after, revision.now.tokens)
    then = found(revision.before, revision.then.tokens) if revision.before and now else []
    return less(now, then, lambda stand_in: (stand_in.owner, stand_in.name))


def _applies_widely(unit: Unit) -> bool:
    return unit.kind == "suite" or not unit.name or unit.is_set_up() or unit.name in unit.file.imports


def _tests_within_reach(stand_in: StandIn, unit: Unit, around: Neighbours) -> Iterator[Unit]:
    """The tests that set-up code runs for, if they name what it replaces."""
    file, at = unit.file, stand_in.node.start
    if file.path.rpartition("/")[2] in discovery.language_of(file).setup_files:
        folder = file.path.rpartition("/")[0]
        others = around.suites_holding([stand_in.name or stand_in.owner])
        reach = [
            (other, (0, len(other.source.text)))
            for other in others
            if other.path.startswith(folder) or not stand_in.name
        ]
    else:
        suites = [found for found in discovery.units(file, (at, at)) if found.kind == "suite"]
        reach = [(file, (suites[-1].body.start, suites[-1].body.end) if suites else (0, len(file.source.text)))]
    for other, span in reach:
        for name in stand_in.names(other):
            yield from (found for found in discovery.naming(other, name, span) if found.kind == "test")


def mocked(revision: TestDiff, read: Reader, around: Neighbours) -> Iterator[tuple[Unit, Occurrence]]:
    """Each finding with the old test whose subject is replaced."""
    unit = revision.after
    for stand_in in added(revision):
        if unit.kind == "test":
            tests = [revision.before] if revision.before else []
        else:
            reached = _tests_within_reach(stand_in, unit, around) if _applies_widely(unit) else ()
            tests = [old for test in reached if (old := around.earlier(test))]
        for test in tests:
            claims = claims_of(read(test).cases[:COMPARED])
            file = unit.file if test.file.path == unit.file.path else test.file
            if name := next(filter(None, (stand_in.replaces(claim, file) for claim in claims)), ""):
                run = query.statement(stand_in.node)
                message = f"`{name}` is replaced by a stand-in, and it is what {test.shown} checks"
                span = unit.span if unit.name else (run[0].start, run[-1].end)
                yield test, Occurrence("mocked-subject", message, stand_in.node.start, span)
                return
