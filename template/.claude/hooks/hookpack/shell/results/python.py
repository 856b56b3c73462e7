"""What a short Python script leaves in the files that it writes.

The script is not run: its syntax tree is followed, and it can reach only what `library` lists.
"""

from __future__ import annotations

import ast
import operator
import warnings

from hookpack.system.errors import PackError

from . import UnsureError, require
from .library import MOST, SCALARS, File, Library, Module, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from hookpack.shell.state import Shell

    Names = dict[str, Any]

MOST_STEPS = 100_000
MOST_MADE = 2**27  # bytes of all its values together, roughly
OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Div: operator.truediv,
    ast.BitOr: operator.or_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Is: operator.is_,
    ast.IsNot: operator.is_not,
    ast.Not: operator.not_,
    ast.In: lambda item, whole: item in whole,
    ast.NotIn: lambda item, whole: item not in whole,  # codespell:ignore notin
    ast.USub: operator.neg,
}


class Evaluation:
    """A statement's method gives the `break`, `continue` or `return` that it came to, if any."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._steps = self._made = 0
        self._returned: Any = None

    def visit(self, node: ast.AST | None, names: Names) -> Any:
        self._steps += 1
        method = getattr(self, f"_{type(node).__name__.lower()}", None)
        if method is None or self._steps > MOST_STEPS:
            raise UnsureError
        value = method(node, names)
        if isinstance(value, (str, list, tuple)):
            self._made += 0 if isinstance(node, ast.Name) else len(value) * (1 if isinstance(value, str) else 32)
            require(len(value) < MOST and self._made < MOST_MADE)
        return value

    def _known(self, node: ast.AST | None, names: Names) -> Any:
        value = self.visit(node, names)
        require(not isinstance(value, Module))
        return value

    def block(self, body: list[ast.stmt], names: Names) -> ast.stmt | None:
        return next(filter(None, (self.visit(statement, names) for statement in body)), None)

    def _bind(self, target: ast.expr, value: Any, names: Names) -> None:
        if isinstance(target, ast.Name):
            names[target.id] = value
        elif isinstance(target, ast.Subscript):
            self._known(target.value, names)[self._key(target.slice, names)] = value
        else:
            require(isinstance(target, (ast.Tuple, ast.List)) and len(value) == len(target.elts))
            for part, piece in zip(getattr(target, "elts", ()), value):
                self._bind(part, piece, names)

    def _key(self, node: ast.expr | None, names: Names) -> Any:
        key = self._known(node, names)
        require(isinstance(key, (*SCALARS, slice)))
        return key

    def _import(self, node: ast.Import, names: Names) -> None:
        names.update({alias.asname: Module(alias.name) for alias in node.names if alias.asname})

    def _importfrom(self, node: ast.ImportFrom, names: Names) -> None:
        for alias in node.names:
            names[alias.asname or alias.name] = self._library.lookup(f"{node.module}.{alias.name}")

    def _assign(self, node: ast.Assign, names: Names) -> None:
        value = self._known(node.value, names)
        for target in node.targets:
            self._bind(target, value, names)

    def _augassign(self, node: ast.AugAssign, names: Names) -> None:
        old, more = self._known(node.target, names), self._known(node.value, names)
        require(isinstance(node.op, ast.Add) and isinstance(more, (*SCALARS, list)))
        self._bind(node.target, old.__iadd__(more) if isinstance(old, list) else old + more, names)

    def _delete(self, node: ast.Delete, names: Names) -> None:
        for target in node.targets:
            if not isinstance(target, ast.Subscript):
                raise UnsureError
            del self._known(target.value, names)[self._key(target.slice, names)]

    def _expr(self, node: ast.Expr, names: Names) -> None:
        self._known(node.value, names)

    def _assert(self, node: ast.Assert, names: Names) -> None:
        if not self._known(node.test, names):
            raise AssertionError

    def _raise(self, node: ast.Raise, names: Names) -> None:
        raise AssertionError

    def _pass(self, node: ast.Pass, names: Names) -> None:
        return

    def _break(self, node: ast.stmt, names: Names) -> ast.stmt:
        return node

    _continue = _break

    def _return(self, node: ast.Return, names: Names) -> ast.stmt:
        self._returned = self._known(node.value, names)
        return node

    def _if(self, node: ast.If, names: Names) -> ast.stmt | None:
        return self.block(node.body if self._known(node.test, names) else node.orelse, names)

    def _rounds(self, node: ast.For | ast.While, names: Names) -> Iterator[None]:
        if isinstance(node, ast.For):
            for value in self._known(node.iter, names):
                self._bind(node.target, value, names)
                yield
        while isinstance(node, ast.While) and self._known(node.test, names):
            yield

    def _for(self, node: ast.For | ast.While, names: Names) -> ast.stmt | None:
        for _ in self._rounds(node, names):
            jump = self.block(node.body, names)
            if isinstance(jump, (ast.Break, ast.Return)):
                return jump if isinstance(jump, ast.Return) else None
        return self.block(node.orelse, names)

    _while = _for

    def _with(self, node: ast.With, names: Names) -> ast.stmt | None:
        for item in node.items:
            file = self.visit(item.context_expr, names)
            require(isinstance(file, File))
            if item.optional_vars:
                self._bind(item.optional_vars, file, names)
        return self.block(node.body, names)

    def _functiondef(self, node: ast.FunctionDef, names: Names) -> None:
        require(not node.decorator_list)
        names[node.name] = self._function(node.args, node.body, names)

    def _lambda(self, node: ast.Lambda, names: Names) -> Callable[..., Any]:
        return self._function(node.args, [ast.Return(node.body)], names)

    def _function(self, signature: ast.arguments, body: list[ast.stmt], names: Names) -> Callable[..., Any]:
        require(not (signature.vararg or signature.kwarg or signature.kwonlyargs or signature.posonlyargs))
        parameters = [parameter.arg for parameter in signature.args]
        defaults = dict(zip(parameters[::-1], [self._known(node, names) for node in signature.defaults][::-1]))

        def call(*args: Any, **named: Any) -> Any:
            jump = self.block(body, {**names, **defaults, **dict(zip(parameters, args)), **named})
            return self._returned if jump else None

        return call

    def _nonetype(self, node: None, names: Names) -> None:
        return

    def _constant(self, node: ast.Constant, names: Names) -> Any:
        require(isinstance(node.value, SCALARS))
        return node.value

    def _name(self, node: ast.Name, names: Names) -> Any:
        return names[node.id] if node.id in names else self._library.lookup(node.id)

    def _attribute(self, node: ast.Attribute, names: Names) -> Any:
        return self._library.attribute(self.visit(node.value, names), node.attr)

    def _call(self, node: ast.Call, names: Names) -> Any:
        function, args = self._known(node.func, names), [self._known(arg, names) for arg in node.args]
        require(all(keyword.arg for keyword in node.keywords))
        return function(*args, **{str(keyword.arg): self._known(keyword.value, names) for keyword in node.keywords})

    def _list(self, node: ast.List | ast.Tuple, names: Names) -> list[Any]:
        return [self._known(element, names) for element in node.elts]

    def _tuple(self, node: ast.Tuple, names: Names) -> tuple[Any, ...]:
        return tuple(self._list(node, names))

    def _dict(self, node: ast.Dict, names: Names) -> dict[Any, Any]:
        require(all(node.keys))
        return {self._key(key, names): self._known(value, names) for key, value in zip(node.keys, node.values)}

    def _listcomp(self, node: ast.ListComp | ast.GeneratorExp, names: Names) -> list[Any]:
        return list(self._generatorexp(node, names))

    def _generatorexp(self, node: ast.ListComp | ast.GeneratorExp, names: Names) -> Iterator[Any]:
        require(len(node.generators) == 1)
        loop, inner = node.generators[0], dict(names)
        for value in self._known(loop.iter, names):
            self._bind(loop.target, value, inner)
            if all(self._known(test, inner) for test in loop.ifs):
                yield self._known(node.elt, inner)

    def _joinedstr(self, node: ast.JoinedStr, names: Names) -> str:
        joined: str = self._library.attribute("", "join")([self._known(part, names) for part in node.values])
        return joined

    def _formattedvalue(self, node: ast.FormattedValue, names: Names) -> str:
        require(node.conversion == -1 and not node.format_spec)
        return text_of(self._known(node.value, names))

    def _subscript(self, node: ast.Subscript, names: Names) -> Any:
        return self._known(node.value, names)[self._key(node.slice, names)]

    def _slice(self, node: ast.Slice, names: Names) -> slice:
        return slice(*(self._known(bound, names) for bound in (node.lower, node.upper, node.step)))

    def _ifexp(self, node: ast.IfExp, names: Names) -> Any:
        return self._known(node.body if self._known(node.test, names) else node.orelse, names)

    def _unaryop(self, node: ast.UnaryOp, names: Names) -> Any:
        return OPERATORS[type(node.op)](self._known(node.operand, names))

    def _binop(self, node: ast.BinOp, names: Names) -> Any:
        return OPERATORS[type(node.op)](self._known(node.left, names), self._known(node.right, names))

    def _boolop(self, node: ast.BoolOp, names: Names) -> Any:
        for operand in node.values:
            value = self._known(operand, names)
            if bool(value) == isinstance(node.op, ast.Or):
                break
        return value

    def _compare(self, node: ast.Compare, names: Names) -> bool:
        left = self._known(node.left, names)
        for sign, operand in zip(node.ops, node.comparators):
            right = self._known(operand, names)
            require(isinstance(left, SCALARS) or right is None)  # nested lists could take for ever
            if not OPERATORS[type(sign)](left, right):
                return False
            left = right
        return True


def written(shell: Shell, code: str, argv: list[str]) -> dict[str, str] | None:
    """Each file that the script writes, with its last text. None if that is not sure."""
    library = Library(shell, argv)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # they are the script's, such as for a backslash in a string
            Evaluation(library).block(ast.parse(code).body, {"__name__": "__main__"})
    except AssertionError:  # the script stops here
        return library.written
    except PackError:
        raise
    except Exception:  # the script's own error, or something that is not known here
        return None
    return library.written
