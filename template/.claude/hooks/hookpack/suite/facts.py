"""The checks that a unit really makes: with its helpers' checks, and less those that cannot fail."""

from __future__ import annotations

from ..languages import flow, runs
from ..languages.tree import NIL
from . import assertions, strength

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..languages.tree import Node, Run
    from .assertions import Check
    from .units import File, Unit

CATCHES_ASSERTION = ("AssertionError", "Exception", "BaseException")
JAVA_CATCHES = ("AssertionError", "Throwable", "Error", "AssertionFailedError")
PASSES_ON = ("raise", "throw", "fail", "reject", "done", "panic", "append", "push", "add", "=")
# A new call with such a name may be a helper from another file, and may hold any number of checks.
CHECK_LIKE = (
    "assert",
    "check",
    "verify",
    "expect",
    "validate",
    "ensure",
    "should",
    "must",
    "compare",
    "snapshot",
)
HELPER_CHECKS = 50
HELPER_DEPTH = 4


class Facts:
    def __init__(
        self, file: File, code: Run, top: Node, helpers: dict[str, list[Check]], depth: int = 0
    ) -> None:
        self.tokens = list(runs.walk(code))
        self.checks: list[Check] = []  # those that can fail
        self.faulty: list[Check] = []
        self.delegates: list[str] = []
        self._file, self._top, self._helpers, self._depth = file, top, helpers, depth
        exits = [node for node in self.tokens if _is_exit(node)]
        self._dead = flow.dead_spans(top, exits)
        read = assertions.READERS[file.source.language]
        for node in self.tokens:
            if node.is_word:
                borrowed = self._borrowed(node, code)
                for check in borrowed or list(read(node)):
                    self._add(check, borrowed=bool(borrowed))

    def _add(self, check: Check, *, borrowed: bool) -> None:
        node = check.node
        if (
            any(start <= node.start < end for start, end in self._dead)
            or flow.reach(node, self._top) is False
        ):
            check.fault = "can never run"
        elif any(self._is_caught(block) for block in flow.enclosing(node.parent, self._top) if block.block):
            check.fault = "has its failure caught"
        elif not borrowed and strength.is_vacuous(check):
            check.fault = "is always true"
        (self.faulty if check.fault else self.checks).append(check)

    def _borrowed(self, node: Node, code: Run) -> list[Check]:
        """The checks of the helper that `node` calls, as if they stood here."""
        language = self._file.source.language
        called = node.next.text in ("(", "!") or (language == "powershell" and node.prev.text in ("", "|"))
        if not called or node.prev.text in ("def", "func", "fn", "function", "void"):
            return []
        name = node.text
        if name not in self._helpers:
            self._helpers[name] = []
            run = self._file.definition(name) if self._depth < HELPER_DEPTH else []
            if (
                run
                and not code[0].start <= run[0].start <= code[-1].end
                and (run[-1].block or "=>" in runs.words(run))
            ):
                found = Facts(self._file, run, run[0].parent, self._helpers, self._depth + 1)
                self._helpers[name] = found.checks[:HELPER_CHECKS]
        if not self._helpers[name] and not self._file.definition(name):
            handed_tester = language == "go" and runs.words(node.next.kids[:2]) == ["t", ","]
            unknown = not any(assertions.READERS[language](node)) and name not in (
                "expect",
                "assertThat",
                "check_output",
                "check_call",
            )
            if (
                unknown
                and node.prev.prev.text not in ("assert", "require", "expect")
                and (handed_tester or any(word in name.lower() for word in CHECK_LIKE))
            ):
                self.delegates.append(name)
            elif (
                name.lower().startswith("assert")
                and name.lower().replace("_", "")[6:] not in assertions.RELATIONS
                and node.prev.text != "."
                and node.next.text == "("
                and node.next.next.text != "."
                and name[6:] not in ("", "True", "False", "Null", "That")
            ):
                self.delegates.append(name)
        return [_moved(check, node) for check in self._helpers[name]]

    def _is_caught(self, block: Node) -> bool:
        run, language = block.run, self._file.source.language
        if run[0].text == "with":
            names = runs.words(list(runs.walk(run[:-1])))
            return "suppress" in names and any(name in CATCHES_ASSERTION for name in names)
        if run[0].text != "try":
            return False
        for clause in runs.clauses(run, "except", "catch"):
            names = [node.text for node in runs.walk(clause[1:-1]) if node.is_word]
            wanted = JAVA_CATCHES if language == "java" else CATCHES_ASSERTION
            if language in ("javascript", "powershell") or not names or any(name in wanted for name in names):
                return not any(_passes_on(node, language) for node in runs.walk(clause[-1].kids))
        return False


def _passes_on(node: Node, language: str) -> bool:
    """Whether a handler's token may still make the test fail: it rethrows, checks, or keeps the error."""
    if node.text in ("done", "reject"):
        return bool(node.next.kids)
    if node.text == "=":
        return node.parent.block and node.prev.text not in ("_", "$null")
    return node.text in PASSES_ON or (node.is_word and any(assertions.READERS[language](node)))


def _is_exit(node: Node) -> bool:
    return node.text in ("return", "continue") and (node.prev is NIL or node.prev.text == "(")


def _moved(check: Check, node: Node) -> Check:
    copy = assertions.Check(node, check.relation, [], check.name)
    copy.operands, copy.spelt, copy.signature, copy.extra = (
        check.operands,
        check.spelt,
        check.signature,
        check.extra,
    )
    return copy


class Reader:
    """Reads each unit, and each file's helpers, once."""

    def __init__(self) -> None:
        self._facts: dict[Unit, Facts] = {}
        self._helpers: dict[File, dict[str, list[Check]]] = {}

    def __call__(self, unit: Unit) -> Facts:
        if unit not in self._facts:
            code = [] if unit.kind == "suite" else unit.code
            top = unit.code[0].parent if unit.name else NIL
            self._facts[unit] = Facts(unit.file, code, top, self._helpers.setdefault(unit.file, {}))
        return self._facts[unit]
