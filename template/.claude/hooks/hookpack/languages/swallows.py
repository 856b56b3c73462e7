"""The ways in which each language drops an error."""

from __future__ import annotations

from ..syntax import flow, query
from ..syntax.occurrences import Occurrence
from ..syntax.tree import NIL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..syntax.tree import Node, Run, Source

BROAD = frozenset(("Exception", "BaseException", "Throwable", "RuntimeException", "Error", "exception"))
NO_OPS = ("pass", "...", "continue", "None", "( )", "()", "void 0", "undefined", "null", "$null")
QUIET = ("silentlycontinue", "ignore", "0")
PROBES = ("get-command", "get-module", "get-variable", "get-alias")
LEAVES = ("return", "break")
ZEROES = ("nil", "false", "0", '"')


def _empty(block: Node) -> bool:
    return block.block and all(
        query.spell(run) in NO_OPS or (len(run) == 1 and run[0].text[0] == '"') or _discards(run) for run in block.runs
    )


def _discards(run: Run) -> bool:
    return query.words(run[:-1]) in (["_", "="], ["void"], ["del"], ["$null", "="]) and run[-1].is_word


def _hit(source: Source, rule: str, message: str, node: Node, last: Node) -> Occurrence:
    run = query.statement(node)
    lead = "".join(source.code[max(0, node.start - 400) : node.start].split())[-60:]
    owner = next((block.run for block in node.ancestors() if flow.is_function(block)), [])
    context = (lead, " ".join(query.words(owner[:12])))
    return Occurrence(rule, message, node.start, (run[0].start, last.end), context)


def _handler(source: Source, keyword: Node, caught: list[str]) -> Iterator[Occurrence]:
    block = query.body(keyword.run)
    if _empty(block):
        broad = not caught or not BROAD.isdisjoint(caught)
        what = "every error" if broad else ", ".join(caught)
        # Trying candidates in turn: a failure goes on to the next, and a success leaves the loop.
        success = [query.body(clause).runs for clause in query.clauses(keyword.run, "else")]
        in_turn = query.spell(block.kids) == "continue" and any(body and body[-1][0].text in LEAVES for body in success)
        rule = "empty-handler" if broad and not in_turn else "narrow-handler"
        yield _hit(source, rule, f"an empty `{keyword.text}` swallows {what}", keyword, block)


def _types(run: Run) -> list[str]:
    return [node.text for node in query.walk(run) if node.is_word and node.next.text != "."]


def _python(source: Source) -> Iterator[Occurrence]:
    for node in source.find("except"):
        yield from _handler(source, node, _types(query.split(node.run[:-1], ("as",))[0][1:]) if node.run[1:] else [])
    for node in source.find("suppress"):
        if node.next.text == "(" and not BROAD.isdisjoint(_types(node.next.kids)):
            hit = _hit(source, "empty-handler", "`suppress` swallows every error", node, node.next)
            hit.end = max(hit.end, query.body(query.statement(node)).start + 1)
            yield hit


def _does_nothing(callback: Run, *, used: bool) -> bool:
    if not callback or callback[-1].text in ("noop", "NOOP"):
        return bool(callback)
    last = callback[-1]
    if last.block:
        return _empty(last) or (not used and [query.words(run) for run in last.runs] == [["return"]])
    result = query.split(callback, ("=>",))
    return len(result) == 2 and not used and query.spell(result[1]) in NO_OPS


def _javascript(source: Source) -> Iterator[Occurrence]:
    for node in source.find("catch"):
        if node.prev is NIL and node.parent.run[0].text != "class":
            yield from _handler(source, node, [])
        elif node.prev.text in query.DOTS and node.next.text == "(":
            # `const user = await find().catch(() => null)` supplies a fallback.
            used = not node.parent.block or not {"=", "return", "=>"}.isdisjoint(query.words(node.run))
            if _does_nothing(node.next.kids, used=used):
                yield _hit(source, "empty-handler", "an empty `.catch` swallows every error", node, node.next)
    for node in source.find("then"):
        callbacks = query.arguments(node.next) if node.prev.text in query.DOTS and node.next.text == "(" else []
        if (
            len(callbacks) == 2
            and _does_nothing(callbacks[1], used=True)
            and not _does_nothing(callbacks[0], used=True)
        ):
            yield _hit(
                source, "empty-handler", "an empty second callback of `.then` swallows every error", node, node.next
            )


