"""Settings written as calls and assignments: Gradle, Rake, Package.swift, a noxfile.

In `tasks.named("test") { filter { exclude("a") } }` the key is `exclude`, its value "a", and each word and string that
leads to it is in its path. So is "if", under a condition.
"""

from __future__ import annotations

from ... import languages
from ...syntax import query

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...syntax.tree import Node, Run, Source
    from .document import Document, Path

CONDITIONS = ("if", "else", "elif", "elsif", "unless", "when", "case")
MOST_NAMES = 40


def _atoms(run: Run) -> list[str]:
    """The literals, and Ruby's symbols. With none, the code as it is written."""
    tokens = [node for node in query.walk(run) if query.is_literal(node) or (node.is_word and _is_symbol(node))]
    return [node.text.lstrip('"') for node in tokens] or [f"${query.spell(run)}" for _ in run[:1]]


def _is_symbol(node: Node) -> bool:
    in_list = node.parent.prev.text in ("i", "w") and node.parent.prev.prev.text == "%"
    return (
        in_list
        or (node.prev.text == ":" and node.prev.end == node.start)
        or (node.next.text == ":" and node.prev.text == "task")
    )


def _argument(word: Node) -> Run | None:
    """What a name is called with or set to; None where it only leads to another."""
    after = word.next
    if after.text == "." and after.next.text in ("set", "add", "addAll"):
        after = after.next.next
    if after.text in ("(", "[") or (after.text == "{" and len(after.kids) == 1):
        return after.kids
    if after.text in ("=", "+=") or (after.text == ":" and after.start == word.end):
        return (query.split(query.after(after)[:200]) or [[]])[0] if after.text == ":" else query.after(after)
    spaced = after.start > word.end and (after.is_word or query.is_literal(after) or after.text in (":", "%"))
    return query.after(word) if spaced and word.prev.text in ("", ".") else None


def _statement(document: Document, source: Source, run: Run, path: Path) -> Path:
    """Add its entries, and return the path of what it opens."""
    if any(node.text in CONDITIONS for node in run) and query.truth(run[1:2]) is not True:
        path = (*path, "if")
    for node in run[:200]:
        if node.source:
            for inner in node.runs if node.block else query.arguments(node):
                _statement(document, source, inner, path)
            names = [kid.text.lstrip('"') for kid in node.kids[:3] if kid.is_word or kid.text[0] == '"']
            path += tuple(names) if node.text != "{" else ()
        elif node.is_word and node.text not in CONDITIONS:
            path = (*path[-MOST_NAMES:], node.text)
            if (argument := _argument(node)) is not None:
                document.add(path, "\n".join(_atoms(argument)), source.line(node.start)).last = source.line(run[-1].end)
        elif node.text[0] == '"':
            path = (*path[-MOST_NAMES:], node.text[1:])
    return path


def read(document: Document) -> None:
    source = languages.parse(document.language, document.text)
    document.comments += source.comments()
    opened: list[tuple[int, Path]] = [(-1, ())]  # Ruby's blocks have no brackets: they are told by indentation
    for run in source.root.runs:
        column = run[0].start - source.text.rfind("\n", 0, run[0].start) - 1
        while opened[-1][0] >= column:
            opened.pop()
        opened.append((column, _statement(document, source, run, opened[-1][1])))
