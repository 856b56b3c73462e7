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


def defined(line: str) -> tuple[str, bool]:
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


def _body(depths: list[int], at: int) -> range:
    """The lines that are indented below one."""
    end = at + 1
    while end < min(len(depths), at + LONGEST_BODY) and depths[end] > depths[at]:
        end += 1
    return range(at + 1, end)


class Outline:
    """A file's lines of code, and what they define."""

    def __init__(self, rel: str, text: str) -> None:
        code = languages.code_less_tests(rel, text)
        lines = [line for line in code.split("\n") if words.names(line)]
        self._depths = [len(line) - len(line.lstrip()) for line in lines]
        self.lines, self.used = [line.strip() for line in lines], set(words.names(code))
        self.definitions = [
            Definition(name, _body(self._depths, at), member=not certain)
            for at, (name, certain) in enumerate(map(defined, lines))
            if len(name) >= SHORTEST and name.isidentifier()
        ]
        self.names = {found.name for found in self.definitions}

    def fields(self) -> set[tuple[str, str]]:
        """Each after the name of its type."""
        types = [each for each in self.definitions if not TYPES.isdisjoint(self.lines[each.span.start - 1].split())]
        return {
            (owner.name, name)
            for owner in types
            for at in owner.span
            if self._depths[at] == self._depths[owner.span[0]] and "(" not in self.lines[at]
            if (name := defined(self.lines[at])[0])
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


class Revision:
    """What one file loses and gains."""

    def __init__(self, rel: str, before: str, after: str) -> None:
        old, new = Outline(rel, before), Outline(rel, after)
        self.rel, self.is_removed = rel, not after
        self.lost = [found for found in old.definitions if found.name not in new.used]
        self.bodies = {found.name: [old.lines[at] for at in found.span] for found in self.lost}
        self.lost_fields = {field for owner, field in old.fields() - new.fields() if owner in new.names}
        self.new_fields = {field for _, field in new.fields() - old.fields()}
        self.arrived = (set(new.lines) - old.outside(self.lost)) | (new.names - old.names)  # lines, and names

    def gone(self, arrived: set[str]) -> list[Definition]:
        """Less what has arrived somewhere, by its name or by most of its body."""
        kept = {
            name for name, body in self.bodies.items() if sum(map(arrived.__contains__, body)) > KEPT_SHARE * len(body)
        }
        return [found for found in self.lost if found.name not in arrived and found.name not in kept]


class RemovedDefinitions:
    """What the source defined before the changes, and does not after them, under any name or roof."""

    def __init__(self, changes: list[Change], config: Config) -> None:
        revisions = [Revision(*texts) for texts in _sources(changes, config)]
        arrived = set[str]().union(*(each.arrived for each in revisions))
        self._names: dict[str, Definition] = {}
        self._homes: dict[str, str] = {}
        self._files: dict[frozenset[str], str] = {}  # that are gone with all that they defined, by their topic
        self._fields: set[str] = set()  # that a type loses, while the name lives on in others
        for each in revisions:
            gone, main = each.gone(arrived), {found for found in each.lost if not found.member}
            for found in gone:
                self._names[found.name], self._homes[found.name] = found, each.rel
            if each.is_removed and main and main.issubset(gone):
                self._files[topic(each.rel)] = each.rel
            self._fields |= each.lost_fields
        self._fields.difference_update(arrived, *(each.new_fields for each in revisions))

    def explains(self, test: TestRef, *, failed: bool) -> str:
        """The gone thing that the test was about, or "". Of a test that failed, a passing mention is not enough."""
        title, code = set(words.stems(" ".join(test.names))), _lost_code(test)
        used = self._used_in(code)
        if failed:
            names = [name for name in used if not title.isdisjoint(words.stems(name))]
        else:  # a test may reach its subject through the code around it, and still be named after it
            names = [
                *used,
                *(name for name in self._names if _is_named_after(name, test)),
                *self._fields_in(code, test),
            ]
        return names[0] if names else self._files.get(topic(test.path), "")

    def _fields_in(self, code: str, test: TestRef) -> list[str]:
        return [name for name in words.names(code) if name in self._fields and f".{name}" in code and test.after]

    def home(self, name: str) -> str:
        """The file that held what `explains` named."""
        return self._homes.get(name, name)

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
