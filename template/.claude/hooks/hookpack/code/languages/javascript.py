"""JavaScript and TypeScript: Jest, Vitest, Mocha, Chai, node:test, AVA, tap and Playwright."""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.code.syntax.mask import Masker
from hookpack.code.syntax.tree import NIL
from hookpack.code.testcode.assertions import Assertion, of_chain, of_matcher
from hookpack.code.testcode.units import NOTHING, always_runs

from .base import Language
from .swallows import NO_OPS, empty_handler, is_empty, swallow

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from hookpack.code.syntax.occurrences import Occurrence
    from hookpack.code.syntax.tree import Node, Source, Tokens
    from hookpack.code.testcode.units import File, Kind, Unit

BEFORE_VALUE = frozenset(("return", "typeof", "case", "in", "of", "yield", "await", "else", "void", "default"))
FAILED_TAGS = 50  # each one rereads text
TESTS = ("it", "test", "specify", "xit", "fit", "xtest", "xspecify")
SUITES = ("describe", "context", "suite", "xdescribe", "fdescribe", "xcontext")  # codespell:ignore
DECLARERS = TESTS + SUITES
HOOKS = ("before", "after", "use", "extend", "step", "configure", "setTimeout", "slow", "info")
OFF = ("skip", "only", "todo", "failing", "fails", "fixme", "fail")
CONTEXTS = ("this", "t", "ctx", "context", "test")
SET_UP = ("jest.setup", "jest-setup", "vitest.setup", "vitest-setup", "setupTests", "test-setup")
CHAI = {"ok": "truthy", "closeTo": "approximately", "length": "lengthOf"}
TAP = "is not true false truthy falsy ok notOk throws throwsAsync fail same equals strictSame match".split()  # noqa: SIM905


class Lexer(Masker):
    special = "\"'/`<"
    _failures = 0

    def step(self, at: int, char: str) -> int:
        text = self.text
        if char == "`":
            return self._template(at)
        if char == "<":
            may_be_tag = self.dialect.get("jsx", True) and self._failures < FAILED_TAGS
            is_named = text[at + 1 : at + 2].isalpha() or text.startswith("<>", at)
            return self._jsx(at) if may_be_tag and is_named and self._value(at) else at + 1
        if char == "/" and text[at + 1 : at + 2] not in "/*" and self._value(at):
            return self._regex(at)
        return super().step(at, char)

    def _value(self, at: int) -> bool:
        """Whether a value, and not an operator, is expected here."""
        for start, end, fill in reversed(self.spans):
            at = self._before_spaces(at, end)
            if end != at:
                break
            if fill != "#":
                return fill == "("
            at = start
        return _opens_value(self.text, self._before_spaces(at, 0))

    def _before_spaces(self, at: int, floor: int) -> int:
        while at > floor and self.text[at - 1].isspace():
            at -= 1
        return at

    def _regex(self, start: int) -> int:
        text, at, in_class = self.text, start + 1, False
        while at < len(text) and text[at] != "\n":
            if text[at] == "/" and not in_class:
                return self.mark(start, at + 1)
            in_class = text[at] == "[" or (in_class and text[at] != "]")
            at += 2 if text[at] == "\\" else 1
        return self.mark(start, min(at, len(text))) if at - start > 500 else start + 1

    def _template(self, start: int) -> int:
        at, end = start + 1, 0
        while True:
            end = end if end > at else self.quoted(at, "`", lines=True)
            hole = self.text.find("${", at, end)
            if hole < 0:
                return self.mark(start, end)
            at = hole + 1
            if not self.escaped(hole):
                start = at = self.hole(self.mark(start, at))

    def _jsx(self, start: int) -> int:
        """An element is a string with holes. What only looks like one, such as `<T>(x) => x`, is code."""
        text, kept = self.text, len(self.spans)
        done = at = start
        depth, in_tag, closing = 0, False, False
        while at < len(text):
            char = text[at]
            if char == "{":
                done = at = self.hole(self.mark(done, at))
                continue
            if in_tag and char in "\"'":
                at = self.past(char, at + 1) - 1
            elif in_tag and text.startswith(("//", "/*"), at):
                done = at = Masker.step(self, self.mark(done, at), char)
                continue
            elif char == "<" and not in_tag:
                in_tag, closing = True, text.startswith("</", at)
            elif char == ">" and in_tag:
                in_tag, depth = False, depth + (-1 if closing else text[at - 1] != "/")
                if not depth:
                    return self.mark(done, at + 1)
            elif char in (">}", ",();<")[in_tag]:
                break
            at += 1
        del self.spans[kept:]
        self._failures += at - start > 200 or self._depth > 0
        return start + 1