def _java(source: Source) -> Iterator[Occurrence]:
    for node in source.find("catch"):
        yield from _handler(source, node, [name for name in _types(node.next.kids[:-1]) if name != "final"])


def _is_error(node: Node) -> bool:
    return node.text in ("e", "error") or node.text.lower().rstrip("0123456789").endswith(("err", "error"))


def _returns_error(node: Node) -> bool:
    for block in node.ancestors():
        if block.block and block.run[0].text != "if" and "func" in query.words(block.run):
            results = block.prev.kids if block.prev.text == "(" and block.prev.prev.text == "(" else [block.prev]
            return bool(results) and results[-1].text == "error"
    return False


def _is_call(run: Run) -> bool:
    """In Go: not a `range` over one, and not a type assertion."""
    return bool(run) and run[-1].text == "(" and run[0].text != "range" and run[-1].prev.text != "."


def _go(source: Source) -> Iterator[Occurrence]:
    for node in source.find("_"):
        rest = query.after(node)
        if _discards(node.run) and _is_error(node.run[-1]):
            yield _hit(source, "discarded", "an error is assigned to `_`", node, node.run[-1])
        elif node.prev.text == "," and node.next.text in (":=", "=") and _is_call(rest[1:]):
            yield _hit(source, "unread-result", "the last result of a call is dropped", node, rest[-1])
    for node in source.find("nil"):
        sign, other, block = (
            (node.next, node.next.next, node.next.next.next)
            if node.next.text == "!="
            else (node.prev, node.prev.prev, node.next)
        )
        if sign.text != "!=" or not _is_error(other) or not block.block:
            continue
        if len(flow.condition(node.run)) != 3:
            continue  # another condition picks out one error that is expected
        only = [query.words(run) for run in block.runs]
        if not only:
            yield _hit(source, "empty-handler", "an error check has an empty body", node, block)
        elif len(only) == 1 and only[0][0] == "return" and only[0][-1] == "nil" and _returns_error(node):
            results = [query.spell(value) for value in query.split(block.kids[1:])]
            if all(result in ZEROES for result in results):
                yield _hit(source, "discarded", "an error check returns nil in place of the error", node, block)


def _in_test_module(node: Node) -> bool:
    headers = (query.spell(block.run[:2]) for block in node.ancestors() if block.run[0].text == "#")
    return any("test" in header for header in headers)


def _rust(source: Source) -> Iterator[Occurrence]:
    for node in source.find("Err"):
        pattern = query.spell(node.next.kids)
        if node.next.text != "(" or " " in pattern.replace(". .", "") or _in_test_module(node):
            continue
        arm = node.next.next.next if node.next.next.text == "=>" else NIL
        if node.prev.text == "let" and node.prev.prev.text == "if":
            arm = query.body(node.run)
        if arm.source and not arm.kids and not pattern[:1].isupper():
            yield _hit(source, "empty-handler", "an empty `Err` arm swallows every error", node, arm)


def _powershell(source: Source) -> Iterator[Occurrence]:
    for node in source.find("catch"):
        if node.prev is NIL:
            yield from _handler(source, node, _types(node.run[1:-1]))
    for node in source.find("trap"):
        if node.prev is NIL and _empty(node.next) and node.next.kids:  # with no `continue`, the error is still shown
            yield _hit(source, "empty-handler", "an empty `trap` swallows every error", node, node.next)
    for name in ("-erroraction", "-ea", "$erroractionpreference", "erroraction"):
        for node in source.find(name):
            value = node.next.next if node.next.text in ":=" else node.next
            value = value.next.next if value.text == "[" else value
            inspected = "$?" in "\n".join(source.code[node.end : node.end + 400].split("\n")[:2])
            if value.text.lstrip('"').lower() in QUIET and not inspected:
                # Asking whether something exists has no other spelling, and a splat does not show its command.
                tested = node.parent.text == "(" and query.statement(node)[0].text in flow.CONDITIONS
                probe = tested or name == "erroraction" or any(word in PROBES for word in query.words(node.run))
                yield _hit(
                    source,
                    "unread-result" if probe else "discarded",
                    "errors are set to be ignored in silence",
                    node,
                    node.run[-1],
                )


FINDERS = {
    "python": _python,
    "javascript": _javascript,
    "java": _java,
    "go": _go,
    "rust": _rust,
    "powershell": _powershell,
}


def find(source: Source) -> list[Occurrence]:
    """Those in the source's window."""
    return list(FINDERS[source.language](source))
