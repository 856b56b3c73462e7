"""Checks that are sound as written, but that the code around them keeps from failing."""

from __future__ import annotations

from hookpack.code.syntax import flow, query
from hookpack.code.syntax.tree import NIL

from .cases import looped_over

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.code.syntax.tree import Node, Tokens
    from hookpack.code.testcode.assertions import Assertion
    from hookpack.code.testcode.units import File

TYPES = frozenset(("class", "object", "interface"))
FLOATING = "is never awaited"


def is_unreachable(node: Node, top: Node, file: File) -> bool:
    """In a branch that is never taken, or a loop over nothing, or an inner function that nothing uses."""
    if flow.will_run(node, top, file.truth) is False:
        return True
    for step in flow.enclosing(node, top):
        run, holder = step.run, step.parent
        if step.block and query.is_empty(file.scope.follow(looped_over(step)[1])):
            return True
        inner = holder.block and holder is not top and top is not NIL and TYPES.isdisjoint(query.words(holder.run))
        if inner and _defines(run) and run[0].next.is_word and not _is_used(run, file):
            return True
    return False


def _defines(run: Tokens) -> bool:
    """A function, or a name for one."""
    words = query.words(run[:30])  # one long statement may hold thousands of checks
    names_one = words[2:] == ["=", "{"] or (words[2:3] == ["="] and "=>" in words)
    return names_one or words[0] in ("def", "function", "fun") or (words[0] == "const" and "=>" in words)


def _is_used(function: Tokens, file: File) -> bool:
    """Called, handed on, or rendered as a tag. To look at a function, as `assert f` does, does not run it."""
    around = ((function[0].parent.start, function[0].start), (function[-1].end, function[0].parent.end))
    uses = (use for span in around for use in file.source.find(function[1].text, within=span))
    tag = f"<{function[1].text}"
    return any(tag in file.source.text[start:end] for start, end in around) or any(
        use.next.text == "("
        or use.next.next.text in ("call", "apply", "bind")
        or (use.next.text != "." and use.prev.text != "assert" and use.parent.prev.text != "callable")
        for use in uses
    )


def is_floating(check: Assertion) -> bool:
    """`expect(promise).rejects`, as a statement of its own, or a check in a timer, may end after the test."""
    node = check.node
    timer = next((bracket for bracket in node.ancestors() if bracket.prev.text == "setTimeout"), NIL)
    if timer is not NIL and timer.prev.prev is NIL:
        return {"done", "resolve", "end", "cb", "callback"}.isdisjoint(query.words(list(query.walk(timer.kids))))
    alone = node.text == "expect" and node.prev is NIL and node.parent.block
    return alone and not {"rejects", "resolves"}.isdisjoint(query.words(node.run))
