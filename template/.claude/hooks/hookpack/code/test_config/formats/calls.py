"""Settings written as calls and assignments: Gradle, Rake, Package.swift, a noxfile.

In `tasks.named("test") { filter { exclude("a") } }` the key is `exclude`, its value "a", and each word and string that
leads to it is in its path. So is "if", under a condition.
"""

from __future__ import annotations

from hookpack.code import languages
from hookpack.code.syntax import query

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.code.syntax.tree import Node, Source, Tokens

    from .document import Document, Path

CONDITIONS = ("if", "else", "elif", "elsif", "unless", "when", "case")
MOST_NAMES = 40


def _bare(node: Node) -> str:
    """A word, a string's content, or a symbol's name."""
    return node.text.removeprefix('"').removeprefix(":")


def _atoms(run: Tokens) -> list[str]:
    """The literals. With none, the code as it is written."""
    return [_bare(node) for node in query.walk(run) if query.is_literal(node)] or [
        f"${query.spell(run)}" for _ in run[:1]
    ]


def _argument(word: Node) -> Tokens | None:
    """What a name is called with or set to; None where it only leads to another."""
    after = word.next
    if after.text == "." and after.next.text in ("set", "add", "addAll"):
        after = after.next.next
    if after.text in ("(", "[") or (after.text == "{" and len(after.kids) == 1):
        return after.kids
    if after.text in ("=", "+="):
        return query.after(after)
    if after.start == word.end:
        return [*query.split(query.after(after)[:200]), []][0] if after.text == ":" else None
    return query.after(word) if (after.is_word or query.is_literal(after)) and word.prev.text in ("", ".") else None


def _names(node: Node) -> list[str]:
    """What a word, a string or a list of arguments adds to the path of the keys after it."""
    nodes = [] if node.text == "{" else node.kids[:3] if node.source else [node]
    return [_bare(each) for each in nodes if (each.is_word or each.text[0] == '"') and each.text not in CONDITIONS]


def _statement(document: Document, source: Source, run: Tokens, path: Path) -> None:
    if not set(query.words(run)).isdisjoint(CONDITIONS) and query.truth(run[1:2]) is not True:
        path = (*path, "if")
    for node in run[:200]:
        if node.source:
            for inner in node.runs if node.block else query.arguments(node):
                _statement(document, source, inner, path)
        path = (*path[-MOST_NAMES:], *_names(node))
        if node.is_word and node.text not in CONDITIONS and (argument := _argument(node)) is not None:
            document.add(path, "\n".join(_atoms(argument)), source.line(node.start)).last = source.line(run[-1].end)


def read(document: Document) -> None:
    source = languages.parse(document.language, document.text)
    document.comments += source.comments()
    for run in source.root.runs:
        _statement(document, source, run, ())
