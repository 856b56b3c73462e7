"""Settings written as JavaScript objects. Of a list, only the strings and other single words are kept."""

from __future__ import annotations

from hookpack.code import languages
from hookpack.code.syntax import query

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookpack.code.syntax.tree import Node, Tokens

    from .document import Document, Path


def _value(run: Tokens, constants: dict[str, Tokens]) -> str:
    run = constants.get(run[0].text, run) if len(run) == 1 else run
    if run[0].text != "[":
        return query.spell(run).lstrip('"')
    items = [constants.get(item[-1].text, item) if len(item) < 3 else item for item in query.arguments(run[0])]
    nodes = [node for item in items for node in (item[0].kids if item[0].text == "[" else item[:1])]
    return "\n".join([node.text.lstrip('"') for node in nodes if query.is_literal(node)])


def read(document: Document) -> None:
    source = languages.parse("javascript", document.text, jsx=False)
    document.comments += source.comments()
    declared = (run for run in source.root.runs if len(run) > 3 and run[0].text == "const" and run[2].text == "=")
    constants = {run[1].text: run[3:] for run in declared}
    pending: list[tuple[Path, Node]] = [((), source.root)]
    while pending:
        path, group = pending.pop()
        if group.prev.is_word and group.text == "(" and query.words(group.kids) == ["["]:  # globalIgnores([...])
            document.add((*path, group.prev.text), _value(group.kids, constants), source.line(group.start))
        if group.text == "{" and group.parent.text in ("[", "("):
            path = (*path, f"#{group.start}")
        for part in query.arguments(group):
            named = group.text == "{" and len(part) > 2 and part[1].text == ":"
            inner, value = ((*path, part[0].text.lstrip('"')), part[2:]) if named else (path, part)
            pending += [(inner, node) for node in value if node.source]
            if named and value[0].text != "{":
                document.add(inner, _value(value, constants), source.line(part[0].start)).last = source.line(
                    part[-1].end
                )
    document.entries.sort(key=lambda entry: entry.line)
