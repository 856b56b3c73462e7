"""Which definitions a set of changes takes out of the source, and whether a test was about them."""

from __future__ import annotations

from .. import languages, scope
from ..core.errors import LimitError
from . import words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..core.config import Config
    from ..model import Change, TestRef

# In any language, the word after one of these is being defined.
DEFINERS = frozenset(("def", "class", "func", "fn", "fun", "function", "struct", "enum", "interface", "trait", "type"))
MODIFIERS = frozenset(
    words.names(
        "export default pub crate public private protected internal static final abstract async override readonly "
        "const let var val"
    )
)
SHORTEST = 3
KEPT_SHARE = 0.6  # a definition with this much of its body still standing was only renamed or moved


class Definition:
    def __init__(self, name: str, body: list[str], *, member: bool) -> None:
        self.name = name
        self.body = body
        self.member = member  # a field or local: only a use after a dot, or as a key, can mean it


def _defined(line: str) -> tuple[str, bool]:
    """The name that a line of code defines, if any, and whether a keyword or the left margin makes that certain."""
    code = line.strip()
    if code.startswith("func ("):  # past a receiver
        code = f"func {code.partition(')')[2]}"
    head = code
    for mark in "(=:{<[,":
        head = head.partition(mark)[0]
    names = [name for name in head.split() if name not in MODIFIERS]
    keyword = next((at for at, name in enumerate(names[:-1]) if name in DEFINERS), -1)
    if keyword >= 0:
        return names[keyword + 1], True
    rest = code[len(head) :]
    if rest.startswith("("):  # a method's header, not a call
        return (names[-1], False) if names and "." not in head and code.endswith("{") else ("", False)
    return (names[0].rstrip("?").rpartition(".")[2], not line[0].isspace()) if names else ("", False)


def _definitions(rel: str, text: str) -> Iterator[Definition]:
    lines = [line for line in languages.read(rel, text).code.split("\n") if line.strip()]
    depths = [len(line) - len(line.lstrip()) for line in lines]
    for at, line in enumerate(lines):
        name, certain = _defined(line)
        if len(name) >= SHORTEST and name.isidentifier():
            end = at + 1
            while end < min(len(lines), at + 200) and depths[end] > depths[at]:
                end += 1
            yield Definition(name, [inner.strip() for inner in lines[at + 1 : end]], member=not certain)


def _sources(changes: list[Change], config: Config) -> Iterator[tuple[str, str, str]]:
    for change in changes:
        rel = change.source.rel
        if scope.language(rel) and scope.is_guarded(rel, config) and not scope.is_test(rel, config):
            try:
                yield rel, change.before or "", change.after or ""
            except LimitError:
                continue


class Gone:
    """What the source defined before the changes, and does not after them."""

    def __init__(self, changes: list[Change], config: Config) -> None:
        sources = list(_sources(changes, config))
        standing = {found.name for rel, _, after in sources for found in _definitions(rel, after)}
        arrived: set[str] = set()  # lines of the definitions that have a new name or place
        self._names: dict[str, Definition] = {}
        for rel, before, after in sources:
            old, used = list(_definitions(rel, before)), set(words.names(languages.read(rel, after).code))
            known = {found.name for found in old}
            arrived.update(line for new in _definitions(rel, after) if new.name not in known for line in new.body)
            self._names.update(
                {found.name: found for found in old if found.name not in used and found.name not in standing}
            )
        for name, found in list(self._names.items()):
            if found.body and sum(line in arrived for line in found.body) > KEPT_SHARE * len(found.body):
                del self._names[name]

    def used_by(self, test: TestRef) -> list[str]:
        """The gone names in what the test loses: in all of it, unless it stays with some of its lines."""
        kept = set(test.after.split("\n"))
        lost = "\n".join(line for line in test.before.split("\n") if line not in kept) or test.before
        code = languages.read(test.path, lost).code
        used = [self._names[name] for name in dict.fromkeys(words.names(code)) if name in self._names]
        return [
            found.name for found in used if not found.member or f".{found.name}" in code or f"{found.name}:" in code
        ]

    def subject_of(self, test: TestRef) -> list[str]:
        """Those of them that the test or its suite is named after."""
        title = set(words.stems(" ".join(test.names)))
        return [name for name in self.used_by(test) if not title.isdisjoint(words.stems(name))]
