"""A def exists only under TYPE_CHECKING.

It satisfies the type checker, and fails at run time.
"""

from __future__ import annotations

from hookpack.code import languages
from hookpack.code.syntax import flow, query
from hookpack.code.syntax.occurrences import Occurrence, added, marked
from hookpack.guards.no_type_checking_stub import FLAG
from hookpack.model.examples import edit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.tree import Node, Source, Tokens
    from hookpack.model import Change, Finding

ID = "no_type_checking_stub/stub"
SEVERITY = "block"
FAILS = [edit("fees.py", None, "if TYPE_CHECKING:\n    def fee(count: int) -> int: ...")]
PASSES = [edit("fees.py", None, "if TYPE_CHECKING:\n    from billing import Invoice")]


def check(changes: list[Change]) -> Iterator[Finding]:
    for change in changes:
        old, new = languages.sides(change)
        present = list(_stubs(new))
        fresh = added(list(_stubs(old)), present) if present else []
        yield from marked([stub.finding(change.place.rel, new) for stub in fresh], old, new)


def _typing_only(source: Source) -> Iterator[Node]:
    """The blocks that only a type checker enters."""
    whole = (0, len(source.text))
    uses = list(source.find(FLAG, within=whole))
    for alias in [node.next.next.text for node in uses if node.next.text == "as"]:
        uses += source.find(alias, within=whole) if alias else []
    for node in uses:
        run = query.statement(node)
        test = query.bare(flow.condition(run))
        if not test or any(part.text in query.OR for part in test):
            continue
        if test[0].text != "not":
            yield query.body(run)
        elif len(query.split(test, query.AND)) == 1:
            yield from (query.body(clause) for clause in query.clauses(run, "else"))


def _definitions(block: Node, skip: list[Node]) -> Iterator[tuple[str, Node, Tokens]]:
    """What binds a name in this scope: the kind of statement, the name, and the statement."""
    for run in block.runs:
        keyword = next((node for node in run if node.text in ("def", "class")), None)
        if keyword:
            yield keyword.text, keyword.next, run
        elif run[0].text in flow.CONTROL:
            yield from _definitions(run[-1], skip) if run[-1].block and run[-1] not in skip else ()
        elif run[0].text in ("import", "from"):
            yield from (("=", node, run) for node in query.walk(run))
        elif "=" in query.words(run):
            yield from (("=", node, run) for node in run[: query.words(run).index("=")])


def _is_protocol(run: Tokens, source: Source, depth: int = 5) -> bool:
    """A class that is a Protocol, or derives from one under any name."""
    for name in _bases(run) if depth else ():
        if name.endswith("Protocol") or name.startswith("Supports") or f"Protocol as {name}" in source.code:
            return True
        classes = [node.run for node in source.find(name, within=(0, run[0].start)) if node.prev.text == "class"]
        if classes and _is_protocol(classes[-1], source, depth - 1):
            return True
    return False


def _bases(run: Tokens) -> list[str]:
    has_bases = "class" in query.words(run) and run[-1].prev.text == "("
    return [node.text for node in run[-1].prev.kids if node.is_word] if has_bases else []


def _stubs(source: Source) -> Iterator[Occurrence]:
    blocks = list(_typing_only(source))
    for block in blocks:
        owner = next((node for node in block.ancestors() if flow.is_function(node)), source.root)
        if "Protocol" in query.words(list(query.walk(owner.run[:-1]))):
            continue
        real = {name.text for _, name, _ in _definitions(owner, blocks)}
        first: dict[str, Occurrence] = {}  # overloads are one finding
        for kind, name, run in _definitions(block, blocks):
            if name.text not in real and _is_callable(kind, run) and not _is_protocol(run, source):
                start = run[0].start if first else block.run[0].start
                message = f"`{name.text}` is defined only under {FLAG}, so it does not exist at run time"
                first.setdefault(name.text, Occurrence(ID, message, name.start, (start, 0))).end = run[-1].end
        yield from first.values()


def _is_callable(kind: str, run: Tokens) -> bool:
    """A def, or a class that has one."""
    return kind == "def" or (kind == "class" and any(entry[0] == "def" for entry in _definitions(query.body(run), [])))
