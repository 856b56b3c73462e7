"""A Python def that exists only under TYPE_CHECKING satisfies the type checker, and fails at run time."""

from __future__ import annotations

from hookpack.code import languages, scope

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.occurrences import Occurrence
    from hookpack.code.syntax.tree import Node, Source, Tokens
    from hookpack.model import Action, Finding

FLAG = "TYPE_CHECKING"
ADVICE = (
    "Implement it, or declare it in a Protocol. If you cannot, stop and tell the user.\nIf something else "
    "supplies it at run time, add a comment `host-provides: <what>` or `type-stub-ok: <reason>` at the def."
)


def check(action: Action) -> list[Finding]:
    findings = []
    for change in scope.code_changes(action):
        if change.place.rel.endswith(".py") and FLAG in (change.after or ""):
            from hookpack.code.syntax import occurrences

            old, new = languages.sides(change)
            present = list(_stubs(new))
            fresh = occurrences.added(list(_stubs(old)), present) if present else []
            findings += occurrences.marked([stub.finding(change.place.rel, new) for stub in fresh], old, new)
    return findings


def _typing_only(source: Source) -> Iterator[Node]:
    """The blocks that only a type checker enters."""
    from hookpack.code.syntax import flow, query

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
    from hookpack.code.syntax import flow, query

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
    from hookpack.code.syntax import query

    bases = run[-1].prev if "class" in query.words(run) and run[-1].prev.text == "(" and depth else None
    for name in [node.text for node in bases.kids if node.is_word] if bases else ():
        if name.endswith("Protocol") or name.startswith("Supports") or f"Protocol as {name}" in source.code:
            return True
        classes = [node.run for node in source.find(name, within=(0, run[0].start)) if node.prev.text == "class"]
        if classes and _is_protocol(classes[-1], source, depth - 1):
            return True
    return False


def _stubs(source: Source) -> Iterator[Occurrence]:
    from hookpack.code.syntax import flow, query
    from hookpack.code.syntax.occurrences import Occurrence

    blocks = list(_typing_only(source))
    for block in blocks:
        declared = [entry for entry in _definitions(block, blocks) if entry[0] != "="]
        owner = next((node for node in block.ancestors() if flow.is_function(node)), source.root)
        if not declared or "Protocol" in query.words(list(query.walk(owner.run[:-1]))):
            continue
        real = {name.text for _, name, _ in _definitions(owner, blocks)}
        first: dict[str, Occurrence] = {}  # overloads are one finding
        for kind, name, run in declared:
            if name.text in real or _is_protocol(run, source):
                continue
            methods = [entry for entry in _definitions(query.body(run), []) if entry[0] == "def"]
            if kind == "def" or methods:
                start = run[0].start if first else block.run[0].start
                message = f"`{name.text}` is defined only under {FLAG}, so it does not exist at run time"
                first.setdefault(name.text, Occurrence("stub", message, name.start, (start, 0))).end = run[-1].end
        yield from first.values()
