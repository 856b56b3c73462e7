"""INI, TOML, YAML, JSON, script configs and Makefiles, flattened to keys with their lines.

Python 3.9 reads neither TOML nor YAML, and no library reader keeps lines and comments.
"""

from __future__ import annotations

from ..core import limits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..syntax.tree import Node


class Entry:
    """A key's path and its value. A list's items, like a script's lines, are separated by newlines."""

    def __init__(self, path: tuple[str, ...], value: str, line: int) -> None:
        self.path = path
        self.value = value
        self.line = self.last = line

    @property
    def key(self) -> str:
        return next((name for name in reversed(self.path) if name[:1] != "#"), "")

    @property
    def items(self) -> list[str]:
        return [item for line in self.value.split("\n") if (item := line.strip())]


class Document:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.comments: list[tuple[int, str]] = []

    def lines(self, text: str, signs: str = "#") -> list[tuple[int, str]]:
        """The lines that hold something, without their comments."""
        kept = []
        for number, line in enumerate(text.split("\n"), start=1):
            cut = _comment_start(line, signs) if any(sign in line for sign in signs) else len(line)
            if line[cut:]:
                self.comments.append((number, line[cut:]))
            if line[:cut].strip():
                kept.append((number, line[:cut].rstrip()))
        return kept


def _comment_start(line: str, signs: str) -> int:
    quote, lead = "", len(line) - len(line.lstrip())
    for at, char in enumerate(line):
        if char in "\"'" and quote in ("", char):
            quote = "" if quote else char
        elif not quote and char in signs and (at == lead or (char == "#" and line[at - 1].isspace())):
            return at
    return len(line)


def _unquote(value: str) -> str:
    value = value.strip()
    for quote in ('"""', "'''", '"', "'"):
        if len(value) >= 2 * len(quote) and value.startswith(quote) and value.endswith(quote):
            return value[len(quote) : -len(quote)].replace('\\"', '"')
    return value


def _fill(document: Document, entry: Entry, value: str, sign: str) -> None:
    """A list's items become lines, and an inline table's keys entries."""
    if value[:1] not in ("[", "{"):
        entry.value = _unquote(value)
        return
    limits.require_nesting(len(entry.path))
    items, quote, start, depth = [], "", 1, 0
    for at, char in enumerate(value):
        if char in "\"'" and quote in ("", char) and value[at - 1] != "\\":
            quote = "" if quote else char
        elif not quote:
            depth += (char in "[{") - (char in "]}")
            if (depth, char) in ((1, ","), (0, "]"), (0, "}")):
                items.append(value[start:at].strip())
                start = at + 1
    for at, item in enumerate(filter(None, items)):
        if value[0] == "[" and item[0] not in "[{":
            entry.value += f"\n{_unquote(item)}" if entry.value else _unquote(item)
            continue
        key, _, rest = item.partition(sign) if value[0] == "{" else (f"#{at}", "", item)
        document.entries.append(Entry((*entry.path, *map(_unquote, key.split("."))), "", entry.line))
        _fill(document, document.entries[-1], rest.strip(), sign)


def _sections(document: Document, text: str, *, toml: bool) -> None:
    section: tuple[str, ...] = ()
    values: list[list[str]] = []
    brackets = fences = 0
    for number, line in document.lines(text, "#" if toml else "#;"):
        goes_on = brackets > 0 or fences % 2 if toml else line[0].isspace()
        if goes_on and values:
            values[-1].append(line.strip())
            document.entries[-1].last = number
        elif line.lstrip().startswith("["):
            section = tuple(_unquote(name) for name in line.strip("[] ").split("."))
            continue
        else:
            key, _, value = line.partition("=" if "=" in line or toml else ":")
            document.entries.append(Entry((*section, *map(_unquote, key.split("."))), "", number))
            values.append([value.strip()])
            brackets = fences = 0
        fences += line.count('"""') + line.count("'''")
        brackets += line.count("[") - line.count("]") if values[-1][0].startswith("[") else 0
    for entry, lines in zip(document.entries, values):
        if toml:
            _fill(document, entry, "\n".join(lines), "=")
        else:
            entry.value = "\n".join(lines).strip()