def _opens_value(text: str, end: int) -> bool:
    """Whether the code that ends here wants a value next."""
    at = end
    while at and (text[at - 1].isalnum() or text[at - 1] in "_$."):
        at -= 1
    if at < end or not at:
        return not end or text[at:end] in BEFORE_VALUE
    if text[at - 1] == "!":  # TypeScript's `total! / 2`
        return not (text[at - 2].isalnum() or text[at - 2] in ")]")
    return text[at - 1] not in ")]<" and text[at - 2 : at] not in ("++", "--")


class JavaScript(Language):
    lexer = Lexer
    stateless = True
    definers = ("function ", "const ")
    openers = ("describe(", "it(", "test(", "function ", "const ", "export ")
    setup_files = tuple(f"{stem}.{suffix}" for stem in SET_UP for suffix in ("js", "ts", "mjs", "cjs", "mts", "tsx"))
    module_files = ("", ".js", ".ts", ".tsx", ".mjs", "/index.js", "/index.ts")
    runs_as_script = True
    conversions = ("String", "Number", "BigInt", "from")

    def dialect(self, rel: str) -> dict[str, bool]:
        return {"jsx": not rel.endswith("ts")}

    def collects(self, folders: list[str], stem: str, *, in_suite: bool) -> bool:
        return (
            in_suite or stem.endswith((".test", ".spec", "_test", "-test", "_spec", "-spec", ".cy")) or stem == "test"
        )

    def classify(self, file: File, tokens: Tokens, owner: Unit | None) -> Kind:
        keyword = (
            query.first(tokens[:3], "function")
            if query.has(tokens[:3], "function")
            else query.first(tokens[:3], "const")
        )
        if keyword is not NIL and len(tokens) > 3 and query.has(tokens, "=>", "function"):
            return "helper", keyword.next.text, tokens[-1]
        if tokens[-1].text != "(" or len(tokens) < 2 or any(node.text.startswith(HOOKS) for node in tokens[1:]):
            return NOTHING
        callee = _declarers(tokens[tokens[0].text in ("await", "void") :], file)
        return _declared(callee, tokens[-1]) if callee else NOTHING

    def may_declare_tests(self, helper: Unit) -> bool:
        code = helper.file.source.code[slice(*helper.span)]
        return " it(" in code or " test(" in code

    def assertions(self, node: Node) -> Iterator[Assertion]:
        owner = node.prev.prev.text if node.prev.text in query.DOTS else ""
        if node.text == "should" and owner and node.next.text == ".":
            yield from _of_chai(node, query.before(node.prev, until=("return", "=>", ",", "await")), node)
        elif node.next.text != "(" or node.prev.text == "function":
            return
        elif "expect" in (owner, node.text):
            yield from _of_expect(node, owner)
        elif _is_assertion(node, owner):
            yield from _of_assertion(node)

    def may_define(self, code: str, name: str) -> bool:
        return any(keyword + name in code for keyword in self.definers)

    def imports(self, source: Source) -> dict[str, tuple[str, str]]:
        found = {}
        for word in ("import", "require"):
            for node in source.find(word, within=(0, len(source.text))):
                path = (node.next.kids if node.is_called else [query.first(node.run, "from").next])[:1]
                if path and path[0].is_string:
                    found.update({name: (path[0].text[1:], member) for name, member in _bound_names(node.run)})
        return found

    def alias(self, name: Node, file: File) -> list[str]:
        module, member = file.imports.get(name.text, ("", ""))
        if module.removeprefix("node:").partition("/")[0] == "assert":
            return ["assert", member] if member not in ("", "strict", "default") else ["assert"]
        for owner in ("assert", "chai"):  # `const { equal } = assert`
            if member := dict(_bound_names(file.statement_with(f"= {owner}"))).get(name.text, ""):
                return [owner, member]
        return super().alias(name, file)

    def may_be_ours(self, module: str) -> bool:
        return module.startswith((".", "/", "@/", "~", "#", "$", "src/", "lib/", "app/"))

    def settles(self, test: Tokens, is_unknown: Callable[[str], bool]) -> bool | None:
        from .constant_conditions import of_variable

        reads = query.words(test[:4]) == ["process", ".", "env", "."]
        return of_variable(test[4:5], query.words(test[5:]), is_unknown) if reads else None

    def is_skip(self, node: Node, unit: Unit) -> bool:
        name = node.text
        if name in DECLARERS and node.next.text == "[" and node.prev is NIL:
            return query.spell(node.next.kids).lstrip('"') in OFF
        if name in DECLARERS:
            return name[0] in "xf" and query.statement(node)[0] is node and _declares(node)
        if name == "each" and query.dotted(node)[0] in DECLARERS:
            return query.is_empty(unit.file.scope.follow(query.first_argument(node.next)))
        if name in ("skipIf", "runIf") and query.dotted(node)[0] in DECLARERS and node.prev.text == ".":
            return unit.truth(query.first_argument(node.next)) is (name == "skipIf")
        return name in OFF and (_is_off_option(node, unit) if node.next.text == ":" else _is_off_call(node, unit))

    def swallows(self, source: Source) -> Iterator[Occurrence]:
        for node in source.find("catch"):
            if node.prev is NIL and node.parent.run[0].text != "class":
                yield from empty_handler(source, node, [])
            elif node.prev.text in query.DOTS and node.next.text == "(":
                # `const user = await find().catch(() => null)` supplies a fallback.
                used = not node.parent.block or not {"=", "return", "=>"}.isdisjoint(query.words(node.run))
                if _does_nothing(node.next.kids, used=used):
                    yield swallow(source, "empty-handler", "an empty `.catch` swallows every error", node, node.next)
        for node in filter(_drops_rejection, source.find("then")):
            message = "an empty second callback of `.then` swallows every error"
            yield swallow(source, "empty-handler", message, node, node.next)


