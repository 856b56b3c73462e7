"""Why an assertion cannot fail: by itself, or through the code around it."""

from __future__ import annotations

from hookpack.code.syntax import flow, query
from hookpack.code.syntax.tree import NIL

from .cases import looped_over
from .discovery import language_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.code.languages.base import Language
    from hookpack.code.syntax.tree import Node, Tokens
    from hookpack.code.testcode.assertions import Assertion
    from hookpack.code.testcode.units import File

ALWAYS_TRUE, FLOATING = "is always true", "is never awaited"
PASSES_ON = ("raise", "throw", "fail", "append", "push", "add", "set", "put", "completeExceptionally")
FINISHES = ("done", "resolve", "end", "cb", "callback")


def own(assertion: Assertion) -> str:
    return ALWAYS_TRUE if _is_vacuous(assertion) else FLOATING * _is_floating(assertion.node)


def around(node: Node, top: Node, file: File, dead: list[tuple[int, int]]) -> str:
    """`dead` are the spans that follow an exit."""
    if flow.will_run(node, top, file.truth) is False or any(start <= node.start < end for start, end in dead):
        return "can never run"
    if any(_is_never_entered(step, top, file) for step in flow.enclosing(node, top)):
        return "can never run"
    language, brackets = language_of(file), flow.enclosing(node.parent, top)
    is_caught = any(language.silences(each) or _catches(each, language) for each in brackets)
    return "has its failure caught" if is_caught else ""


def is_exit(node: Node) -> bool:
    if node.text in ("sys", "os", "process") and node.prev is NIL:
        return query.spell(node.run[2:]).lower().lstrip("_") in ("exit ()", "exit (0)")
    return node.text in ("return", "continue") and (node.prev is NIL or node.prev.text == "(")


def _is_vacuous(assertion: Assertion) -> bool:
    relation, operands, spelt = assertion.relation, assertion.operands, assertion.spelt
    if not operands:
        return False
    if relation in ("true", "false"):
        return query.truth(operands[0], _truth_of_collection) is (relation == "true")
    if assertion.name == ">=" and spelt[1:] == ["0"]:
        return spelt[0].startswith("len (") or spelt[0].endswith(". length")
    return (assertion.is_reflexive or relation in ("exists", "weak")) and all(map(query.is_constant, operands))


def _truth_of_collection(test: Tokens) -> bool | None:
    """A tuple and a generator are true as they stand, and so is `all` of nothing."""
    if query.words(test) == ["all", "("] and query.has(test[1].kids, "for"):
        source = query.split(test[1].kids, ("in", "if"))[-1]
        return query.is_empty(source) or query.truth(source) is False or None
    return query.has(test, "for") or (query.words(test) == ["("] and len(query.arguments(test[0])) > 1) or None


def _is_floating(node: Node) -> bool:
    """`expect(promise).rejects`, as a statement of its own, or an assertion in a timer, may end after the test."""
    timer = next((bracket for bracket in node.ancestors() if bracket.prev.text == "setTimeout"), NIL)
    if timer is not NIL and timer.prev.prev is NIL:
        return not query.mentions(timer.kids, *FINISHES)
    return node.text == "expect" and node.starts_statement and query.has(node.run, "rejects", "resolves")


def _is_never_entered(step: Node, top: Node, file: File) -> bool:
    """A loop over nothing, or an inner function that nothing uses."""
    if step.block and query.is_empty(file.scope.follow(looped_over(step)[1])):
        return True
    holder = step.parent
    is_inner = holder.block and top not in (holder, NIL) and not query.has(holder.run, "class", "object", "interface")
    return is_inner and _defines_function(step.run) and not _is_used(step.run, file)


def _defines_function(statement: Tokens) -> bool:
    words = query.words(statement[:30])  # one long statement may hold thousands of assertions
    is_arrow = "=>" in words and (words[0] == "const" or words[2:3] == ["="])
    return statement[0].next.is_word and (is_arrow or words[2:] == ["=", "{"] or words[0] in ("def", "function", "fun"))


def _is_used(function: Tokens, file: File) -> bool:
    """Called, handed on, or rendered as a tag. To look at a function, as `assert f` does, does not run it."""
    name, block = function[1].text, function[0].parent
    spans = ((block.start, function[0].start), (function[-1].end, block.end))
    uses = (use for span in spans for use in file.source.find(name, within=span))
    return any(f"<{name}" in file.source.text[start:end] for start, end in spans) or not all(map(_only_looks, uses))


def _only_looks(use: Node) -> bool:
    if use.next.text == ".":
        return not use.next.next.is_called
    return not use.is_called and (use.prev.text == "assert" or use.parent.prev.text == "callable")


def _catches(block: Node, language: Language) -> bool:
    """Whether an assertion that fails within the block would be silenced."""
    statement, errors = block.run, language.assertion_errors
    opener = statement[0].text if block.block else ""
    if opener == "with":
        header = statement[:-1]
        return query.mentions(header, "suppress", "raises", "assertRaises") and query.mentions(header, *errors)
    for clause in query.clauses(statement, "except", "catch") if opener == "try" else ():
        if not errors or not query.vocabulary(query.walk(clause[1:-1])) or query.mentions(clause[1:-1], *errors):
            return not any(_passes_on(node, language) for node in query.walk(clause[-1].kids))
    return False


def _passes_on(node: Node, language: Language) -> bool:
    """Whether a handler's token may still make the test fail: it rethrows, asserts, or keeps the error."""
    if node.text in ("done", "reject"):
        return bool(node.next.kids)
    if node.is_word and (assertions := list(language.assertions(node))):
        return not all(map(_is_vacuous, assertions))
    if node.text == "=":
        return node.parent.block and node.prev.text not in ("_", "$null")
    return node.text in PASSES_ON