def _yaml(document: Document, text: str) -> None:
    """A list's item gets a name of its own, such as "#12", so that its keys stay together."""
    stack: list[tuple[int, str]] = []
    values: list[list[str]] = []
    scalar = -1  # lines indented more than this continue the last value
    for number, line in document.lines(text):
        body = line.lstrip()
        indent = len(line) - len(body)
        if 0 <= scalar < indent:
            values[-1].append(body)
            document.entries[-1].last = number
            continue
        is_item = body.startswith("- ") or body == "-"
        while stack and (
            stack[-1][0] > indent or (stack[-1][0] == indent and (not is_item or stack[-1][1][:1] == "#"))
        ):
            stack.pop()
        if is_item:
            stack.append((indent, f"#{number}"))
            body = body[1:].lstrip()
        key, colon, value = (body + " ").partition(": ")
        if colon and " " not in _unquote(key):
            indent = len(line) - len(body)
            stack.append((indent, _unquote(key)))
        else:
            value = body
        document.entries.append(Entry(tuple(name for _, name in stack[-30:]), "", number))
        values.append([value.strip()])
        scalar = indent if value.strip() and value.strip()[0] != "&" else -1
    for entry, (first, *rest) in zip(document.entries, values):
        if first[:1] in ("|", ">"):
            entry.value = ("\n" if first[0] == "|" else " ").join(rest)
        else:
            _fill(document, entry, " ".join([first, *rest]), ":")


def _make(document: Document, text: str) -> None:
    """A recipe's lines are `(target, "run")`, its prerequisites `(target, "needs")`, a variable `(name,)`."""
    target, continued = "", False
    for number, line in document.lines(text):
        head, _, rest = line.partition(":")
        if continued:
            document.entries[-1].value += " " + line.strip().rstrip("\\")
            document.entries[-1].last = number
        elif line[0].isspace() and target:
            document.entries.append(Entry((target, "run"), line.strip().rstrip("\\"), number))
        elif "=" in head or rest.startswith(("=", ":=")):
            name, _, value = line.partition("=")
            document.entries.append(Entry((name.strip(" :?+").rpartition(" ")[2],), value.strip(" \\"), number))
        else:
            target = head.strip() if ":" in line else target
            document.entries.append(Entry((head.strip(), "needs"), rest.strip(" \\"), number))
        continued = line.endswith("\\")


def _script(document: Document, text: str) -> None:
    """JSON is read as JavaScript. It has no comments, so the value of a "//" key stands in for one."""
    from .. import languages
    from ..syntax import query

    source = languages.parse("javascript", text, jsx=False)
    document.comments += source.comments()
    pending: list[tuple[tuple[str, ...], Node]] = [((), source.root)]
    while pending:
        path, group = pending.pop()
        for part in query.arguments(group):
            named = group.text == "{" and len(part) > 2 and part[1].text == ":"
            inner, value = ((*path, part[0].text.lstrip('"')), part[2:]) if named else (path, part)
            pending += [(inner, node) for node in value if node.source]
            if named and value[0].text != "{":
                items = query.arguments(value[0]) if value[0].text == "[" else [value]
                entry = Entry(
                    inner, "\n".join([query.spell(item).lstrip('"') for item in items]), source.line(part[0].start)
                )
                entry.last = source.line(part[-1].end)
                document.entries.append(entry)
                if entry.key.startswith("//"):
                    document.comments.append((entry.line, entry.value))


def read(form: str, text: str) -> Document:
    document = Document()
    if form in ("ini", "toml"):
        _sections(document, text, toml=form == "toml")
    else:
        {"yaml": _yaml, "make": _make, "script": _script}[form](document, text)
    document.entries.sort(key=lambda entry: entry.line)
    return document