def _bound_names(statement: Tokens) -> Iterator[tuple[str, str]]:
    """The names that an import or a declaration binds, each with the member that it takes, if any."""
    lead = query.split(statement, ("=", "from"))[:1]
    for name in query.walk(lead[0][1:] if lead else []):
        if name.is_word and name.next.text not in ("as", ":") and name.text not in ("as", "type"):
            member = name.prev.prev if name.prev.text in ("as", ":") else name
            yield name.text, member.text * (name.parent is not statement[0].parent)


def _declarers(call: Tokens, file: File) -> list[str]:
    """The words that make a call a test or a suite: also in `(slow ? it.skip : it)(...)`, or behind a name for that."""
    if call[0].text in DECLARERS:
        return query.words(call)
    alias = call[0].kids or (file.definition(call[0].text) if len(call) == 2 else [])
    return [] if query.has(alias, "=>") else [node.text for node in alias if node.text in DECLARERS]


def _declared(callee: list[str], call: Node) -> Kind:
    parts = query.arguments(call)
    if not parts or (len(parts) == 1 and parts[0][0].text[0] != '"' and not query.body(parts[0]).block):
        return NOTHING
    if parts[-1][-1].text[0] == '"' and len(parts) > 1:  # Playwright's `test.skip(condition, "why")`
        return NOTHING
    body = next((part[-1] for part in reversed(parts) if len(part) > 1 and part[-1].block), call)
    name = query.spell(parts[0]).lstrip('"') if len(parts) > 1 or body is call else ""
    return "suite" if any(word in SUITES for word in callee) else "test", name or "(unnamed)", body


def _of_expect(node: Node, owner: str) -> Iterator[Assertion]:
    """`expect.assertions(1)` and the like assert nothing of the code."""
    call = node.next
    if owner in ("", "chai") or node.text in ("soft", "poll"):
        is_chai = "to" in (call.next.next.text, call.next.next.next.next.text)
        return _of_chai(node, query.first_argument(call), call) if is_chai else of_chain(node, call)
    return iter(()) if owner == "expect" else _of_supertest(node)


