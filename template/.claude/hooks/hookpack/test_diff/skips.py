"""What switches a test off in every run. A skip under a real condition is not among them."""

from __future__ import annotations

from ..syntax import flow, query
from ..syntax.tree import NIL
from . import units
from .assertions import GO_TESTERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..syntax.tree import Node, Run, Source
    from .units import Unit

JS_OFF = ("skip", "only", "todo", "failing", "fails", "fixme", "fail")
JS_CONTEXTS = ("this", "t", "ctx", "context", "test")
NEVER = ("cfg (any ())", "cfg (false)", "cfg (FALSE)", "cfg (not (test))", "cfg (never)", "cfg (ignore)")
GO_PLATFORMS = (
    "linux darwin windows freebsd netbsd openbsd dragonfly solaris illumos aix plan9 android ios js wasm wasip1 "
    "unix amd64 arm64 arm 386 ppc64 ppc64le s390x riscv64 mips mips64 loong64 race cgo gc gccgo"
)


def _first(call: Node) -> Run:
    parts = query.arguments(call) if call.text == "(" else []
    return parts[0] if parts else []


def _always(node: Node, unit: Unit) -> bool:
    """Whether the statement runs every time."""
    if flow.reach(node, unit.top) is not True or "if" in query.words(node.run[1:]):
        return False
    return not any(
        earlier.text == "return" and earlier.start < node.start and earlier is not node.run[0]
        for earlier in query.walk(unit.code if unit.name else [])
    )


def _hides(node: Node, unit: Unit) -> bool:
    """What makes pytest pass over a test without a word."""
    if node.text == "parametrize":
        return [query.spell(part) for part in query.arguments(node.next)[1:2]] == ["[]"]
    if (
        node.text == unit.name == "__init__"
        and node.prev.text == "def"
        and unit.owner
        and unit.owner.name.startswith("Test")
    ):
        plain = "(" not in query.words(unit.owner.code)
        return plain and "def test" in unit.file.source.code[unit.owner.body.start : unit.owner.body.end]
    if unit.name or not node.text.startswith("test") or len(node.run) > 3:
        return False
    rebound = query.words(node.run) in (["del", node.text], [node.text, "=", "None"])
    return rebound and bool(unit.file.definition(node.text))


def _python(node: Node, unit: Unit) -> bool:
    name = node.text
    if name == "__test__":
        return node.next.text == "=" and node.next.next.text == "False" and _always(node, unit)
    if _hides(node, unit):
        return True
    if name not in ("skip", "xfail", "skipif", "skipIf", "skipUnless", "skipTest", "SkipTest", "expectedFailure"):
        return False
    chain, first = query.dotted(node), _first(node.next)
    decorates = node.run[0].text == "@" and node.parent.block
    known = "mark" in chain or chain[0] in ("pytest", "unittest") or name in ("skipTest", "SkipTest")
    head = unit.file.source.code[:5000]
    imported = (len(chain) == 1 and "from pytest import" in head) or f"import pytest as {chain[0]}\n" in head
    if not (known or decorates or imported) or node.run[0].text in ("from", "import", "except", "with"):
        return False
    if name == "SkipTest" and node.run[0].text != "raise":
        return False
    if "mark" in chain and unit.kind == "helper" and unit.name and not decorates:
        return False  # a hook that chooses what to mark: no_check_weakening reads those
    given = query.named(node.next).get("condition", [] if query.words(first[1:2]) == ["="] else first)
    if name.lower() in ("skipif", "skipunless") or (name == "xfail" and given and ("mark" in chain or decorates)):
        text = len(given) == 1 and given[0].text[0] == '"' and given[0].text != '"True'  # pytest evaluates it
        if text or query.truth(given) is not (name != "skipUnless"):
            return False
    return _always(node, unit)


