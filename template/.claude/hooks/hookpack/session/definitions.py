"""Which definitions a set of changes takes out of the source, and whether a test was about them."""

from __future__ import annotations

from hookpack.code import languages, scope
from hookpack.system.errors import LimitError

from . import words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Change, TestRef
    from hookpack.system.config import Config

# In any language, the word after one of these is being defined.
DEFINERS = frozenset(("def", "class", "func", "fn", "fun", "function", "struct", "enum", "interface", "trait", "type"))
CONTROL = frozenset(("if", "else", "while", "for", "switch", "match", "return"))
TYPES = frozenset(("class", "struct", "interface", "type"))
MODIFIERS = frozenset(
    words.names(
        "export default pub crate public private protected internal static final abstract async override readonly "
        "const let var val"
    )
)
TEST_WORDS = frozenset(("test", "spec"))
SHORTEST = 3
LONGEST_BODY = 200
KEPT_SHARE = 0.6  # a definition with this much of its body still standing was only renamed, moved or inlined


class Definition:
    def __init__(self, name: str, span: range, *, member: bool) -> None:
        self.name = name
        self.span = span  # of its body, among its file's lines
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
    if not CONTROL.isdisjoint(names):
        return "", False
    rest = code[len(head) :]
    if rest.startswith("("):  # a method's header, not a call
        return (names[-1], False) if names and "." not in head and code.endswith("{") else ("", False)
    return (names[0].rstrip("?").rpartition(".")[2], not line[0].isspace()) if names else ("", False)


class Outline:
    """A file's lines of code, and what they define."""

    def __init__(self, rel: str, text: str) -> None:
        code = languages.code_less_tests(rel, text)
        lines = [line for line in code.split("\n") if words.names(line)]
        depths = [len(line) - len(line.lstrip()) for line in lines]
        self.lines, self.used = [line.strip() for line in lines], set(words.names(code))
        self.definitions: list[Definition] = []
        for at, line in enumerate(lines):
            name, certain = _defined(line)
            if len(name) >= SHORTEST and name.isidentifier():
                end = at + 1
                while end < min(len(lines), at + LONGEST_BODY) and depths[end] > depths[at]:
                    end += 1
                self.definitions.append(Definition(name, range(at + 1, end), member=not certain))
        self.names = {found.name for found in self.definitions}
        self.fields = {
            (owner.name, name)
            for owner in self.definitions
            if owner.span and not TYPES.isdisjoint(lines[owner.span[0] - 1].split())
            for at in owner.span
            if depths[at] == depths[owner.span[0]] and "(" not in lines[at] and (name := _defined(lines[at])[0])
        }

    def outside(self, definitions: list[Definition]) -> set[str]:
        inside = {at for found in definitions for at in found.span}
        return {line for at, line in enumerate(self.lines) if at not in inside}


def _sources(changes: list[Change], config: Config) -> Iterator[tuple[str, str, str]]:
    for change in changes:
        rel = change.source.rel
        if scope.language(rel) and scope.is_guarded(rel, config) and not scope.is_test(rel, config):
            try:
                yield rel, change.before or "", change.after or ""
            except LimitError:
                continue


def topic(rel: str) -> frozenset[str]:
    """What a file's name says that it is about, as `start` for start.go and for start_test.go."""
    return frozenset(words.stems(rel.rpartition("/")[2].rpartition(".")[0])) - TEST_WORDS


class RemovedDefinitions:
    """What the source defined before the changes, and does not after them, under any name or roof."""

    def __init__(self, changes: list[Change], config: Config) -> None:
        self._names: dict[str, Definition] = {}
        self._fields: set[str] = set()  # that a type loses, while the name lives on in others
        taken_up: set[str] = set()
        bodies: dict[str, list[str]] = {}
        arrived: set[str] = set()  # the lines that are new to a file, and the names that it newly defines
        removed: dict[str, set[str]] = {}
        for rel, before, after in _sources(changes, config):
            old, new = Outline(rel, before), Outline(rel, after)
            self._fields |= {field for owner, field in old.fields - new.fields if owner in new.names}
            taken_up |= {field for _, field in new.fields - old.fields}
            lost = [found for found in old.definitions if found.name not in new.used]
            self._names.update({found.name: found for found in lost})
            bodies.update({found.name: [old.lines[at] for at in found.span] for found in lost})
            arrived |= (set(new.lines) - old.outside(lost)) | (new.names - old.names)
            if not after:
                removed[rel] = {found.name for found in lost if not found.member}
        for name, body in bodies.items():
            if name in arrived or sum(line in arrived for line in body) > KEPT_SHARE * len(body):
                del self._names[name]
        self._fields -= taken_up | arrived
        self._files = {topic(rel): rel for rel, names in removed.items() if names and names <= self._names.keys()}

    def explains(self, test: TestRef, *, failed: bool) -> str:
        """The gone thing that the test was about, or "". Of a test that failed, a passing mention is not enough."""
        title, code = set(words.stems(" ".join(test.names))), _lost_code(test)
        used = self._used_in(code)
        if failed:
            names = [name for name in used if not title.isdisjoint(words.stems(name))]
        else:  # a test may reach its subject through the code around it, and still be named after it
            names = used or [name for name in self._names if _is_named_after(name, test)]
            names += [name for name in words.names(code) if name in self._fields and f".{name}" in code and test.after]
        return names[0] if names else self._files.get(topic(test.path), "")

    def _used_in(self, code: str) -> list[str]:
        used = [self._names[name] for name in dict.fromkeys(words.names(code)) if name in self._names]
        return [
            found.name for found in used if not found.member or f".{found.name}" in code or f"{found.name}:" in code
        ]


def _lost_code(test: TestRef) -> str:
    """All of the test, unless it stays with some of its lines."""
    kept, code = set(test.after.split("\n")), languages.read(test.path, test.before).code
    lost, at = [], 0
    for line in test.before.split("\n"):
        lost += [] if line in kept else [code[at : at + len(line)]]
        at += len(line) + 1
    return "\n".join(lost) or code


def _is_named_after(name: str, test: TestRef) -> bool:
    """Whether a test that goes whole has in its name the words of a definition, or the last two of many."""
    wanted, title = words.stems(name)[-2:], words.stems(test.names[-1]) if test.names and not test.after else []
    return len(wanted) == 2 and all(word in title for word in wanted)
