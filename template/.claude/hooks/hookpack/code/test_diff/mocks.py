"""The mocks that test code sets up, and what each takes the place of."""

from __future__ import annotations

from hookpack.code.syntax import query
from hookpack.code.syntax.names import DECLARES
from hookpack.code.syntax.tree import NIL

from .discovery import language_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.code.syntax.tree import Node, Tokens
    from hookpack.code.testcode.units import File, Unit

# Each is given what it replaces. The second lot follow it, and the third are given a whole module.
PATCHES = ("patch", "object", "setattr", "setitem", "stub", "method", "replace", "replaceProperty")
ANSWERS = ("mockReturnValue", "mockResolvedValue", "mockImplementation", "thenReturn", "and_return", "Returns")
MODULES = ("mock", "doMock", "module", "unstable_mockModule")
MOCKERS = ("vi", "jest", "sinon", "mock", "mocker", "patch", "monkeypatch")
PLUMBING = (*MOCKERS, "", "mocked", "spyOn", "when", "given", "vars", "__dict__", "Mockito", "allow", "to", "receive")
THIS_FILE = "module"  # pytest's `request.module`


class Mock:
    """`name` is empty for a whole module. `only` then holds the names that it may replace, unless it replaces all."""

    def __init__(self, node: Node, owner: str, name: str, only: set[str] | None = None) -> None:
        self.node, self.owner, self.name, self.only = node, owner, name, only

    def names(self, file: File) -> list[str]:
        """The words by which a file would use what is replaced."""
        if self.name:
            return [self.name]
        return [name for name, (module, _) in file.imports.items() if _stem(module) == self.owner]

    def replaces(self, receiver: str, name: str, file: File) -> bool:
        """Whether it stands in for a function of the project's that the file calls."""
        module, given = file.imports.get(receiver or name, ("", ""))
        if module and not language_of(file).may_be_ours(module):
            return False
        if not self.name:
            return _stem(module) == self.owner != "" and (self.only is None or name in self.only)
        names, owners = (
            ([name], [receiver, given or _stem(module)]) if receiver else ([name, given], [THIS_FILE, _stem(module)])
        )
        return self.name in names and (self.owner in owners if self.owner else not receiver)


def _stem(module: str) -> str:
    return module.rpartition("/")[2].partition(".")[0]


def _target(node: Node, tokens: Tokens) -> list[Mock]:
    """From `"shop.fee"`, `shop, "fee"`, `shop.fee` and their like."""
    names = [token.text.lstrip('"') for token in query.walk(tokens) if token.is_word or token.is_string]
    words = [word for name in names for word in name.split(".") if word not in PLUMBING]
    words = words[: words.index("as")] if "as" in words else words
    return [Mock(node, "".join(words[-2:-1]), words[-1])] if words else []


def _answering(node: Node, file: File) -> list[Mock]:
    """From `when(shop.fee(2)).thenReturn(8)`, without the arguments of `fee`."""
    mock = query.walk(file.scope.resolve(query.before(node.prev, until=("=", ","))))
    outer = [token for token in mock if not token.parent.prev.is_called or token.parent.prev.text in PLUMBING]
    return _target(node, [token for token in outer if not token.source])


def _of_call(node: Node, file: File) -> list[Mock]:
    if node.text.startswith(ANSWERS) and node.prev.text in query.DOTS:
        return _answering(node, file)
    is_module = node.text in MODULES and node.prev.prev.text in MOCKERS
    parts = query.arguments(node.next) if is_module or _patches(node, file) else []
    if not parts or any(part[0].text in ("wraps", "spy") for part in (*parts, *parts[-1][0].runs)):
        return []
    return _of_module(node, parts[0][0], file) if is_module else _of_patch(node, parts, file)


def _of_patch(node: Node, parts: list[Tokens], file: File) -> list[Mock]:
    names_member = len(parts) > 1 and parts[1][0].is_string and node.text != "patch"
    return _target(node, parts[0] + parts[1] if names_member else file.scope.resolve(parts[0]))


def _patches(node: Node, file: File) -> bool:
    if node.prev.text == ".":
        return node.text in PATCHES and node.prev.prev.text in MOCKERS
    is_alias = file.holds("patch as ") and file.imports.get(node.text, ("", ""))[1] == "patch"
    return is_alias or (node.text in ("patch", "setattr") and not file.names.value(node))


def _of_module(node: Node, path: Node, file: File) -> list[Mock]:
    """Where it keeps the original's other names, it replaces the keys in its factory, or in what else it spreads."""
    inner, only = list(query.walk(node.next.kids)), None
    if any(word in token.text.lower() for token in inner for word in ("actual", "original")):
        pool = query.walk(file.source.root.kids) if query.words(inner).count("...") > 1 else inner
        only = {token.text.lstrip('"') for token in pool if token.next.text == ":" and token.parent.text == "{"}
    return [Mock(node, _stem(path.text[1:]), "", only)] if path.is_string else []


def _of_assignment(sign: Node, file: File) -> list[Mock]:
    """To a member, or to a name that the file imports."""
    left = query.before(sign)
    if len(left) > 1 and (left[-2].text == "." or (left[-1].text == "[" and query.is_constant(left[-1].kids))):
        return _target(sign, left) if left[0].is_word else []
    name = sign.prev
    is_plain = name.prev.text in ("", *DECLARES) and not query.mentions(
        query.after(name), name.text, "import", "require"
    )
    return _shadowing(name, file) if is_plain else []


def _shadowing(name: Node, file: File) -> list[Mock]:
    is_fallback = name.parent.run[0].text in ("except", "else")
    return [Mock(name, "", name.text)] if name.text in file.imports and not is_fallback else []


def _at(node: Node, file: File) -> list[Mock]:
    if not node.is_word:
        return _of_assignment(node, file) if node.text == "=" and node.parent.block else []
    if target := language_of(file).stubbed(node):
        return _target(node, target)
    if node.text == "mock" and node.prev is NIL and node.next.is_word:  # Pester
        return [Mock(node, "", node.next.text)]
    return _of_call(node, file) if node.next.text == "(" else []


def find(unit: Unit, tokens: Tokens) -> Iterator[Mock]:
    for node in tokens:
        yield from _at(node, unit.file)
    name = query.first(unit.code, unit.name)
    is_function = unit.kind == "helper" and not unit.owner and name.next.text != "=" and "fixture" not in unit.header()
    if is_function and name is not NIL and not query.mentions(query.after(name), unit.name, "import", "require"):
        yield from _shadowing(name, unit.file)