def _javascript(node: Node, unit: Unit) -> bool:
    name, root = node.text, query.dotted(node)[0]
    if name in units.JS_TESTS + units.JS_SUITES and node.next.text == "[" and node.prev is NIL:
        return query.spell(node.next.kids).lstrip('"') in JS_OFF
    if name in units.JS_TESTS + units.JS_SUITES:
        return (
            name[0] in "xf"
            and node.prev.text not in query.DOTS
            and node.next.text in ("(", ".")
            and node.run is query.statement(node)
            and node.run[0] is node
        )
    declares = root in units.JS_TESTS + units.JS_SUITES and node.prev.text == "."
    if name in ("skipIf", "runIf") and declares:
        return query.truth(_first(node.next)) is (name == "skipIf")
    if name not in JS_OFF:
        return False
    if node.next.text == ":":  # node:test's options
        callee = query.dotted(node.parent.parent.prev)
        is_option = (
            node.parent.parent.text == "("
            and node.parent.prev.text == ","
            and callee[-1] in units.JS_TESTS + units.JS_SUITES
        )
        return is_option and bool(query.truth(query.named(node.parent).get(name, [])))
    if node.next.text not in ("(", ".") or len(query.dotted(node)) < 2:
        return False
    first = _first(node.next)
    if declares and (node.next.text == "." or (node.run[0] is unit.code[0] and bool(unit.name))):
        return "?" not in query.words(node.run)
    unconditional = not first or bool(query.truth(first))
    in_body = root in JS_CONTEXTS and node.prev.prev.text == root and name in ("skip", "todo", "fixme")
    return (declares or in_body) and unconditional and _always(node, unit)


def _go(node: Node, unit: Unit) -> bool:
    if node.text == "TestMain" and node.prev.text == "func" and node.next.kids:  # it has to use its argument
        return node.next.kids[0].text not in query.words(list(query.walk(unit.body.kids)))
    chain = query.dotted(node)
    return (
        node.text in ("Skip", "Skipf", "SkipNow")
        and any(name in GO_TESTERS for name in chain[-3:-1])
        and _always(node, unit)
    )


def _rust(node: Node, unit: Unit) -> bool:
    if node.parent.text != "[" or node.prev is not NIL or node.parent.prev.text not in ("#", "!"):
        return False
    spelt = query.spell(node.run)
    return (
        node.text == "ignore"
        or spelt in NEVER
        or (
            spelt.startswith("cfg (all (")
            and any(f"cfg ({query.spell(part)})" in NEVER for part in query.arguments(node.next.kids[-1]))
        )
        or spelt.startswith(("cfg_attr (test , ignore", "cfg_attr (all () , ignore"))
    )


def _java(node: Node, unit: Unit) -> bool:
    name = node.text
    if name in ("Disabled", "Ignore"):
        return node in units.annotation_names(node.run)
    if name == "enabled":
        return node.parent.prev.text == "Test" and node.next.next.text == "false"
    parts = query.arguments(node.next) if name in ("assumeTrue", "assumeFalse") else []
    never = any(query.spell(part) == ("false" if name == "assumeTrue" else "true") for part in parts)
    return (never or (name == "abort" and query.dotted(node)[0] in ("abort", "Assumptions"))) and _always(node, unit)


def _powershell(node: Node, unit: Unit) -> bool:
    if node.text in ("-skip", "-pending") and node.run[0].text in ("it", "describe", "context"):
        return node.next.text != ":" or bool(query.truth([node.next.next]))
    return node.text == "set-itresult" and _always(node, unit)


RULES = {
    "python": _python,
    "javascript": _javascript,
    "go": _go,
    "rust": _rust,
    "java": _java,
    "powershell": _powershell,
}


def find(unit: Unit) -> list[Node]:
    rule = RULES[unit.file.source.language]
    return [node for node in unit.tokens() if (node.is_word or node.text[0] == "-") and rule(node, unit)]


def build_tags(source: Source) -> dict[str, int]:
    """The tags without which Go leaves the file out, other than platforms, each with its line."""
    tags: dict[str, int] = {}
    for line, comment in source.comments(0, source.code.find("package")) if source.language == "go" else ():
        if comment.startswith(("//go:build ", "// +build ")) and "||" not in comment:
            for tag in comment.partition("build")[2].replace(",", " ").replace("&&", " ").split():
                if tag[0] not in "!(" and tag not in GO_PLATFORMS.split() and not tag.startswith("go1"):
                    tags.setdefault(tag, line)
    return tags