def _is_assertion(node: Node, owner: str) -> bool:
    name = node.text
    if owner in ("t", "tt"):
        return name in TAP or name.lower().endswith("equal") or name.startswith("assert")
    is_own = owner in ("assert", "strict") or (owner == "should" and node.prev.prev.prev.text != ".")
    return is_own or name.startswith("assert") or name in ("strictEqual", "deepStrictEqual")


def _of_assertion(node: Node) -> Iterator[Assertion]:
    name, parts = node.text, query.arguments(node.next)
    if "property" in name.lower() and len(parts) > 1 and not name.startswith("not"):
        name, parts = "equal" if name.endswith("Val") else "exist", [parts[0] + parts[1], *parts[2:]]
    elif name in ("throws", "throwsAsync", "rejects"):  # what follows the function describes the error
        name = "raisesRegex"
    return of_matcher(node, name if name == "ok" else CHAI.get(name, name), parts)


def _declares(word: Node) -> bool:
    """Unlike a function or method that happens to be called `fit`."""
    return (
        word.next.text == "."
        or (word.next.text == "(" and len(query.arguments(word.next)) > 1 and word.next.next is NIL)
        or query.spell(word.next.kids)[:1] == '"'
    )


def _of_chai(node: Node, subject: Tokens, last: Node) -> Iterator[Assertion]:
    """`expect(x).to.be.true` and `x.should.have.property("a", 1)`. `last` is where the chain begins."""
    name, parts = "", []
    links = [link for link in query.after(last, until=(",",)) if link.is_word]
    for link in links:
        name, parts = CHAI.get(link.text, link.text), query.arguments(link.next) if link.is_called else []
        if parts and name.lower().endswith("property"):
            subject, name, parts = subject + parts[0], "equal" if parts[1:] else "exist", parts[1:]
        elif name in ("true", "false"):
            name, parts = "equal", [[link]]
    operands = [subject] * (bool(subject) and name not in ("throw", "throws")) + parts
    yield from () if name in ("", "catch") else of_matcher(node, name, operands, negated=query.has(links, "not"))


def _of_supertest(node: Node) -> Iterator[Assertion]:
    """Each argument and each field is an assertion."""
    for part in query.arguments(node.next):
        fields = query.arguments(part[0]) if part[0].text == "{" else [part]
        given = [field for field in fields if len(field) < 2 or not field[-1].block]
        yield from (Assertion(node, "other", [field], node.text) for field in given if field[0].text != "done")


def _is_off_option(key: Node, unit: Unit) -> bool:
    """node:test's `{ skip: true }`."""
    options = key.parent
    is_option = options.parent.text == "(" and options.prev.text == "," and options.parent.prev.text in DECLARERS
    return is_option and bool(unit.truth(query.named(options).get(key.text, [])))


def _is_off_call(node: Node, unit: Unit) -> bool:
    root, *rest = query.dotted(node)
    if node.next.text not in ("(", ".") or not rest:
        return False
    declares, first = root in DECLARERS and node.prev.text == ".", query.first_argument(node.next)
    if declares and (node.next.text == "." or (node.run[0] is unit.code[0] and bool(unit.name))):
        return "?" not in query.words(node.run)
    in_body = root in CONTEXTS and node.prev.prev.text == root and node.text in ("skip", "todo", "fixme")
    return (declares or in_body) and (not first or bool(unit.truth(first))) and always_runs(node, unit)


def _drops_rejection(then: Node) -> bool:
    callbacks = query.arguments(then.next) if then.prev.text in query.DOTS and then.is_called else []
    return [_does_nothing(callback, used=True) for callback in callbacks] == [False, True]


def _does_nothing(callback: Tokens, *, used: bool) -> bool:
    if not callback or callback[-1].text in ("noop", "NOOP"):
        return bool(callback)
    last = callback[-1]
    if last.block:
        return is_empty(last) or (not used and [query.words(tokens) for tokens in last.runs] == [["return"]])
    result = query.split(callback, ("=>",))
    return len(result) == 2 and not used and query.spell(result[1]) in NO_OPS


LANGUAGE = JavaScript()
