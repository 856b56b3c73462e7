"""The tests, suites and helpers in a source's window."""

from __future__ import annotations

from ..syntax import flow, query
from ..syntax.tree import NIL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..syntax.tree import Node, Run, Source

    Kind = tuple[str, str, Node]  # "test", "suite", "helper" or ""; its name; its body

JS_TESTS = ("it", "test", "specify", "xit", "fit", "xtest", "xspecify")
JS_SUITES = ("describe", "context", "suite", "xdescribe", "fdescribe", "xcontext")
JS_HOOKS = ("before", "after", "use", "extend", "step", "configure", "setTimeout", "slow", "info")
JAVA_TESTS = ("Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "Property")
RUST_TESTS = ("test", "rstest", "test_case", "quickcheck", "wasm_bindgen_test")
DEFINERS = {
    "python": ("def ",),
    "javascript": ("function ", "const "),
    "go": ("func ",),
    "rust": ("fn ", "macro_rules! "),
    "java": ("void ",),
    "powershell": ("function ", "Function "),
}
NOTHING: Kind = ("", "", NIL)


class File:
    """One side of a changed file."""

    def __init__(self, path: str, source: Source, *, inline: bool = False) -> None:
        self.path = path
        self.source = source
        self.inline = inline  # source code, of which only the test modules count
        self._definitions: dict[str, int] | None = None

    def definition(self, name: str) -> Run:
        """The statement in this file that defines a function, or nothing."""
        if self._definitions is None:
            self._definitions = dict(self._index())
        at = self._definitions.get(name)
        return [] if at is None else query.statement(list(self.source.path(at, at + 1))[-1])

    def mentions(self, name: str, scope: Node, *, beyond: tuple[int, int]) -> bool:
        """Whether the name stands in a block, outside a span."""
        around = ((max(0, scope.start), beyond[0]), (beyond[1], scope.end))
        return any(True for span in around for _ in self.source.find(name, within=span))

    def _index(self) -> Iterator[tuple[str, int]]:
        code = self.source.code
        for keyword in DEFINERS[self.source.language]:
            at = -1
            while (at := code.find(keyword, at + 1)) >= 0:
                rest = code[at + len(keyword) : at + 200]
                rest = rest.partition(")")[2] if rest.startswith("(") else rest  # Go's receiver
                name = rest.partition("(")[0].partition("<")[0].partition("[")[0].split(None, 1)[:1]
                if name:
                    yield name[0].lower() if self.source.language == "powershell" else name[0].rstrip(":"), at

    def units(self) -> list[Unit]:
        loose = Unit(self, ("helper", "", self.source.root), [], None)
        found = list(self._within(self.source.root, None, loose.code))
        return found if self.inline else [*found, loose]

    def _within(self, group: Node, owner: Unit | None, loose: Run) -> Iterator[Unit]:
        start, end = self.source.window
        for run in group.runs:
            if run[-1].end < start or run[0].start > end:
                continue
            kind = KINDS[self.source.language](self, run, owner)
            unit = Unit(self, kind, run, owner) if kind[0] else None
            if unit and unit.kind != "suite" and not (unit.kind == "helper" and self._may_hold_tests(run)):
                if not self.inline or unit.kind == "test" or (owner and "test" in owner.header()):
                    yield unit
            elif unit and unit.kind == "suite":
                yield unit
                yield from self._within(unit.body, unit, loose)
            else:
                inner: Run = []
                nested = [found for node in run if node.source for found in self._within(node, owner, inner)]
                yield from nested
                loose += inner if nested else run

    def _may_hold_tests(self, run: Run) -> bool:
        code = self.source.code[run[0].start : run[-1].end]
        return self.source.language == "javascript" and (" it(" in code or " test(" in code)


class Unit:
    """`code` is its statement. For a suite that is only the header: its tests are units of their own."""

    def __init__(self, file: File, kind: Kind, run: Run, owner: Unit | None) -> None:
        self.file = file
        self.kind, self.name, self.body = kind
        self.owner = owner
        self.code = [node for node in run if node is not self.body] if self.kind == "suite" else run
        self.path: tuple[str, ...] = (*(owner.path if owner else ()), self.name)

    @property
    def span(self) -> tuple[int, int]:
        return (self.code[0].start, self.code[-1].end) if self.name else self.file.source.window

    @property
    def text(self) -> str:
        start, end = self.span
        if not self.name:  # loose statements have no one text, so they are always compared
            return str(id(self))
        return self.file.source.text[start : max(start, self.body.start) if self.kind == "suite" else end]

    @property
    def shown(self) -> str:
        return f"`{self.name[:80]}`" if self.name else "the file"

    @property
    def top(self) -> Node:
        """The block that holds it."""
        return self.code[0].parent if self.name else NIL

    def tokens(self) -> Run:
        """In JavaScript a suite's body lies among the arguments of its header."""
        return list(query.walk(self.code, skip=self.body if self.kind == "suite" else NIL))

    def is_run(self) -> bool:
        return (
            self.kind == "test"
            or not self.name
            or self.file.mentions(self.name, self.file.source.root, beyond=self.span)
        )

    def header(self) -> list[str]:
        return query.words(list(query.walk(self.code, skip=self.body)))

    def is_collected(self) -> bool:
        """False for a test that the runner no longer finds where it stands."""
        if flow.reach(self.code[0], NIL) is False or flow.reach(self.code[0].parent, NIL) is False:
            return False
        if self.file.source.language == "python" and self.owner:
            return self.owner.name.startswith("Test") or "(" in query.words(self.owner.code[-1:])
        return self.file.source.language != "java" or {"private", "static"}.isdisjoint(query.words(self.code))


def _python(file: File, run: Run, owner: Unit | None) -> Kind:
    keyword = next((node for node in run if node.text in ("def", "class")), NIL)
    name = keyword.next.text
    if keyword is NIL or not run[-1].block:
        return NOTHING
    if keyword.text == "class":
        return "suite", name, run[-1]
    return "test" if name.startswith("test") and "fixture" not in query.words(run) else "helper", name, run[-1]


def _javascript(file: File, run: Run, owner: Unit | None) -> Kind:
    names = query.words(run)
    for keyword in ("function", "const"):
        if keyword in names[:3] and len(run) > 3 and ("=>" in names or "function" in names):
            return "helper", run[names.index(keyword)].next.text, run[-1]
    call = run[-1]
    if call.text != "(" or len(run) < 2 or any(name.startswith(JS_HOOKS) for name in names[1:]):
        return NOTHING
    callee = names[1:] if names[0] in ("await", "void") else names
    if callee[0] not in JS_TESTS + JS_SUITES:  # perhaps `(slow ? it.skip : it)(...)`, or a name for that
        alias = run[0].kids if callee[0] == "(" else file.definition(callee[0]) if len(run) == 2 else []
        callee = [
            word for word in query.words(alias) if word in JS_TESTS + JS_SUITES and "=>" not in query.words(alias)
        ]
    parts = query.arguments(call) if callee else []
    if not parts or (len(parts) == 1 and parts[0][0].text[0] != '"' and not query.body(parts[0]).block):
        return NOTHING
    if parts[-1][-1].text[0] == '"' and len(parts) > 1:  # Playwright's `test.skip(condition, "why")`
        return NOTHING
    body = next((part[-1] for part in reversed(parts) if len(part) > 1 and part[-1].block), call)
    name = query.spell(parts[0]).lstrip('"') if len(parts) > 1 or body is call else ""
    return "suite" if any(word in JS_SUITES for word in callee) else "test", name or "(unnamed)", body


def _go(file: File, run: Run, owner: Unit | None) -> Kind:
    if run[0].text != "func" or len(run) < 4:
        return NOTHING
    name = (run[2] if run[1].text == "(" else run[1]).text
    is_test = name.startswith(("Test", "Fuzz")) and not name[4:5].islower() and name != "TestMain"
    return "test" if is_test else "helper", name, run[-1]


def attributes(run: Run) -> list[Run]:
    return [node.kids for node in run if node.text == "[" and node.prev.text in ("#", "!") and node.kids]


def _rust(file: File, run: Run, owner: Unit | None) -> Kind:
    keyword = next((node for node in run if node.text in ("fn", "mod", "macro_rules")), NIL)
    if keyword is NIL or not run[-1].block:
        return NOTHING
    if keyword.text == "mod":
        return "suite", keyword.next.text, run[-1]
    names = [[node.text for node in attribute if node.is_word][-1:] for attribute in attributes(run)]
    is_test = any(name and name[0] in RUST_TESTS for name in names)
    return (
        "test" if is_test else "helper",
        (keyword.next.next if keyword.next.text == "!" else keyword.next).text,
        run[-1],
    )


def annotation_names(run: Run) -> list[Node]:
    found = [node.next for node in run if node.text == "@"]
    for index, node in enumerate(found):
        while node.next.text == ".":
            found[index] = node = node.next.next
    return found


def _java(file: File, run: Run, owner: Unit | None) -> Kind:
    keyword = next((node for node in run if node.text == "class" and node.prev.text != "."), NIL)
    if not run[-1].block or "=" in query.words(run):
        return NOTHING
    if keyword is not NIL:
        return "suite", keyword.next.text, run[-1]
    name = next((node.prev.text for node in reversed(run) if node.text == "("), "")
    old_style = (
        name.startswith("test")
        and owner
        and "extends" in owner.header()
        and "junit.Test" not in file.source.code[:9000]
        and "api.Test" not in file.source.code[:9000]
    )
    is_test = old_style or any(node.text in JAVA_TESTS for node in annotation_names(run))
    return ("test" if is_test else "helper", name, run[-1]) if name else NOTHING


def _powershell(file: File, run: Run, owner: Unit | None) -> Kind:
    kind = {"it": "test", "describe": "suite", "context": "suite", "function": "helper"}.get(run[0].text)
    if not kind or len(run) < 3:
        return NOTHING
    name = next((node.text[1:] for node in run if node.text[0] == '"'), run[1].text)
    return kind, name or "(unnamed)", query.body(run)


KINDS = {
    "python": _python,
    "javascript": _javascript,
    "go": _go,
    "rust": _rust,
    "java": _java,
    "powershell": _powershell,
}
