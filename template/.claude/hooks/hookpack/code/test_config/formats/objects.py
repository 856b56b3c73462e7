"""Settings written as JavaScript objects. Of a list, only the strings and other single words are kept."""

from __future__ import annotations

from hookpack.code import languages
from hookpack.code.syntax import query

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.tree import Node, Tokens

    from .document import Document, Path


def _value(run: Tokens, constants: dict[str, Tokens]) -> str:
    run = constants.get(run[0].text, run) if len(run) == 1 else run
    if run[0].text != "[":
        return query.spell(run).lstrip('"')
    items = [constants.get(item[-1].text, item) if len(item) < 3 else item for item in query.arguments(run[0])]
    nodes = [node for item in items for node in (item[0].kids if item[0].text == "[" else item[:1])]
    return "\n".join([node.text.lstrip('"') for node in nodes if query.is_literal(node)])


def _keys(path: Path, group: Node) -> Iterator[tuple[Path, Tokens, Tokens]]:
    """Each part of a bracket: its path, the value that it gives a key (unless an object), and the code within."""
    if group.prev.is_word and group.text == "(" and query.words(group.kids) == ["["]:  # globalIgnores([...])
        yield (*path, group.prev.text), group.kids, []
    if group.text == "{" and group.parent.text in ("[", "("):
        path = (*path, f"#{group.start}")
    for part in query.arguments(group):
        if group.text == "{" and len(part) > 2 and part[1].text == ":":
            yield (*path, part[0].text.lstrip('"')), part[2:] if part[2].text != "{" else [], part[2:]
        else:
            yield path, [], part


def read(document: Document) -> None:
    source = languages.parse("javascript", document.text, jsx=False)
    document.comments += source.comments()
    constants = {
        run[1].text: run[3:] for run in source.root.runs if run[3:] and query.words(run[:3:2]) == ["const", "="]
    }
    groups: list[tuple[Path, Node]] = [((), source.root)]
    while groups:
        for path, value, inner in _keys(*groups.pop()):
            groups += [(path, node) for node in inner if node.source]
            if value:
                entry = document.add(path, _value(value, constants), source.line(value[0].start))
                entry.last = source.line(value[-1].end)
    document.entries.sort(key=lambda entry: entry.line)
